"""Migrations, and the ways that a database fails."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from app.store import schema
from app.store.database import open_database
from app.store.errors import NewerSchema, Unavailable
from tests.support import FIXTURES
from tests.support.postgres import run_sql
from tests.support.saves import ids, save


def test_several_dynos_migrate_at_once(connect):
    runs = [connect() for _ in range(5)]
    with ThreadPoolExecutor(5) as pool:
        assert list(pool.map(ids, runs)) == [[]] * 5
    assert runs[0]("SELECT version FROM parlour_schema") == [[(len(schema.MIGRATIONS),)]]


def test_a_later_migration_keeps_the_games(connect, monkeypatch):
    save(connect())
    later = ("ALTER TABLE parlour_results ADD COLUMN later INTEGER",)
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, later))
    assert ids(run := connect()) == ["m"]
    assert run("SELECT later FROM parlour_results") == [[]]


def test_a_newer_store_is_refused_and_left_untouched(run, connect, monkeypatch):
    run("UPDATE parlour_schema SET version = 99")
    for server in (connect(), run):  # One that starts now, and one that was already running.
        with pytest.raises(NewerSchema, match="newer"):
            save(server)
    monkeypatch.setattr(schema, "MIGRATIONS", [()] * 99)
    counts = "SELECT version, (SELECT COUNT(*) FROM parlour_matches) FROM parlour_schema"
    assert run(counts) == [[(99, 0)]]


def test_the_rows_of_the_first_format_open_in_both_databases(run):
    path = f"file:{FIXTURES}/format-1/parlour.sqlite3?immutable=1"
    with closing(sqlite3.connect(path, uri=True)) as sample:
        for table in ("parlour_matches", "parlour_members", "parlour_results"):
            cursor = sample.execute(f"SELECT * FROM {table}")
            names = [column[0] for column in cursor.description]
            statement = f"INSERT INTO {table} ({', '.join(names)}) VALUES (:{', :'.join(names)})"
            for row in cursor:
                run(statement, **dict(zip(names, row, strict=True)))
    assert len(ids(run, "local")) == 3


def test_a_read_only_store_says_so_and_recovers(run, environ):
    save(run)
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
        run("PRAGMA query_only = ON")
    with pytest.raises(Unavailable, match="read-only"):
        save(run, revision=2)
    if url:
        run_sql(f"{server}/postgres", switch.format(name, "off"))
    assert save(run, revision=3)["revision"] == 3


def test_a_full_store_says_so(tmp_path, keep):
    run = keep(open_database({"PARLOUR_DATA": str(tmp_path)})).run
    run("PRAGMA max_page_count = 1")
    with pytest.raises(Unavailable, match="full"):
        save(run, document="x" * 100_000)


def test_a_locked_row_is_no_outage(postgres, keep):
    run = keep(open_database({"DATABASE_URL": (url := postgres.new_database())})).run
    save(run)
    with psycopg.connect(url) as other:
        other.execute("SELECT 1 FROM parlour_matches FOR UPDATE")
        with pytest.raises(Unavailable, match="busy") as caught:
            save(run, revision=2)
        assert (caught.value.is_outage, save(run, "bob", "n")["revision"]) == (False, 1)
