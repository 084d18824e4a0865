"""Reading and writing a match, in both databases."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from app.store import matches, players
from app.store.codes import new_code, read_code
from app.store.errors import Refused
from app.store.service import StoreService
from app.store.subscriptions import Subscriber
from tests.support.saves import CODE, ids, result, save


def test_users_text_stays_text(run):
    caption = "'); DROP TABLE parlour_matches; -- %s ? :now %(id)s \\' 李"
    save(run, caption=caption)
    assert players.summaries(run, "ann")[0]["caption"] == caption


def test_a_stale_or_double_write_changes_nothing(run):
    save(run)
    save(run, base=1, revision=2, writer="tab", document="second")
    assert save(run, base=1, revision=5, document="stale")["document"] == "second"
    again = save(run, base=1, revision=2, writer="tab", document="double")
    assert (again["revision"], again["document"]) == (2, "second")


def test_a_writer_whose_answer_was_lost_can_go_on(run):
    save(run)
    assert save(run, revision=2, document="later")["document"] == "later"


def test_of_many_racing_writers_one_wins(connect):
    save(connect())

    def race(number):
        return save(connect(), base=1, revision=2, writer=str(number), document=str(number))

    with ThreadPoolExecutor(6) as pool:
        assert len({saved["document"] for saved in pool.map(race, range(6))}) == 1


def test_nobody_can_list_open_or_move_in_anothers_game(run):
    save(run)
    for attempt in (
        lambda: matches.read(run, "eve", "m"),
        lambda: matches.read(run, "eve", "m", code=""),
        lambda: save(run, "eve", base=1, revision=2, document="eve's"),
        lambda: save(run, "eve", revision=2, document="eve's"),
        lambda: save(run, "eve", "n", rematch_of="m"),
        lambda: StoreService(run).call(Subscriber("eve", print), "close", {}),
    ):
        with pytest.raises(Refused):
            attempt()
    matches.set_aside(run, "eve", "m")
    assert (ids(run), ids(run, "eve")) == (["m"], [])
    assert matches.read(run, "ann", "m")["document"] == "first"


def test_the_first_friend_gets_the_seat_and_the_rest_watch(run):
    save(run, code=CODE)
    joiners = ("ann", "bob", "cat", "bob")
    assert [matches.join(run, name, "abcde-i2345")["role"] for name in joiners] == [0, 1, None, 1]
    assert matches.read(run, "cat", "m", CODE)["role"] is None
    with pytest.raises(Refused):
        save(run, "cat", base=1, revision=2, code=CODE)
    save(run, "bob", "rematch", code=CODE, rematch_of="m")
    latest = matches.join(run, "ann", CODE)
    assert (latest["id"], latest["role"]) == ("rematch", 0)


def test_a_game_for_friends_is_never_made_again_but_a_solo_one_is(run):
    save(run, code=CODE)
    matches.join(run, "bob", CODE)
    run("DELETE FROM parlour_matches")
    with pytest.raises(Refused, match="no longer"):
        save(run, "bob", base=1, revision=2, code=CODE)
    assert save(run, "bob", "solo", base=7, revision=8)["revision"] == 8


def test_codes_are_random_and_a_link_stands_for_its_code():
    codes = {new_code() for _ in range(1000)}
    assert (len(codes), len(set("".join(codes)))) == (1000, 32)
    assert read_code(f"https://example.org/#join={CODE}") == CODE


def test_a_result_counts_once(run):
    for revision in (1, 2):
        save(run, revision=revision, finished=True, results=[result(rank=3)])
    [tally] = players.tallies(run, "ann")
    assert (tally["played"], tally["won"], tally["rank"]) == (1, 1, 3)


def test_only_a_games_own_code_lets_a_stranger_watch(run):
    save(run, code=CODE)
    with pytest.raises(Refused):
        matches.read(run, "eve", "m", "0123456789")


def test_a_cancelled_invitation_has_no_seat_to_take(run):
    save(run, code=CODE, finished=True)
    assert matches.join(run, "bob", CODE)["role"] is None
