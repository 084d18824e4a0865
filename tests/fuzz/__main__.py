"""Gives one parser spoiled input for a while, and prints each kind of fault with an example."""

import argparse
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from . import targets

TARGETS = ("moves", "bookmarks", "controls", "channel", "pictures")


def main():
    parser = argparse.ArgumentParser("python -m tests.fuzz", description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=180)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    faults, tried, deadline = set(), 0, time.monotonic() + arguments.seconds
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        target = getattr(targets, arguments.target)
        for given, fault in target(Random(arguments.seed), folder, stack):
            tried += 1
            if fault and fault not in faults:
                faults.add(fault)
                print(f"{fault}\n  from {ascii(given)[:1500]}", flush=True)
            if time.monotonic() > deadline:
                break
    print(f"{tried} inputs, {len(faults)} kinds of fault")
    sys.exit(bool(faults))


main()
