"""One suite for both databases."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from app.store import pruning, schema
from app.store.codes import new_code, read_code
from app.store.database import open_database
from app.store.errors import Refused, Unavailable
from app.store.store import Store
from tests.support import FIXTURES, wait_until
from tests.support.postgres import run_sql

CODE = "ABCDE12345"


@pytest.fixture(params=["sqlite", "postgres"])
def environ(request, tmp_path):
    if request.param == "sqlite":
        return {"PARLOUR_DATA": str(tmp_path)}
    return {"DATABASE_URL": request.getfixturevalue("postgres").new_database()}


@pytest.fixture
def connect(environ, keep):
    return lambda: Store(keep(open_database(environ)))


@pytest.fixture
def store(connect):
    return connect()


def sql(store, statement, *values):
    with store.database.transaction(writes=True) as transaction:
        return transaction.run(statement, *values)


def draft(match_id="m", **fields):
    return {
        "id": match_id,
        "base": 0,
        "revision": 1,
        "writer": "w",
        "code": None,
        "sequel_of": None,
        "game": "chess",
        "caption": "",
        "finished": False,
        "moves": 9,
        "waiting_for": 0,
        "results": [],
        "document": "first",
        **fields,
    }


def ids(store, player="ann", finished=False):
    return [summary["id"] for summary in store.summaries(player, finished)]


def test_users_text_stays_text(store):
    caption = "'); DROP TABLE parlour_matches; -- %s ? 李"
    store.save("ann", draft(caption=caption))
    assert store.summaries("ann", False)[0]["caption"] == caption


def test_a_stale_or_double_write_changes_nothing(store):
    store.save("ann", draft())
    store.save("ann", draft(base=1, revision=2, writer="tab", document="second"))
    assert store.save("ann", draft(base=1, revision=5, document="stale"))["document"] == "second"
    again = store.save("ann", draft(base=1, revision=2, writer="tab", document="double"))
    assert (again["revision"], again["document"]) == (2, "second")


def test_a_writer_whose_answer_was_lost_can_go_on(store):
    store.save("ann", draft())
    assert store.save("ann", draft(revision=2, document="later"))["document"] == "later"


def test_of_many_racing_writers_one_wins(connect):
    connect().save("ann", draft())

    def race(number):
        saved = connect().save("ann", draft(base=1, revision=2, writer=str(number)))
        return saved["writer"]

    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(race, range(6)))) == 1


def test_nobody_can_list_open_or_move_in_anothers_game(store):
    store.save("ann", draft())
    assert ids(store, "eve") == []
    for attempt in (
        lambda: store.open("eve", "m"),
        lambda: store.open("eve", "m", code=""),
        lambda: store.save("eve", draft(base=1, revision=2, document="eve's")),
        lambda: store.save("eve", draft("n", sequel_of="m")),
        lambda: store.attend("eve", "m", 5),
        lambda: store.call("eve", "_prune_now_and_then", {}),
    ):
        with pytest.raises(Refused):
            attempt()
    store.set_aside("eve", "m")
    assert (ids(store), store.open("ann", "m")["document"]) == (["m"], "first")


def test_the_first_friend_gets_the_seat_and_the_rest_watch(store):
    store.save("ann", draft(code=CODE))
    roles = [store.join(player, "abcde-i2345")["role"] for player in ("ann", "bob", "cat", "bob")]
    assert roles == [0, 1, None, 1]
    assert store.open("cat", "m", CODE)["role"] is None
    with pytest.raises(Refused):
        store.save("cat", draft(base=1, revision=2))
    store.save("bob", draft("rematch", code=CODE, sequel_of="m"))
    assert (store.join("ann", CODE)["id"], store.join("ann", CODE)["role"]) == ("rematch", 0)


def test_codes_are_random_and_a_link_stands_for_its_code():
    codes = {new_code() for _ in range(1000)}
    assert (len(codes), len(set("".join(codes)))) == (1000, 32)
    assert read_code(f"https://example.org/#join={CODE}") == CODE


def test_presence_lapses_by_itself(store):
    store.save("ann", draft())
    assert store.attend("ann", "m", 0.3)["present"] == [True]
    wait_until(lambda: store.open("ann", "m")["present"] == [False])


def test_a_result_counts_once_and_an_undo_withdraws_it(store):
    won = {"role": 0, "division": "hard", "result": "won", "score": None, "assisted": False}
    for revision in (1, 2):
        store.save("ann", draft(revision=revision, finished=True, results=[won]))
    [tally] = store.tallies("ann")
    assert (tally["played"], tally["won"], ids(store, finished=True)) == (1, 1, ["m"])
    store.save("ann", draft(revision=3))
    assert store.tallies("ann") == []


def test_another_process_is_told_of_a_write(connect):
    one, other, heard = connect(), connect(), []
    other.summaries("ann", False)
    other.database.listen(lambda *change: heard.append(change))
    wait_until(lambda: other.database.poll() or heard)
    heard.clear()
    one.save("ann", draft())
    wait_until(lambda: other.database.poll() or heard)
    assert heard[0] in (("m", "w"), ("", ""))


def test_several_dynos_migrate_at_once(connect):
    stores = [connect() for _ in range(5)]
    with ThreadPoolExecutor(5) as pool:
        assert list(pool.map(ids, stores)) == [[]] * 5
    assert sql(stores[0], "SELECT version FROM parlour_schema") == [(len(schema.MIGRATIONS),)]


def test_a_later_migration_keeps_the_games(connect, monkeypatch):
    connect().save("ann", draft())
    later = ("ALTER TABLE parlour_results ADD COLUMN later INTEGER",)
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, later))
    assert ids(store := connect()) == ["m"]
    assert sql(store, "SELECT later FROM parlour_results") == []


def test_a_newer_store_is_refused_and_left_untouched(connect):
    sql(first := connect(), "UPDATE parlour_schema SET version = 99")
    with pytest.raises(Unavailable, match="newer"):
        connect().save("ann", draft())
    assert sql(
        first, "SELECT version, (SELECT COUNT(*) FROM parlour_matches) FROM parlour_schema"
    ) == [(99, 0)]


def test_the_rows_of_the_first_format_open_in_both_databases(store):
    with closing(
        sqlite3.connect(f"file:{FIXTURES}/format-1/parlour.sqlite3?immutable=1", uri=True)
    ) as sample:
        for table in ("parlour_matches", "parlour_members", "parlour_results"):
            cursor = sample.execute(f"SELECT * FROM {table}")
            columns = ", ".join(column[0] for column in cursor.description)
            for row in cursor:
                sql(
                    store,
                    f"INSERT INTO {table} ({columns}) VALUES ({', '.join('?' * len(row))})",
                    *row,
                )
    assert [summary["game"] for summary in store.summaries("local", False)] == [
        "battleship",
        "chess",
    ]


def test_a_read_only_store_says_so_and_recovers(store, environ):
    store.save("ann", draft())
    url = environ.get("DATABASE_URL")
    switch = "ALTER DATABASE {} SET default_transaction_read_only = {}"
    if url:
        server, _, name = url.rpartition("/")
        run_sql(f"{server}/postgres", switch.format(name, "on"))
        run_sql(
            url,
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            f" WHERE datname = '{name}' AND application_name = 'parlour'",
        )
    else:
        sql(store, "PRAGMA query_only = ON")
    with pytest.raises(Unavailable, match="read-only"):
        store.save("ann", draft(revision=2))
    if url:
        run_sql(f"{server}/postgres", switch.format(name, "off"))
    assert store.save("ann", draft(revision=3))["revision"] == 3


def test_a_full_store_says_so(tmp_path, keep):
    store = Store(keep(open_database({"PARLOUR_DATA": str(tmp_path)})))
    sql(store, "PRAGMA max_page_count = 1")
    with pytest.raises(Unavailable, match="full"):
        store.save("ann", draft(document="x" * 100_000))


def test_a_player_keeps_their_newest_games_and_empty_ones_go_first(store):
    for number in range(25):
        store.save("ann", draft(f"real{number}"))
    for number in range(25):
        store.save("ann", draft(f"empty{number}", moves=0))
    assert ids(store) == [f"real{number}" for number in range(24, 5, -1)]


def test_old_games_go_and_a_flood_evicts_itself_before_real_games(store, monkeypatch):
    for name, moves in (("old", 9), ("real", 9), ("empty", 0), ("flood1", 1), ("flood2", 1)):
        store.save(name, draft(name, moves=moves))
    for name, days in (("old", 181), ("real", 179), ("empty", 3)):
        sql(
            store,
            "UPDATE parlour_matches SET updated = updated - ? WHERE id = ?",
            days * 86400,
            name,
        )
    monkeypatch.setattr(pruning, "MAX_BYTES", 2 * len("first"))
    with store.database.transaction(writes=True) as transaction:
        pruning.prune_all(transaction)
    assert sorted(sql(store, "SELECT match_id FROM parlour_members")) == [("flood2",), ("real",)]
