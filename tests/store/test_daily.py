import pytest

from app.store import daily, players, pruning
from app.store.service import StoreService
from app.store.subscriptions import Subscriber
from tests.support.saves import ids, result, save, save_request


def first_try(run, day, player="ann"):
    return daily.days(run, player, day)["days"][0]["id"]


def finish(run, day, outcome="won", division=daily.ON_THE_DAY, **fields):
    row = result(outcome, division=division, **fields)
    save(run, "ann", first_try(run, day), game=daily.GAME, finished=True, results=[row])


def streaks(run, day, player="ann"):
    found = daily.days(run, player, day)
    return found["streak"], found["best"]


def test_a_streak_crosses_a_year_and_lasts_until_a_whole_day_is_missed(run):
    for day in ("2025-12-30", "2025-12-31", "2026-01-01"):
        finish(run, day)
    assert [streaks(run, f"2026-01-0{day}") for day in (1, 2, 3)] == [(3, 3), (3, 3), (0, 3)]
    assert streaks(run, "2026-01-01", "bob") == (0, 0)
    assert first_try(run, "2026-01-01") != first_try(run, "2026-01-01", "bob")


@pytest.mark.parametrize(
    ("second", "streak"),
    [({}, 3), ({"assisted": True}, 2), ({"outcome": "lost"}, 1), ({"division": daily.LATER}, 1)],
    ids=["solved", "hinted", "lost", "played late"],
)
def test_what_a_day_does_to_the_streak(run, second, streak):
    finish(run, "2026-03-01")
    finish(run, "2026-03-02", **second)
    finish(run, "2026-03-03")
    assert streaks(run, "2026-03-03") == (streak, streak)


def test_pruning_takes_the_games_and_leaves_the_streak(run, monkeypatch):
    for day in ("2020-01-01", "2020-01-02", "2020-01-03"):
        finish(run, day)
    finish(run, "2019-06-01", "lost")
    run("UPDATE parlour_matches SET updated = 0", "UPDATE parlour_results SET finished = 0")
    monkeypatch.setattr(pruning, "MAX_RESULTS", 1)
    list(pruning.Pruning(run, run).steps())
    [tally] = players.tallies(run, "ann")
    assert (ids(run), tally["lost"], streaks(run, "2020-01-03")) == ([], 0, (3, 3))


@pytest.mark.parametrize("moves", [0, 3])
def test_other_games_never_push_out_todays_first_try(run, moves):
    service, today = StoreService(run), first_try(run, daily.today())
    save(run, "ann", today, game=daily.GAME, moves=moves)
    for number in range(22):
        arguments = {"request": save_request(f"game{number}", moves=moves)}
        service.call(Subscriber("ann", lambda: None), "save", arguments)
    kept = [key for (key,) in run("SELECT id FROM parlour_matches")[0]]
    assert (today in kept, "game0" in kept) == (True, False)


def test_practice_is_not_kept_as_a_first_try(run):
    assert daily.is_recent_first_try(daily.GAME, first_try(run, daily.today(-1)))
    assert not daily.is_recent_first_try(daily.GAME, first_try(run, daily.today(9)))
    assert not daily.is_recent_first_try(daily.GAME, "f" * 32)
