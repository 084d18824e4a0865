"""A student's program. It does whichever trick it is asked for."""

import atexit
import curses
import json
import os
import random
import signal
import subprocess
import sys
import time
from getpass import getpass

import colorama
import sibling


def name():
    print(f"Hello, {input('Name: ')!r}")


def length():
    print("got", len(input("Paste: ")))


def secret():
    print("kept", len(getpass("Password: ")))


def clear():
    print("filler\n" * 60)
    os.system("clear")


def colours():
    print(*(f"\x1b[{code}mc{code}\x1b[m" for code in [*range(30, 38), *range(90, 98)]))
    print(colorama.Fore.RED + "colorama" + colorama.Style.RESET_ALL)


def menu():
    def choose(window):
        curses.curs_set(0)
        window.box()
        choice = 0
        while True:
            window.addstr(5, 5, f"choice {choice} of {curses.COLORS} colours")
            key = window.getch()
            if key == 10:
                return choice
            choice += {curses.KEY_DOWN: 1, curses.KEY_UP: -1, ord("j"): 1}.get(key, 0)

    print("chose", curses.wrapper(choose))


def split():
    for piece in (b"<\xe2\x82", b"\xac>\xff\x1b[3", b"1mred\x1b[m\n"):
        os.write(1, piece)
        time.sleep(0.3)


def emoji():
    print("🟩🟨🟥🟦🟪X\n1234567890Y")


def count():
    for number in range(300):
        print(f"n{number}", end=" ", flush=True)
        time.sleep(0.005)
    print("counted")


def flood():
    while True:
        print("flood " * 12)


def spin():
    print("spinning")
    while True:
        pass


def heavy():
    heavy.hoard = b"x" * 60_000_000
    print("heavy now")


def nested():
    os.system(
        'python -c "import os, sys, time; '
        "print('inner', os.getpid(), sys.prefix, flush=True); time.sleep(600)\""
    )


def stubborn():
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    helper = subprocess.Popen(["sleep", "600"], process_group=0)
    print("stubborn", os.getpid(), helper.pid, "ready")
    time.sleep(600)


def hostile():
    print("<img src=x onerror=alert(1)><script>alert(1)</script>")
    print("\x1b]8;;javascript:alert(1)\x07link\x1b]8;;\x07\x1b]52;c;aGk=\x07\x1b]0;title\x07")
    print("\x1b]7770;0,0,80,0,crash\x07harmless")


def crash():
    raise RuntimeError("a student's bug")


def leave():
    atexit.register(print, "goodbye from atexit")
    sys.exit(3)


def thank():
    sys.exit("Thanks for playing")


def dice():
    print("rolled", random.random(), sibling.dice.random(), sibling.loaded_dice.random(), "done")


def descriptors():
    return [n for n in range(1024) if os.path.exists(f"/dev/fd/{n}")]


def facts():
    with open("data.txt") as file:
        data = file.read()
    streams = (sys.stdin, sys.stdout, sys.stderr)
    known = {
        "argv": [sys.argv, sys.orig_argv[1:], __name__, __file__, sorted(globals())],
        "path": sys.path,
        "folder": os.getcwd(),
        "environment": dict(os.environ),
        "inherited": subprocess.check_output("env", text=True).count("\n"),
        "signals": [repr(signal.getsignal(number)) for number in range(1, 32)],
        "blocked": sorted(signal.pthread_sigmask(signal.SIG_BLOCK, [])),
        "wakeup": signal.set_wakeup_fd(-1),
        "streams": [(s.isatty(), s.line_buffering, s.encoding, s.errors) for s in streams],
        "leads": [os.getsid(0) == os.getpid(), os.tcgetpgrp(0) == os.getpid()],
        "size": os.get_terminal_size(),
        "descriptors": descriptors(),
        "customised": getattr(sys.modules.get("sitecustomize"), "__file__", None),
        "niceness": os.nice(0),
        "files": [data, sibling.GREETING],
    }
    print(f"<<{json.dumps(known)}>>")


def editing():
    import readline  # noqa: F401

    name()


while trick := input("trick > "):
    globals()[trick]()
