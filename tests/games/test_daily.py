import json
import time
from calendar import timegm
from datetime import date, timedelta
from hashlib import sha256
from random import Random
from statistics import fmean

import pytest

from app import load_match, new_match, review_match
from app.arcade.contract import CHECKS
from app.games.solo.daily.hints import next_hint
from app.games.solo.daily.making import puzzle_of
from benchmarks.daily import beside_a_number, blind_chance, can_be, read, solve, wins

MONDAY = date(2026, 1, 5)
WEEKS = [MONDAY + timedelta(days) for days in range(28)]


@pytest.fixture(autouse=True)
def last_second_of_christmas(monkeypatch):
    monkeypatch.setattr(time, "time", lambda: timegm((2026, 12, 25, 23, 59, 59)))


def test_the_boards_never_change():
    """Saved games and records hold only the date, and friends compare results across servers."""
    boards = [puzzle_of(day)[1:] for day in [*WEEKS, date(1, 1, 1), date(2100, 2, 28)]]
    assert sha256(json.dumps(boards).encode()).hexdigest()[:16] == "5015a63f55cf35fc"
    assert len(set(boards)) == len(boards)
    assert new_match("daily", 1).state == new_match("daily", 2, date="2026-12-25").state


@pytest.mark.slow
def test_another_solver_needs_no_guess_and_finds_the_week_harder_as_it_goes():
    stalls = []
    for day in WEEKS:
        stalls.append(solve(match := new_match("daily", date=day)))
        assert (match.outcome.winner, len(match.moves)) == (0, match.outcome.score)
    monday, _, _, thursday, _, _, sunday = (fmean(stalls[weekday::7]) for weekday in range(7))
    assert 0 == monday < thursday < sunday
    ships = [new_match("daily", date=day).view(0).mission.ships for day in WEEKS[:7]]
    assert ships == sorted(set(ships))


def test_the_solver_notices_a_board_that_needs_a_guess():
    match = new_match("fleet-command", 1, difficulty="hard", sonar="on")
    match.options["date"] = "no day"
    with pytest.raises(AssertionError, match="needs a guess"):
        solve(match)


def test_luck_will_not_do():
    matches, chance = [new_match("daily", date=day) for day in WEEKS], Random(1)
    assert max(map(blind_chance, matches)) < 1e-4
    assert fmean(wins(match.copy(), beside_a_number, chance) for match in matches * 2) < 0.1


@pytest.mark.parametrize("day", WEEKS[:14], ids=str)
def test_hints_lead_to_a_win_and_are_true_whatever_has_been_marked_or_missed(day):
    match, chance = new_match("daily", date=day), Random(day.day)
    water = sorted(set(match.legal_moves()) - match.state.ships)
    marks = set(chance.sample(match.legal_moves(), 8 * (day.day % 2)))
    match.play(chance.choice(water))
    while not match.outcome:
        hint = next_hint(match.view(0), marks)
        names, shot, counts = read(match)
        for place, name in names.items():
            if name in hint.ships + hint.clear:
                assert not can_be(counts, shot | {place: name in hint.clear}), hint.words
        assert all(name in hint.words for name in hint.counts + hint.ships + hint.clear)
        assert hint.ships or set(hint.clear) - marks, "Each hint goes a step further."
        marks |= set(hint.clear)
        for name in hint.ships:
            match.play(name)
    assert match.outcome.winner == 0


def test_one_miss_too_many_loses_and_the_review_tells_a_guess_from_a_proof():
    match = new_match("daily", date=WEEKS[6])
    match.play(match.suggest())
    for name in sorted(set(match.legal_moves()) - match.state.ships)[:2]:
        assert not match.outcome
        match.play(name)
    assert (match.outcome.winner, match.outcome.score) == (None, 1)
    assert [bool(finding.verdict) for finding in review_match(match)] == [False, True, True]


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_contract(check):
    check("daily")


@pytest.mark.parametrize("typed", ["2026-12-24", "2026/12/24", " 2026.12.24 ", "Yesterday"])
def test_a_date_as_people_write_it(typed):
    assert new_match("daily", date=typed).options["date"] == "2026-12-24"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("2026-12-27", "not out yet"), ("2026-02-30", "has no"), ("12/11/2026", "year, month")],
)
def test_a_later_day_or_no_day_is_refused_in_a_record_too(typed, cause):
    record = new_match("daily").record()
    with pytest.raises(ValueError, match=cause):
        new_match("daily", date=typed)
    with pytest.raises(ValueError, match=cause):
        load_match(record | {"options": {"date": typed}})
