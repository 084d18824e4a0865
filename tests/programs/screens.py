"""A student's program that uses more of the terminal than print() and input() do."""

import curses
import os
import tty
from getpass import getpass


def long():
    print(*(f"line {number}" for number in range(1, 101)), sep="\n")


def emoji():
    for row in ("❤️" * 5, "🪙" * 5, "👍🏽👩‍🚀🇮🇪1️⃣🏳️‍🌈", "漢字é♥♔▸-=", "1234567890"):
        print(row + "|")


def menu():
    """Leaves its hidden cursor in the bottom row."""

    def choose(window):
        curses.curs_set(0)
        for presses in range(100):
            window.addstr(0, 0, f"pressed {presses}")
            window.addstr(curses.LINES - 1, 0, "footer")
            window.getch()

    curses.wrapper(choose)


def mouse():
    def watch(window):
        curses.mousemask(curses.ALL_MOUSE_EVENTS)
        curses.mouseinterval(0)
        curses.init_pair(1, curses.COLOR_YELLOW, curses.COLOR_BLUE)
        window.bkgd(" ", curses.color_pair(1))
        window.addstr(3, 10, "target")
        window.attron(curses.A_REVERSE)
        while (key := window.getch()) != ord("q"):
            if key != curses.KEY_MOUSE:
                window.addstr(6, 0, "junk")
            # A press and a release that arrive together come as one click.
            elif (event := curses.getmouse())[4] & (
                curses.BUTTON1_PRESSED | curses.BUTTON1_CLICKED
            ):
                window.addstr(5, 0, f"clicked row {event[2]}")

    print("before curses")
    curses.wrapper(watch)
    print("after curses")


def saved():
    input("score: \x1b[32m\x1b7\x1b[m\n\n\x1b[41mready? ")
    print("\x1b842\x1b[m\x1b[J")


def arrows():
    """A menu that is redrawn in place, as those of simple-term-menu and inquirer are."""
    items, selected = 22, 0
    tty.setcbreak(0)
    print("\x1b[?25l", end="")
    while True:
        for item in range(items):
            print(">" if item == selected else " ", f"item {item}")
        selected = (selected + (1 if os.read(0, 3) == b"\x1b[B" else -1)) % items
        print(f"\x1b[{items}A", end="")


def addresses():
    print(f"See http://127.0.0.1:{input('Port: ')}/healthz.")
    print("javascript://%0Aalert(1) file:///notes.txt ftp://127.0.0.1/notes.txt")


def quiz():
    getpass("Password: ")
    os.system("clear")
    print("Welcome, 漢字. \x1b[8manswer\x1b[m", "long " * 20 + "end")


while trick := input("trick > "):
    globals()[trick]()
