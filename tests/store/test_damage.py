"""A save that an older server marked damaged is given back if it is sound."""

import json

import pytest

from app.store import damage, matches, players, pruning, retention
from tests.support.saves import CODE, ids, result, save

RECORD = {"game": "chess", "moves": ["e2e4"], "ending": None}
SOUND = json.dumps({"record": RECORD, "check": damage.checksum(RECORD)})
UNCHECKED = json.dumps({"record": RECORD})
CHANGED = SOUND.replace("e2e4", "e2e3")


def mark_all(run):
    run("UPDATE parlour_matches SET status = 'damaged'")


def statuses(run):
    return dict(run("SELECT id, status FROM parlour_matches")[0])


def test_pruning_first_restores_what_is_sound_and_then_drops_what_is_not(run, monkeypatch):
    documents = {"sound": SOUND, "unchecked": UNCHECKED, "changed": CHANGED, "cut": SOUND[:-9]}
    for name, document in documents.items():
        save(run, name, name, document=document)
    mark_all(run)
    run("UPDATE parlour_matches SET updated = updated - 7200")
    monkeypatch.setattr(pruning, "MAX_MATCHES", 1)
    list(pruning.Pruning(run, run).steps())
    assert statuses(run) == {"sound": "playing", "unchecked": "playing"}


def test_making_room_for_a_new_game_drops_no_sound_one_as_damaged(run, monkeypatch):
    monkeypatch.setitem(retention.KEPT_PER_PLAYER, "damaged games", 0)
    save(run, document=SOUND)
    mark_all(run)
    players.make_room(run, "ann")
    assert statuses(run) == {"m": "playing"}


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"document": SOUND, "summaries": [{"state": "you won"}]}, "finished"),
        ({"document": SOUND, "summaries": [{"state": ""}], "results": [result()]}, "playing"),
        ({"document": UNCHECKED, "results": [result()]}, "finished"),
        ({"document": UNCHECKED.replace("null", '{"reason": "on time"}')}, "finished"),
    ],
    ids=["won", "taken back", "first release", "ended"],
)
def test_a_restored_game_gets_its_status_and_is_left_for_the_referee(run, fields, status):
    save(run, **fields)
    mark_all(run)
    [summary] = players.summaries(run, "ann")
    assert (statuses(run), summary["needs_referee"]) == ({"m": status}, True)


def test_a_link_works_again_and_the_clock_is_stopped(run):
    running = {"role": 0, "seconds_left": 5, "restarts": True}
    assert save(run, code=CODE, document=SOUND, running=running)["timing"]
    mark_all(run)
    stored = matches.join(run, "bob", CODE)
    assert (stored["role"], stored["timing"], stored["was_set_aside"]) == (1, None, True)


def test_a_save_that_knows_nothing_of_the_mark_does_not_hide_it(run):
    save(run, document=SOUND)
    mark_all(run)
    assert save(run, revision=2, document=SOUND)["was_set_aside"]
    assert not save(run, revision=3, document=SOUND, restores=True)["was_set_aside"]
    assert ids(run) == ["m"]
