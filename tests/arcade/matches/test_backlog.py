"""A move that the store cannot take waits in the server, or else its player is told."""

import pytest

from app.store import backlog

NO_ROOM = "the server has no room to hold it"


@pytest.fixture(autouse=True)
def room_for_one(monkeypatch):
    monkeypatch.setattr(backlog, "MAX_KEPT", 1)


def leave_a_move_to_redo(online):
    """Ann's move waits in the server while she leaves, and the friend saves something else."""
    ann, bob = online.start("1", "2")
    online.world.stuck = online.id
    ann.play(0, ["3"])
    assert ann.store_error == "the store is busy with this game"
    ann.store.leave()
    online.world.stuck = None
    bob.rename(1, "Bob")
    online.wait(1)
    return ann


def test_a_player_whose_move_finds_no_room_is_told_and_it_is_saved_if_they_stay(online):
    leave_a_move_to_redo(online)
    ann, _ = online.start("4", "5")
    online.world.stuck = online.id
    ann.play(0, ["6"])
    assert NO_ROOM in ann.store_error
    online.world.stuck = None
    ann.refresh()
    assert (ann.store_error, online.stored().match.moves) == ("", ["4", "5", "6"])


def test_a_move_that_waits_for_its_player_is_not_pushed_out_by_another(online):
    first = leave_a_move_to_redo(online)
    ann, bob = online.start("4", "5")
    online.world.stuck = online.id
    ann.play(0, ["6"])
    online.world.stuck = None
    bob.rename(1, "Bob")
    online.wait(1)
    assert online.tab("ann").saved_games.open(first.id).match.moves == ["1", "2", "3"]


def test_the_clock_waits_for_a_move_that_finds_no_room(online, monkeypatch):
    monkeypatch.setattr(backlog, "MAX_KEPT", 0)
    ann, _ = online.start("1", "2", clock="0.1")
    online.world.stuck = online.id
    ann.play(0, ["3"])
    for _ in range(30):
        online.wait(1)
        ann.refresh()  # As her screen does, each time that the server says to try again.
    assert online.tab("bob", server=1).saved_games.peek(online.id).match.outcome is None
