"""A server on a store that an earlier Parlour wrote."""

import json
import shutil
import sqlite3
import time
from contextlib import closing

import psycopg

ANN, BOB = (f"parlour_player={letter * 43}" for letter in "AB")
TIMES = {
    1: {"matches": ("created", "updated"), "results": ("finished",)},
    2: {"members": ("since",), "hosts": ("seen", "steady_since"), "presence": ("arrived",)},
}
"""The columns that hold a time, by the schema that added them."""


def serve_stored(folder, request, serve):
    """The server, on the `request.param` kind of store, and the bookmarks that go with it."""
    settings = {}
    if request.param == "sqlite":
        (data := request.getfixturevalue("tmp_path") / "data").mkdir()
        database = sqlite3.connect(shutil.copy(folder / "parlour.sqlite3", data))
    else:
        settings["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        database = psycopg.connect(settings["DATABASE_URL"])
        database.execute((folder / "postgres.sql").read_text("utf-8"))
    with closing(database):
        _bring_up_to_today(database)
        database.commit()
    bookmarks = json.loads((folder / f"{request.param}-bookmarks.json").read_text("utf-8"))
    return serve(**settings), bookmarks


def _bring_up_to_today(database):
    """Or in time the games would be pruned, and the running clock would run out."""
    [(last,)] = database.execute("SELECT MAX(updated) FROM parlour_matches").fetchall()
    [(schema,)] = database.execute("SELECT version FROM parlour_schema").fetchall()
    gap = time.time() - last
    for version in range(1, schema + 1):
        for table, columns in TIMES[version].items():
            for column in columns:
                database.execute(f"UPDATE parlour_{table} SET {column} = {column} + {gap}")
    for (document,) in database.execute("SELECT document FROM parlour_matches").fetchall():
        if since := json.loads(document).get("since"):
            later = f"replace(document, '{since}', '{since + gap}')"
            database.execute(f"UPDATE parlour_matches SET document = {later}")
