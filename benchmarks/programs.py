"""Students' programs: a warm start against a cold one, and a class that nobody is using."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from app.server.programs.hosted import LINGER_SECONDS

from . import ROOT
from .hosting import first_prompt, spread
from .hosts import Host, Visitor, running

CLASS_SIZE = 25
VISITORS = 20
LOOP = "while input('> ') != 'quit':\n    pass\n"
WITH_GSPREAD = {
    "run.py": "import gspread\nfrom google.oauth2.service_account import Credentials\n"
    f"import colorama\n{LOOP}",
    "requirements.txt": "colorama==0.4.6\ngspread==6.2.1\n",
}
PLAIN = {"run.py": f"import random\n{LOOP}"}


def write(folder: Path, files: dict[str, str]) -> None:
    folder.mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_text(text)


def prepare(folder: Path) -> None:
    command = [sys.executable, "-m", "app", "prepare", str(folder)]
    subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)


def memory_each(host: Host) -> float:
    visitors = [Visitor(host).await_prompt()]
    time.sleep(0.5)  # The visitor before this one has gone, and the spare is forked.
    before = host.memory()
    visitors += [Visitor(host).await_prompt().answer("hello") for _ in range(VISITORS)]
    added = (host.memory() - before) / VISITORS
    for visitor in visitors:
        visitor.leave()
    return added


def warm_against_cold(folder: Path, rounds: int) -> None:
    write(folder, WITH_GSPREAD)
    prepare(folder)
    figures: dict[str, list[tuple[float, float]]] = {"warm": [], "cold": []}
    for _ in range(rounds):
        for how, settings in (("warm", {}), ("cold", {"PARLOUR_PRELOAD": "off"})):
            with running("parlour", PARLOUR_PROGRAM=str(folder), **settings) as host:
                figures[how].append((first_prompt(host), memory_each(host)))
    for index, (label, target) in enumerate([("First prompt, ms", 0.1), ("MiB a visitor", 0.2)]):
        warm, cold = ([pair[index] for pair in figures[how]] for how in ("warm", "cold"))
        ratios = spread([w / c for w, c in zip(warm, cold, strict=True)])
        print(f"{label}: warm {spread(warm)}; cold {spread(cold)}; {ratios} (target {target})")


def idle_class(folder: Path) -> None:
    """After each project has had a visitor, since one that was never opened proves little."""
    names = [f"project-{number}" for number in range(CLASS_SIZE)]
    for number, name in enumerate(names):
        write(folder / name, WITH_GSPREAD if number % 2 else PLAIN)
    prepare(folder)
    with running("parlour", f"/p/{names[0]}/ws", PARLOUR_PROGRAM=str(folder)) as host:
        for name in names:
            Visitor(host._replace(socket_path=f"/p/{name}/ws")).await_prompt().leave()
        time.sleep(LINGER_SECONDS + 2)
        weight = f"{host.memory():.0f} MiB (target 150) in {len(host.tree())} processes"
        print(f"{CLASS_SIZE} idle projects: {weight}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds = parser.parse_args().rounds
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores. Median (least to most).")
    with tempfile.TemporaryDirectory() as scratch:
        warm_against_cold(Path(scratch, "alone"), rounds)
        idle_class(Path(scratch, "class"))


if __name__ == "__main__":
    main()
