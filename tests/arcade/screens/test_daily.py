import re
from calendar import timegm
from datetime import date

import pytest

from app import new_match
from app.arcade.screens.daily import example
from app.games.solo.daily.hints import proved
from tests.support.terminals import piped

MONDAY, TUESDAY, WEDNESDAY = "2026-01-05", "2026-01-06", "2026-01-07"
CALIFORNIA, TOKYO, AUCKLAND = "PST8", "JST-9", "NZDT-13"
CALENDAR = """
import pathlib, time
time.time = lambda: float(pathlib.Path(__file__).with_name("now").read_text())
"""


@pytest.fixture
def set_day(tmp_path):
    """Programs that have `tmp_path` on their path take it for that day and hour, by UTC."""

    def to(day, hour=23):
        midnight = timegm(date.fromisoformat(day).timetuple())
        (tmp_path / "now").write_text(str(midnight + hour * 3600))

    (tmp_path / "sitecustomize.py").write_text(CALENDAR)
    to(MONDAY)
    return to


@pytest.fixture
def start(arcade, set_day, tmp_path):
    return lambda line="", **more: arcade(line, **{"PYTHONPATH": tmp_path, "TZ": "UTC0", **more})


def ships(day=MONDAY):
    return sorted(new_match("daily", date=day).state.ships)


def water(day=MONDAY):
    return sorted(set(new_match("daily", date=day).legal_moves()) - set(ships(day)))


@pytest.mark.parametrize("columns", [40, 80])
def test_the_menu_offers_it_first_and_says_how_it_stands(start, set_day, columns):
    screen = start(columns=columns)
    assert "d Daily puzzle No guess needed New game 1 Tic-tac-toe" in screen.words
    assert f"Mon {MONDAY}" in screen.answer("d").words
    assert "No guess needed" in screen.answer("menu").words
    assert screen.answer("Daily puzzle", ships()[0], "menu").words.count("Daily puzzle") == 1
    line = f"Parlour daily {MONDAY}: solved, 1 miss, 1-day streak"
    assert line in screen.answer("a", water()[0], *ships()[1:]).words
    assert "d Daily puzzle Solved, streak 1 New game" in screen.answer("menu").words
    assert "Daily streak: 1 day, best 1" in screen.answer("scores").words
    assert line in screen.answer("", "daily", "share").words
    set_day(TUESDAY)
    assert "d Daily puzzle Streak 1 New game" in screen.answer("menu").words


def test_the_first_try_counts_through_undo_a_restart_a_second_terminal_and_practice(start):
    first, second = start("daily"), start("daily")
    assert "no undo" in first.answer(water()[0], "undo").words
    words = second.answer(ships()[1]).words
    assert ("moved on elsewhere" in words, "a hit" in words) == (True, False), "No free look."
    second.answer(ships()[0]).type("quit\r").await_end()
    third = start("daily --clock 5").see("Ships left: 7")
    lost = f"Parlour daily {MONDAY}: 1 of 8 ships"
    assert lost in third.answer(water()[2]).words
    assert lost in first.answer(ships()[2]).words
    assert "no undo" in first.answer("undo").words
    assert "Practice" in first.answer("rematch").words
    assert "Undone" in first.answer(water()[0], "undo").words
    assert "not scored" in first.answer(*ships()).words
    assert "Only a first try" in first.answer("share").words
    words = first.answer("menu", "scores").words
    assert "Daily streak: 0 days, best 0 Daily puzzle, on the day: won 0, lost 1" in words
    assert lost in start("daily").words


def test_a_try_counts_for_the_day_that_it_began_and_a_late_one_mends_no_streak(start, set_day):
    screen = start("daily").answer(*ships()[:-1])
    set_day(TUESDAY)
    assert f"{MONDAY}: solved, no misses, 1-day streak" in screen.answer(ships()[-1]).words
    assert "2-day streak" in screen.answer("days", "1", *ships(TUESDAY)).words
    set_day("2026-01-08")
    words = screen.answer("menu", "days").words
    assert f"2 Wed {WEDNESDAY} 3 Tue {TUESDAY} solved" in words
    assert "not out yet" in screen.answer("2026-01-10").words
    assert "solved, no misses, played late" in screen.answer("2", *ships(WEDNESDAY)).words
    assert "Daily streak: 0 days, best 2" in screen.answer("menu", "scores").words


def test_marks_cost_nothing_and_are_kept(start):
    one, two, three = water()[:3]
    screen = start("daily")
    assert f"Marked {one} and {two}." in screen.answer(f"mark {one.lower()}, {two[::-1]}").words
    assert f"Marked {one}." in screen.answer(f"mark {one}").words
    assert "is not a cell" in screen.answer("mark Z9").words
    assert screen.answer("mark", three, two).prompt == "cell to mark >"
    assert screen.answer("fire").prompt == "cell (A1-F6) >"
    words = start("daily --plain").answer("board").words
    assert f"Clear cells: {one} and {three}." in words
    assert "Ships left: 8. Spare missiles: 1." in words
    assert re.search(r"Miss(es)? with \d around: [A-F]\d", words)


def test_hints_alone_solve_it_and_the_result_says_so(start):
    screen = start("daily").answer(f"mark {' '.join(ships())}", "hint")
    hints = []
    while "You win" not in screen.words:
        hints.append(screen.answer("hint").words)
        assert len(hints) < 40
        if ship := re.search(r"\[play (\w+)\]", screen.words):
            screen.answer(ship[1])
    assert all(re.search(r"Hint: The \d at \w\d .*, so ", words) for words in hints)
    assert any("by mistake" in words for words in hints)
    assert f"Parlour daily {MONDAY}: solved, no misses, with hints" in screen.words
    assert "accuracy 100%" in screen.answer("review").words
    assert "Practice" in screen.answer("replay", "retry").words


def test_the_command_line(set_day, tmp_path):
    def run(day, answers=()):
        return piped(["daily", "--date", day], answers, tmp_path / "data", PYTHONPATH=tmp_path)

    later = run(WEDNESDAY)
    assert (later.returncode, later.stdout, "not out yet" in later.stderr) == (2, "", True)
    earlier = run("2025-12-25", ships("2025-12-25"))
    assert "Parlour daily 2025-12-25: solved, no misses, played late" in earlier.stdout
    assert (earlier.returncode, earlier.stdout.isascii()) == (0, True)


def test_the_menu_loads_none_of_it(tmp_path):
    imports = piped([], [], tmp_path, PYTHONPROFILEIMPORTTIME=1).stderr
    assert ("screens.home.scores" in imports, "solo.daily" in imports) == (True, False)


def test_without_the_store_a_try_is_practice_and_says_so(start, tmp_path):
    (blocked := tmp_path / "blocked").touch()
    words = start("daily", PARLOUR_DATA=blocked).words
    assert ("no try can count" in words, "This is practice" in words) == (True, True)


def test_a_hint_never_turns_marking_into_firing(start):
    screen = start("daily").answer("mark", "hint")
    for _ in range(10):
        assert screen.answer("hint").prompt == "cell to mark >"
        if ship := re.search(r"\[(fire \w+)\]", screen.words):
            break
    assert "Ships left: 7" in screen.answer(ship[1]).words
    assert f"{MONDAY} begun" in screen.answer("days").words


def test_the_day_is_the_players_own(start, set_day):
    """15:00 on Monday and 17:00 on Tuesday in California are Monday and Wednesday by UTC."""
    screen = start("daily", TZ=CALIFORNIA).answer(*ships())
    assert "Next puzzle in about 9 hours" in screen.words
    set_day(WEDNESDAY, hour=1)
    assert f"{TUESDAY}: solved, no misses, 2-day streak" in (
        screen.answer("menu", "d", *ships(TUESDAY)).words
    )


def test_a_day_that_a_flight_skips_breaks_no_streak_and_nor_does_flying_back(start, set_day):
    start("daily", TZ=CALIFORNIA).answer(*ships())
    set_day(TUESDAY, hour=18)
    screen = start(TZ=AUCKLAND)
    assert "Streak 1" in screen.words
    words = screen.answer("d", *ships(WEDNESDAY)).words
    assert f"{WEDNESDAY}: solved, no misses, 2-day streak" in words
    assert "Streak 2" in start(TZ=CALIFORNIA).words


def test_a_day_that_is_missed_at_home_breaks_the_streak(start, set_day):
    set_day(MONDAY, hour=14)  # An hour before midnight there.
    screen = start("daily", TZ=TOKYO).answer(*ships())
    set_day(TUESDAY, hour=16)
    assert "Streak" not in screen.answer("menu").words
    assert "1-day streak" in screen.answer("d", *ships(WEDNESDAY)).words


def test_a_newcomer_gets_an_example_and_an_easy_board(start, set_day):
    assert proved(example.EXAMPLE) == ([example.SHIP], example.CLEAR)
    screen = start("daily")
    assert ("Example:" in screen.words, "[easy]" in screen.words) == (True, False)
    assert screen.answer("").prompt == "cell (A1-F6) >"
    assert "Example:" in screen.answer("example").words
    set_day(WEDNESDAY)
    assert "Monday's is an easy start" in screen.answer("menu", "d").words
    assert f"Mon {MONDAY}" in screen.answer("easy", ships()[0]).words
    assert "Example:" not in screen.answer("menu", "d").words


def test_a_hint_says_what_it_costs_first(start):
    screen = start("daily").answer("hint")
    assert "this day will not add to it" in screen.words
    assert "solved, no misses, 1-day streak" in screen.answer(*ships()).words


def test_the_grid_to_share_shows_the_shots_and_no_cell(start):
    screen = start("daily --plain").answer(ships()[0], water()[0], *ships()[1:3], water()[1])
    assert "3 of 8 ships #-##- ....." in screen.answer("share").words
