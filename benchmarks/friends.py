"""What a game with a friend costs: its watchers, its saves, and pruning behind its back."""

import argparse
import json
import re
import select
import socket
import sqlite3
import tempfile
import threading
import time
from contextlib import closing, suppress
from random import Random
from statistics import median
from urllib.parse import urlsplit

import psutil

from app import new_match
from app.store import pruning
from app.store.database import open_database

from .hosts import Host, Visitor, running

PLIES, SAMPLE = 400, 40


def long_game() -> list[str]:
    """The first random game of chess that lasts."""
    for seed in range(100):
        match, chance = new_match("chess"), Random(seed)
        while len(match.steps) < PLIES + SAMPLE + 1 and (moves := match.legal_moves()):
            match.play(chance.choice(moves))
        if not match.outcome:
            return match.moves
    raise RuntimeError("No game was long enough.")


def friends(host: Host, game: str) -> tuple[list[Visitor], str]:
    ann = Visitor(host, game=game).await_prompt().answer("online", "")
    code = re.findall(rb"#join=(\w+)", ann.screen)[0].decode()
    bob = Visitor(host, join=code).await_prompt()
    await_words(ann, b"is here")
    return [ann, bob], code


def await_words(visitor: Visitor, words: bytes) -> None:
    while words not in visitor.screen:
        visitor.receive()
    visitor.await_prompt()


def play(players: list[Visitor], ply: int, move: str) -> None:
    """Returns when both friends have seen it."""
    mover, other = players[ply % 2], players[1 - ply % 2]
    other.screen = b""
    mover.type(f"{move}\r")
    await_words(mover, b"waiting > ")
    await_words(other, b"move > ")


def watcher_cost() -> None:
    with running("parlour") as host:
        players, code = friends(host, "chess")
        # The watcher will get the spare process that was forked ahead.
        while host.programs() < len(players):
            time.sleep(0.05)
        process = max(host.tree(), key=lambda each: (each.create_time(), each.pid))
        watcher, costs = Visitor(host, join=code).await_prompt(), []
        for ply, move in enumerate(long_game()):
            before, watcher.screen = run_time(process), b""
            play(players, ply, move)
            watcher.await_prompt().stay()
            costs.append(run_time(process) - before)
    early, late = median(costs[:SAMPLE]), median(costs[PLIES:])
    print(
        f"A watcher's processor time for a move at ply {PLIES} over ply 0: {late / early:.2f}"
        f" ({early / 1e6:.2f} ms, {late / 1e6:.2f} ms; target 2)"
    )


def run_time(process: psutil.Process) -> int:
    """In nanoseconds, where psutil has only hundredths of a second."""
    with open(f"/proc/{process.pid}/schedstat") as file:
        return int(file.read().split()[0])


class Counter:
    """A proxy on loopback that counts how often the client speaks after the database has."""

    def __init__(self, port: int) -> None:
        self.round_trips = 0
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, args=(port,), daemon=True).start()

    def _accept(self, port: int) -> None:
        while True:
            ends = self._listener.accept()[0], socket.create_connection(("127.0.0.1", port))
            threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, client: socket.socket, database: socket.socket) -> None:
        spoke_last = database
        with client, database, suppress(OSError):
            while data := (speaker := select.select([client, database], [], [])[0][0]).recv(65536):
                self.round_trips += speaker is client and spoke_last is database
                spoke_last = speaker
                (database if speaker is client else client).sendall(data)


def round_trips(url: str) -> None:
    address = urlsplit(url)
    counter, moves = Counter(address.port or 5432), long_game()[:200]
    with running(
        "parlour", DATABASE_URL=url.replace(f":{address.port}", f":{counter.port}")
    ) as host:
        players, _ = friends(host, "chess")
        before = counter.round_trips
        for ply, move in enumerate(moves):
            play(players, ply, move)
        online = (counter.round_trips - before) / len(moves)
        for player in players:
            player.leave()
        alone = Visitor(host, game="chess").await_prompt().answer("players 2", "")
        before = counter.round_trips
        alone.answer(*moves)
        solo = (counter.round_trips - before) / len(moves)
    print(f"Database round trips for a saved move, with all upkeep: {solo:.2f} (target 4)")
    print(f"The same between friends, with the friend's reading of it: {online:.2f}")


def fill(folder: str, games: int) -> None:
    with closing(open_database({"PARLOUR_DATA": folder})) as database:
        database.run("SELECT 1")
    document = json.dumps({"record": "x" * 900})
    with closing(sqlite3.connect(f"{folder}/parlour.sqlite3")) as store, store:
        for number in range(games):
            key, when = (
                f"{Random(number).getrandbits(128):032x}",
                time.time() - 86_400 - 200 * number,
            )
            store.execute(
                "INSERT INTO parlour_matches (id, game, caption, status, moves, revision, writer,"
                " created, updated, size, document)"
                " VALUES (?, 'chess', '', 'finished', 40, 9, '', ?, ?, ?, ?)",
                (key, when, when, len(document), document),
            )
            store.execute(
                "INSERT INTO parlour_members (match_id, role, player, present_until)"
                " VALUES (?, 0, ?, 0)",
                (key, key[:3]),
            )


def worst_move(games: int) -> tuple[float, int]:
    """Over the median, in a minute of ten moves a second; and the games pruned meanwhile."""
    with tempfile.TemporaryDirectory() as folder:
        fill(folder, games)
        with running("parlour", PARLOUR_DATA=folder) as host:
            player = Visitor(host, game="connect4").await_prompt().answer("players 2", "", "4")
            times, end = [], time.monotonic() + 65
            while time.monotonic() < end:
                for answer in ("4", "undo"):
                    began = time.perf_counter()
                    player.answer(answer)
                    times.append(time.perf_counter() - began)
                    time.sleep(0.1)
        with closing(sqlite3.connect(f"{folder}/parlour.sqlite3")) as store:
            [(left,)] = store.execute("SELECT COUNT(*) FROM parlour_matches")
    return max(times) / median(times), games + 1 - left


def pruning_delay() -> None:
    ratio, pruned = worst_move(pruning.MAX_MATCHES + 4000)
    print(
        f"The worst move over the median while {pruned:,} games were pruned: {ratio:.1f} (target 5)"
    )
    print(f"The same with an empty store: {worst_move(0)[0]:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--postgres", metavar="URL", help="a scratch database on this machine, with its port"
    )
    parser.add_argument("--only", choices=["watcher", "saves", "pruning"])
    arguments = parser.parse_args()
    if arguments.only in (None, "watcher"):
        watcher_cost()
    if arguments.postgres and arguments.only in (None, "saves"):
        round_trips(arguments.postgres)
    if arguments.only in (None, "pruning"):
        pruning_delay()


if __name__ == "__main__":
    main()
