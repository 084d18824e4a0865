"""The promises of docs/saves.md hold whatever the order of events, and their check can fail."""

from collections import Counter

import pytest

from app.arcade.matches import clocks, referee
from app.arcade.matches.actions import ActionKind
from app.arcade.matches.saved_games import SavedGames
from app.arcade.matches.saved_match import SavedMatch
from app.store import damage, heartbeat, matches, players, retention
from app.store.sqlite import Sqlite
from app.store.subscriptions import Subscriptions
from tests.support.simulation import STEPS_A_WORLD, FakeTimePostgres, simulate


def on_sqlite(folder, seeds):
    seen = Counter()
    for seed in seeds:
        path = str(folder / f"{seed}.sqlite3")
        seen += simulate(seed, STEPS_A_WORLD, lambda clock, path=path: Sqlite(path, clock))
    return seen


@pytest.mark.slow
def test_on_sqlite(tmp_path):
    seen = on_sqlite(tmp_path, range(6))
    for event in ("flags", "pruned", "moves shown unsaved", "park", "kill_server", "stick_row"):
        assert seen[event] > 5


def test_on_postgres(postgres):
    url = postgres.new_database()
    assert simulate(1, STEPS_A_WORLD, lambda clock: FakeTimePostgres(url, clock))["move"] > 20


def prune_games_with_friends(patch):
    patch.setattr(retention.OwnGame, "kind", property(lambda game: "unfinished games"))
    patch.setattr(players, "HAS_FRIEND", "FALSE")


def charge_for_outages(patch):
    patch.setattr(heartbeat, "LAPSE_SECONDS", 1e6)
    patch.setattr(clocks, "LAPSE_SECONDS", 1e6)


def charge_for_saving(patch):
    def call(match, *arguments):
        began = match._clock()
        saved = real(match, *arguments)
        waited = round((match._clock() - began) * 1000) * (not match.online)
        match._timer.set(match._timer.milliseconds + waited, running=match.clock_runs)
        return saved

    real = SavedMatch._ask_store
    patch.setattr(SavedMatch, "_ask_store", call)


def wake_only_for_a_write(patch):
    def has_same_revision(one, other):
        return other is not None and one.revision == other.revision

    patch.setattr(matches.MatchVersion, "__eq__", has_same_revision, raising=False)


def list_games_unjudged(patch):
    def summaries(saved_games, follow=False):
        store = saved_games.store
        return store.follow_summaries() if follow else store.summaries()

    patch.setattr(SavedGames, "summaries", summaries)


def run_clocks_unseen(patch):
    patch.setattr(referee, "_unaware_after_move", lambda document, action: frozenset())
    patch.setitem(referee.RULES, ActionKind.RESTORE, lambda document, action: document)


def leave_damaged(patch):
    patch.setattr(damage, "is_damaged", lambda document: True)


def leave_clocks_with_closed_tabs(patch):
    patch.setattr(heartbeat, "FOLLOW_TABS_THAT_ARE_LEFT", ())


def tell_the_menu_nothing(patch):
    patch.setattr(Subscriptions, "_poll_lists", lambda subscriptions: None)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "finding"),
    [
        (prune_games_with_friends, "A game with a friend was pruned"),
        (charge_for_outages, "Flagged after|Charged"),
        (charge_for_saving, "Charged|Flagged after"),
        (wake_only_for_a_write, "A join went untold|Wrongly gone|Parking changed"),
        (list_games_unjudged, "The list disagrees"),
        (run_clocks_unseen, "Flagged without seeing"),
        (leave_damaged, "A game was lost|was pruned|Pruned untold|The list disagrees"),
        (leave_clocks_with_closed_tabs, "A clock stayed"),
        (tell_the_menu_nothing, "The menu was left behind"),
    ],
)
@pytest.mark.slow
def test_it_finds_a_fault_that_is_put_back(tmp_path, monkeypatch, fault, finding):
    fault(monkeypatch)
    with pytest.raises(AssertionError, match=finding):
        on_sqlite(tmp_path, range(30))
