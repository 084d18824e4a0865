"""The server's part in judging chess in the browser. A bare socket stands in for the page."""

import gzip
import time
from contextlib import closing

import chess
import pytest
from flask import Flask

from app.server.web import stockfish, vendor
from tests.support import PROGRAMS, missing
from tests.support.servers import Server

FOOLS_MATE = ("f3", "e5", "g4", "Qh4")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("stockfish"), PARLOUR_ENGINE="")) as running:
        yield running


def finished_game(server, cookie=None):
    page = server.visit(cookie, page=True, can_analyse=True, game="chess")
    return page.await_prompt().answer("1", "").answer(*FOOLS_MATE)


def answer_request(page, analyse):
    """Plays the page's part, until the summary comes."""
    answered = []

    def is_over():
        for request in page.controls:
            if request.get("positions") and request not in answered:
                answered.append(request)
                answers = {fen: analyse(fen) for fen in request["positions"]}
                page.tell(type="analysis", request="an earlier one", has_failed=True)
                page.tell(type="analysis", request=request["request"], answers=answers)
        return "Judged by" in page.words

    return page.type("review\r").wait(is_over, "the summary").await_prompt()


def level(fen):
    return {"cp": 0, "pv": [next(iter(chess.Board(fen).legal_moves)).uci()]}


def test_a_pages_scores_are_kept_for_that_player_alone(server):
    cookie = server.cookie()
    assert "Judged by Stockfish" in answer_request(finished_game(server, cookie), level).words
    assert "Judged by Stockfish" in finished_game(server, cookie).answer("review").words
    stranger = finished_game(server, server.cookie()).type("review\r")
    assert len(stranger.control("wants_analysis", is_chess960=False)["positions"]) == 4


@pytest.mark.parametrize("answer", [{"cp": 0, "pv": ["a1a8"]}, {"pv": ["a2a3"]}, "e4"])
def test_an_answer_that_is_not_possible_hands_over_to_our_judge(server, answer):
    words = answer_request(finished_game(server), lambda fen: answer).words
    assert "Judged by Parlour" in words
    assert "not possible" in words


@pytest.mark.parametrize(("second_look", "is_blamed"), [(-300, True), (0, False)])
def test_a_verdict_stands_only_if_the_better_move_survives_a_second_look(
    server, second_look, is_blamed
):
    def analyse(fen):
        if fen == chess.STARTING_FEN:
            return {"cp": 300, "pv": ["e2e4"]}
        return level(fen) | {"cp": second_look if "4P3" in fen else 0}

    assert ("f3, a blunder" in answer_request(finished_game(server), analyse).words) is is_blamed


def test_a_setting_of_off_wins(serve):
    page = finished_game(serve(PARLOUR_ENGINE="off")).answer("review")
    assert "Judged by Parlour" in page.words


def test_only_the_worker_may_run_webassembly(server):
    stockfish.fetch() or missing("Stockfish could not be fetched.")
    assert "wasm" not in server.get("/").getheader("Content-Security-Policy")
    script = server.get(stockfish.SCRIPT_URL, Accept_Encoding="gzip")
    assert "script-src 'wasm-unsafe-eval';" in script.getheader("Content-Security-Policy")
    assert "immutable" in script.getheader("Cache-Control")
    assert stockfish.SCRIPT.matches(gzip.decompress(script.body))


def test_a_hosted_program_cannot_start_it(serve, tmp_path):
    (tmp_path / "run.py").write_text(
        "import json, os\n"
        "channel = open(int(os.environ['TERMINAL_CHANNEL_FD']), 'r+b', 0)\n"
        'channel.write(b\'{"type": "wants_analysis", "positions": ["x"]}\\n\')\n'
        'channel.write(b\'{"type": "hello"}\\n\')\n'
        "input(f\"{json.loads(channel.readline())['can_analyse']} > \")\n"
    )
    server = serve(PARLOUR_PROGRAM=tmp_path / "run.py", PARLOUR_ENGINE="")
    page = server.visit(page=True, can_analyse=True).see("False >")
    assert "wants_analysis" not in [message["type"] for message in page.controls]
    assert b"stockfish" not in server.get("/").body
    assert server.get(stockfish.SCRIPT_URL).status == 404


@pytest.mark.parametrize(
    ("settings", "is_wanted"),
    [
        ({}, True),
        ({"PARLOUR_ENGINE": "off"}, False),
        ({"PARLOUR_PROGRAM": PROGRAMS / "run.py"}, False),
    ],
)
def test_a_build_fetches_it_only_for_the_arcade(monkeypatch, settings, is_wanted):
    monkeypatch.chdir(vendor.ROOT)
    for name in ("PARLOUR_ENGINE", "PARLOUR_PROGRAM"):
        monkeypatch.setenv(name, str(settings.get(name, "")))
    assert stockfish.is_wanted() is is_wanted


def test_a_file_with_the_wrong_hash_is_not_kept(monkeypatch, tmp_path):
    monkeypatch.setattr(stockfish, "folder", lambda: tmp_path)
    assert not stockfish.fetch((lambda files: [b"something else"],))
    assert not list(tmp_path.glob("stockfish*"))


def test_with_no_npm_it_comes_from_its_authors_release(monkeypatch, tmp_path):
    stockfish.fetch() or missing("Stockfish could not be fetched.")
    monkeypatch.setattr(stockfish, "RELEASE", stockfish.folder().as_uri())
    monkeypatch.setattr(stockfish, "folder", lambda: tmp_path)
    monkeypatch.setenv("PATH", "")
    assert stockfish.fetch()


def test_the_first_request_starts_one_fetch_and_a_failure_is_a_404(monkeypatch, tmp_path):
    monkeypatch.setattr(stockfish, "folder", lambda: tmp_path)
    monkeypatch.setattr(stockfish, "START", "import signal; signal.pause()")
    files = stockfish.StockfishFiles()
    with Flask(__name__).test_request_context():
        assert files.respond(stockfish.BINARY.name).status_code == 503
        fetcher = files._fetcher
        try:
            assert files.respond(stockfish.BINARY.name).status_code == 503
        finally:
            fetcher.kill()
            fetcher.wait()
        assert files.respond(stockfish.BINARY.name).status_code == 404
    assert (files._fetcher, files._next_try > time.monotonic()) == (fetcher, True)
