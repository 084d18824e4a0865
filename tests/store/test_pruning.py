import pytest

from app.store import matches, players, pruning, retention
from app.store.errors import Unavailable
from app.store.service import StoreService
from app.store.subscriptions import Subscriber
from tests.support.saves import CODE, ids, result, save, save_request


def begin(service, match_id, **fields):
    service.call(
        subscriber := Subscriber("ann", lambda: None),
        "save",
        {"request": save_request(match_id, **fields)},
    )
    return subscriber


def age(run, days, match_id):
    statement = "UPDATE parlour_matches SET updated = updated - :gap WHERE id = :id"
    run(statement, gap=days * retention.DAY, id=match_id)


def prune(run):
    list((round_ := pruning.Pruning(run, run)).steps())
    return round_, sorted(key for (key,) in run("SELECT id FROM parlour_matches")[0])


def test_a_players_own_games_never_push_out_one_with_a_friend(run):
    service = StoreService(run)
    service.leave(begin(service, "live", code=CODE))
    matches.join(run, "bob", CODE)
    for number in range(25):
        for kind, fields in (("solo", {}), ("invitation", {"moves": 0, "code": f"{number:010}"})):
            service.leave(begin(service, f"{kind}{number}", **fields))
        service.tick()
        service.close(will_return=True)
    kept = ids(run)
    assert "live" in kept
    assert [key for key in kept if "solo" in key] == [f"solo{n}" for n in range(24, 4, -1)]
    assert sum("invitation" in key for key in kept) == 20


def test_a_player_is_told_which_game_goes_next(run):
    for number in range(20):
        assert not any(summary["pruning_warning"] for summary in players.summaries(run, "ann"))
        save(run, "ann", f"game{number}")
    age(run, 175, "game7")
    fates = {
        s["id"]: s["pruning_warning"] for s in players.summaries(run, "ann") if s["pruning_warning"]
    }
    assert fates == {"game7": "only your newest 20 unfinished games are kept"}
    save(run, "bob", "dusty")
    age(run, 175.5, "dusty")
    assert players.summaries(run, "bob")[0]["pruning_warning"] == "it is kept for 5 more days"


def test_old_games_go_and_a_flood_evicts_itself_before_real_games(run, monkeypatch):
    games = {
        "old": (9, 181),
        "real": (9, 179),
        "empty": (0, 3),
        "flood1": (1, 0.2),
        "flood2": (1, 0.1),
    }
    for name, (moves, days) in games.items():
        save(run, name, name, moves=moves)
        age(run, days, name)
    monkeypatch.setattr(pruning, "MAX_BYTES", 2 * len("first"))
    assert prune(run)[1] == ["flood2", "real"]


def test_a_full_store_drops_finished_games_and_keeps_live_ones_and_invitations(run, monkeypatch):
    for number in range(3):
        save(run, "old", f"over{number}", finished=True)
        age(run, 100 - number, f"over{number}")
    save(run, "ann", "live", code=CODE, moves=2)
    matches.join(run, "bob", CODE)
    save(run, "cat", "invitation", code="0123456789", moves=0)
    age(run, 170, "live")
    age(run, 0.5, "invitation")
    monkeypatch.setattr(pruning, "MAX_MATCHES", 3)
    round_, kept = prune(run)
    assert (round_.is_full, kept) == (False, ["invitation", "live", "over2"])
    monkeypatch.setattr(pruning, "MAX_MATCHES", 1)
    round_, kept = prune(run)
    assert (round_.is_full, kept) == (True, ["invitation", "live"])


def test_a_store_with_nothing_to_drop_takes_no_new_game_and_goes_on_with_the_old(run):
    service = StoreService(run)
    begin(service, "old")
    service.is_full = True
    begin(service, "old", base=1, revision=2)
    with pytest.raises(Unavailable, match="full"):
        begin(service, "new")


def test_old_results_go_but_never_the_highest_unaided_win(run):
    rows = [
        result(),
        result(),
        result(rank=2),
        result(rank=5),
        result(rank=8, assisted=True),
        result("lost", 7),
    ]
    for number, row in enumerate(rows):
        save(run, "ann", str(number), finished=True, results=[row])
    run("UPDATE parlour_results SET finished = finished - :gap", gap=731 * retention.DAY)
    prune(run)
    assert [(tally["won"], tally["rank"]) for tally in players.tallies(run, "ann")] == [
        (1, 0),
        (1, 5),
    ]


def test_an_invitation_that_its_player_has_open_is_not_dropped_for_room(run, monkeypatch):
    monkeypatch.setitem(retention.KEPT_PER_PLAYER, "invitations", 1)
    service = StoreService(run)
    begin(service, "open", code=CODE, moves=0)
    age(run, 1, "open")
    begin(service, "newer", code="0123456789", moves=0)
    assert ids(run) == ["newer", "open"]


def test_a_full_store_keeps_a_game_of_the_last_hour_and_takes_a_rematch(run, monkeypatch):
    monkeypatch.setattr(pruning, "MAX_MATCHES", 0)
    save(run, code=CODE, finished=True)
    round_, kept = prune(run)
    assert (round_.is_full, kept) == (True, ["m"])
    service = StoreService(run)
    service.is_full = True
    assert begin(service, "rematch", code=CODE, rematch_of="m").match_id == "rematch"
