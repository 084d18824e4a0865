"""A shared book, with many writers and with kills."""

import os
import shutil
import signal
import time
from multiprocessing import get_context
from random import Random

import pytest
from gspread.exceptions import APIError

from tests.support import FIXTURES, wait_until

FORK = get_context("fork")


def append_numbers(tab, name, count):
    for number in range(count):
        tab.append_row([name, number])


def test_visitors_who_write_at_once_lose_no_row(tab):
    writers = [FORK.Process(target=append_numbers, args=(tab, name, 25)) for name in "abcd"]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    assert sorted(tab.get()) == sorted([name, str(n)] for name in "abcd" for n in range(25))


def test_a_kill_at_any_moment_leaves_a_whole_book(tab):
    tab.append_rows([["filler" * 20, "x"]] * 500)  # So that writing the file takes a while.
    chance = Random(1)
    for name in "abcdefgh":
        writer = FORK.Process(target=append_numbers, args=(tab, name, 10_000))
        writer.start()
        wait_until(lambda name=name: name in tab.col_values(1))
        time.sleep(chance.uniform(0, 0.01))  # The moment of the kill is what is being varied.
        os.kill(writer.pid, signal.SIGKILL)
        writer.join()
        numbers = [int(number) for who, number in tab.get()[500:] if who == name]
        assert numbers == list(range(len(numbers))) != []


def test_a_write_that_dies_half_way_leaves_the_book_as_it_was(tab, monkeypatch):
    def full_disk(descriptor):
        os.ftruncate(descriptor, 10)
        raise OSError("No space left on device")

    tab.append_row(["kept"])
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(APIError, match="No space left"):
        tab.append_row(["lost"])
    assert tab.get() == [["kept"]]


@pytest.mark.parametrize(("text", "cause"), [("{", "damaged"), ('{"format": 2}', "later Parlour")])
def test_a_file_that_cannot_be_read_is_left_alone(project, text, cause):
    with pytest.raises(APIError, match=cause):
        project.write({"books.json": text}).client.open("quiz")
    assert (project.folder / "books.json").read_text() == text


def test_format_1_opens_for_good(project):
    shutil.copy(FIXTURES / "sheets-format-1.json", project.folder / "books.json")
    tab = project.client.open("quiz").worksheet("scores")
    assert tab.get() == [["name", "score", "day"], ["Zoë", "7", "2024-03-01", "#ERROR!"]]
    assert tab.get("B2:C2", value_render_option="UNFORMATTED_VALUE") == [[7, 45352]]
