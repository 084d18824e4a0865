"""Parlour beside ttyd and terminado, in one run, on loopback."""

import argparse
import gzip
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, Request, build_opener

import pexpect

from . import ROOT
from .chart import bar_chart
from .figures import percentile
from .hosts import Host, Visitor, first_visitor, running, started

HOSTS = ("parlour", "ttyd", "terminado")
SHOTS = [str(cell) for cell in range(0, 100, 11)]
SEATED_AT_ONCE = 15
OPENINGS = {
    "chess": ["chess", "level hard", "", "e3", "Ke2"],
    "checkers": ["checkers", "level hard", "", "11-15"],
    "connect4": ["connect4", "level hard", "", "4", "4"],
    "battleship": ["battleship", "level medium", "", "random", *SHOTS],
    "tictactoe": ["tictactoe", "1", "x", "", "1 1"],
    "twenty-bullets": ["twenty-bullets", "", "A1", "B2", "C3"],
    "fleet-command": ["fleet-command\r", "", "", "insane", "", "A1", "B2"],
}

Figures = dict[str, float]


def milliseconds_to_prompt(host: Host) -> tuple[float, Visitor]:
    began = time.perf_counter()
    visitor = Visitor(host).await_prompt()
    return 1000 * (time.perf_counter() - began), visitor


def first_prompt(host: Host) -> float:
    times = []
    for _ in range(30):
        taken, visitor = milliseconds_to_prompt(host)
        times.append(taken)
        visitor.leave()
        time.sleep(0.05)
    return median(times)


def burst(host: Host) -> float:
    gate = threading.Barrier(50)

    def arrive(_: int) -> tuple[float, Visitor]:
        gate.wait()
        return milliseconds_to_prompt(host)

    with ThreadPoolExecutor(50) as pool:
        arrivals = list(pool.map(arrive, range(50)))
    for _, visitor in arrivals:
        visitor.leave()
    return percentile([taken for taken, _ in arrivals], 0.95)


def echoes(visitor: Visitor, count: int) -> list[float]:
    times = []
    for _ in range(count):
        times.append(1000 * visitor.echo_seconds())
        time.sleep(0.002)
    return times


def echo(host: Host) -> float:
    visitor = Visitor(host).await_prompt()
    times = echoes(visitor, 300)
    visitor.leave()
    return median(times)


def seat(host: Host, games: list[str], seated: list[Visitor]) -> None:
    """Visitors come in small groups, since the computer pauses before each of its replies."""

    def play(game: str) -> Visitor:
        return Visitor(host).await_prompt().answer(*OPENINGS[game])

    for first in range(0, len(games), SEATED_AT_ONCE):
        with ThreadPoolExecutor(SEATED_AT_ONCE) as pool:
            seated += pool.map(play, games[first : first + SEATED_AT_ONCE])
        for visitor in seated:
            visitor.stay()


def memory_each(host: Host) -> float:
    """From one visitor to 31, so that what they all share is not counted as added."""
    seated: list[Visitor] = []
    seat(host, ["battleship"], seated)
    before = host.memory()
    seat(host, ["battleship"] * 30, seated)
    added = (host.memory() - before) / 30
    for visitor in seated:
        visitor.leave()
    return added


COMPARED: dict[str, tuple[Callable[[Host], float], str, float]] = {
    "Memory added by a visitor after ten moves": (memory_each, "MiB", 0.45),
    "Connect to the first prompt, median": (first_prompt, "ms", 0.2),
    "The same for 50 at once, 95th percentile": (burst, "ms", 1 / 3),
    "Key echo, median": (echo, "ms", 1.5),
}


def waking() -> Figures:
    """What the visitor who wakes a sleeping dyno waits, once the platform has started it."""

    def seconds(**settings: str) -> float:
        began = time.perf_counter()
        with started("parlour", "/ws", **settings) as host:
            visitor = first_visitor(host)
            taken = time.perf_counter() - began
            visitor.leave()
        return taken

    pairs = [(seconds(), seconds(PARLOUR_PRELOAD="off")) for _ in range(5)]
    usual, cold = map(median, zip(*pairs, strict=True))
    return {
        "From the server's start to the first prompt, s": usual,
        "The same with PARLOUR_PRELOAD=off, s": cold,
        "The first against the second (target 1.5)": usual / cold,
    }


def echo_under_load() -> Figures:
    with running("parlour") as host:
        typist = Visitor(host).await_prompt()
        idle = percentile(echoes(typist, 600), 0.99)
        thinkers = [Visitor(host).await_prompt().answer("chess", "", "e3") for _ in range(8)]
        for thinker in thinkers:
            thinker.type("hint\r" * 30)
        busy = percentile(echoes(typist, 600), 0.99)
        still_thinking = sum(process.status() == "running" for process in host.tree())
        assert still_thinking >= 8, "The thinkers finished too soon."
    return {"Key echo, 99th percentile, 8 thinking against idle (target 10)": busy / idle}


def crowds() -> Figures:
    figures, seated = {}, list[Visitor]()
    with running("parlour", DYNO="web.1", DYNO_RAM="512") as host:
        seat(host, ["battleship"], seated)
        base, costs = host.memory(), []
        for count in (20, 200):
            seat(host, ["battleship"] * (count - len(seated)), seated)
            memory, tasks, programs = host.memory(), host.tasks(), host.programs()
            costs.append(((memory - base) / (programs - 1), first_prompt(host), echo(host)))
        figures["200 in mid-Battleship, MiB (target 512)"] = memory
        figures["200 in mid-Battleship, processes and threads (target 256)"] = tasks
        figures["200 in mid-Battleship, of them parked (target 100)"] = 200 - programs
        for name, at_20, at_200 in zip(("memory", "first prompt", "echo"), *costs, strict=True):
            figures[f"A visitor's {name} at 200 against at 20 (target 1.2)"] = at_200 / at_20
    others = [game for game in OPENINGS if game != "chess"]
    with running("parlour", DYNO="web.1", DYNO_RAM="512") as host:
        seat(host, ["chess"] * 30 + others * 20, seated := [])
        figures["150 across all games, MiB (target 512)"] = host.memory()
        figures["150 across all games, processes and threads (target 256)"] = host.tasks()
        figures["150 across all games, of them parked"] = len(seated) - host.programs()
    return figures


def local_start() -> Figures:
    def seconds(arguments: list[str], awaited: str | type[pexpect.EOF], data: str) -> float:
        began = time.perf_counter()
        environment = {**os.environ, "PARLOUR_DATA": data, "DATABASE_URL": ""}
        child = pexpect.spawn(sys.executable, arguments, cwd=ROOT, env=environment)
        child.expect(awaited)
        taken = time.perf_counter() - began
        child.close(force=True)
        return taken

    with tempfile.TemporaryDirectory() as data:
        pairs = [
            (seconds(["run.py"], "> ", data), seconds(["-c", "print('> ')"], "> ", data))
            for _ in range(15)
        ]
    menu, bare = map(median, zip(*pairs, strict=True))
    return {"run.py to its menu against a bare Python (target 5)": menu / bare}


def page_weight() -> Figures:
    with running("parlour") as host:

        def fetch(path: str) -> tuple[bytes, int]:
            request = Request(
                f"http://127.0.0.1:{host.port}{path}", None, {"Accept-Encoding": "gzip"}
            )
            with build_opener(ProxyHandler({})).open(request) as response:
                body = response.read()
                return body, len(body) + len(str(response.headers))

        page, size = fetch("/")
        paths = re.findall(r'"\.(/static/[^"]+)"', gzip.decompress(page).decode())
        size += sum(fetch(path)[1] for path in set(paths))
    return {"The page's first load, KB (target 170)": size / 1000}


def spread(values: list[float]) -> str:
    return f"{median(values):.3g} ({min(values):.3g} to {max(values):.3g})"


def compare(rounds: int, chart: Path | None) -> None:
    results: dict[str, dict[str, list[float]]] = {label: {} for label in COMPARED}
    for _ in range(rounds):
        for name in HOSTS:
            with running(name) as host:
                for label, (measure, _, _) in COMPARED.items():
                    results[label].setdefault(name, []).append(measure(host))
    for label, (_, unit, target) in COMPARED.items():
        figures = results[label]
        print(f"{label}, {unit}: ", "; ".join(f"{name} {spread(figures[name])}" for name in HOSTS))
        for peer in HOSTS[1:]:
            ratios = [
                ours / theirs
                for ours, theirs in zip(figures["parlour"], figures[peer], strict=True)
            ]
            aim = f" (target {target:.2g})" if peer == "ttyd" else ""
            print(f"    against {peer}: {spread(ratios)}{aim}")
    if chart:
        groups = {
            f"{label} ({COMPARED[label][1]})": {
                name: median(values) for name, values in figures.items()
            }
            for label, figures in results.items()
        }
        chart.write_text(bar_chart(groups), "utf-8")


PARTS = {
    "wake": waking,
    "load": echo_under_load,
    "local": local_start,
    "page": page_weight,
    "crowds": crowds,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=["peers", *PARTS], default=["peers", *PARTS])
    parser.add_argument("--chart", type=Path, help="write an SVG chart here")
    arguments = parser.parse_args()
    subprocess.run([sys.executable, "-m", "compileall", "-q", "app"], cwd=ROOT, check=True)
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores. Median (least to most).")
    if "peers" in arguments.only:
        compare(arguments.rounds, arguments.chart)
    for name, part in PARTS.items():
        if name in arguments.only:
            rounds = [part() for _ in range(arguments.rounds)]
            for label in rounds[0]:
                print(f"{label}: {spread([figures[label] for figures in rounds])}", flush=True)


if __name__ == "__main__":
    main()
