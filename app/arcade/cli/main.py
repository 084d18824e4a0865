"""Starts the arcade, and ends it politely whatever happens."""

import io
import os
import signal
import sys
from contextlib import suppress

from ... import channel
from ...engine.record import FaultyGame
from ...engine.text import printable
from ...store.errors import StoreError
from ..console.console import Console, Parked, Quit
from ..console.display import Display
from ..matches.saved_games import SavedGames
from ..matches.store_client import HostedStore, LocalStore
from ..screens import loop, routes
from ..screens.arcade import Arcade
from .arguments import FILE_COMMANDS, Arguments, read_arguments, usage


def main(words: list[str] | None = None) -> int:
    """Runs the arcade with these arguments, or the command line's. Returns the exit status."""
    if sys.stdin is None:
        sys.stdin = io.StringIO()
    if isinstance(getattr(sys.stdout, "buffer", None), io.RawIOBase):
        # Under PYTHONUNBUFFERED, which Heroku sets, a write that a signal cuts short loses its end.
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(sys.stdout.buffer), sys.stdout.encoding)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        return _run(sys.argv[1:] if words is None else words)
    except (Quit, EOFError, KeyboardInterrupt):
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # People press it twice.
        with suppress(OSError):
            print("\nThanks for playing.", flush=True)
        return 0
    except Parked:
        return 0
    except BrokenPipeError:
        # Without this, Python reports the same broken pipe as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        print(
            f"\nParlour stopped on a fault of its own ({type(error).__name__}). Saved games "
            "are safe. For the details, run it with python -X dev.",
            file=sys.stderr,
        )
        return 1


def _run(words: list[str]) -> int:
    try:
        arguments = read_arguments(words)
        if "help" in arguments.switches:
            print(usage(arguments.command), end="")
            return 0
        arcade = _arcade(arguments)
        start = _first_route(arcade, arguments)
    except (ValueError, StoreError) as error:
        if isinstance(error, FaultyGame) and sys.flags.dev_mode:
            raise
        print(printable(str(error)), file=sys.stderr)
        return 2
    if start:
        loop.run(arcade, start)
    return 0


def _arcade(arguments: Arguments) -> Arcade:
    host = None
    if channel.VARIABLE in os.environ:
        from ..console.host_link import connect

        host = connect()
    display = Display(plain="plain" in arguments.switches)
    console = Console(display, host, fast="fast" in arguments.switches)
    store = HostedStore(host.ask) if host else LocalStore()
    return Arcade(console, SavedGames(store), arguments.seed)


def _first_route(arcade: Arcade, arguments: Arguments) -> routes.Route | None:
    """The screen that the command line asks for, or None if the command has been done already."""
    command = arguments.command
    if command in FILE_COMMANDS:
        from .file_commands import open_file

        return open_file(arcade, arguments)
    if command == "join":
        return arcade.play(arcade.saved_games.join(arguments.operand))
    if command:
        return routes.SetUp(command, arguments.options, "defaults" in arguments.switches)
    return loop.first_route(arcade.console)
