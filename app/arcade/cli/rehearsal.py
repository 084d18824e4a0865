"""Imported by the host's warm parent, so that every visitor shares what it loads and builds.

Importing is not enough. A game also builds tables and imports modules as it is first played, and
each visitor would get a copy of those. So the parent plays a few moves of each game, once.

Other packages' code never runs here, where a thread or a crash would cost everyone the warm start.
"""

import io
import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from importlib import import_module

from ... import channel
from ...engine.match import Match
from ...engine.open_game import OpenGame
from ...games import find_game, outside_games
from ...games.catalogue import BUILT_IN, DAILY, Entry
from ...games.outside import load_entry, run_apart
from ..console.console import Console
from ..console.display import Display
from ..console.host_link import Host
from ..matches.document import read_document
from ..matches.saved_games import SavedGames
from ..matches.store_client import HostedStore
from ..screens import loop, routes
from ..screens.arcade import Arcade
from .arguments import read_arguments
from .immortal import immortalise

SEED = 1
MOVES, MOVES_WITH_SEARCH = 12, 1
ENTRY_SECONDS = 10


class _StandIn(Host):
    """Plays the server's part too, with a store that agrees to everything."""

    def __init__(self, near: socket.socket, far: socket.socket) -> None:
        self._far = far
        self._document = ""
        self.has_seen_every_move = False
        super().__init__(near.fileno())

    @property
    def match(self) -> Match:
        return read_document(self._document).match

    def tell(self, kind: str, /, **fields: object) -> None:
        super().tell(kind, **fields)
        message = channel.decode(self._far.recv(channel.MAX_LINE_BYTES))
        result: object = []
        if request := message.get("arguments", {}).get("request"):
            self._document = request["document"]
            result = {**request, "role": 0, "present": [True], "was_set_aside": False}
        elif message.get("name") == "days":
            result = {"days": [{"id": "", "result": ""}], "streak": 0}
        if message.get("name") == "open":
            self._far.sendall(channel.encode("reply", id=message["id"], not_found=True))
        elif "id" in message:
            reply = channel.encode(
                "reply", id=message["id"], page=True, buttons=True, result=result
            )
            self._far.sendall(reply)


class _Typist(io.StringIO):
    """Stands in for the keyboard, and gives one answer at each prompt."""

    def __init__(self, answers: Iterator[str]) -> None:
        super().__init__()
        self._answers = answers

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        # The prompt's timer could raise while an answer is worked out, even inside an import.
        signal.setitimer(signal.ITIMER_REAL, 0)
        return next((f"{answer}\n" for answer in self._answers), "")


def _answers(name: str, host: _StandIn) -> Iterator[str]:
    game = find_game(name)
    yield from [name, *[""] * len(game.stories)]
    yield from [option.choices[0] for option in game.options if option.place == "question"]
    yield from ["", "junk"]
    if name == DAILY.name:
        yield from ["hint", "mark A1"]
    yield from game.shortcuts(host.match.view(0))
    for _ in range(MOVES_WITH_SEARCH if isinstance(game, OpenGame) else MOVES):
        match = host.match
        if match.outcome:
            break
        yield match.suggest("easy")
        if len(host.match.moves) == len(match.moves):
            return
    host.has_seen_every_move = True


def _visit(name: str) -> None:
    near, far = socket.socketpair()
    with near, far, suppress(EOFError), redirect_stdout(io.StringIO()):
        host = _StandIn(near, far)
        sys.stdin = _Typist(_answers(name, host))
        read_arguments([])
        console = Console(Display(), host)
        console.display.plain, console.display.columns = False, 80
        arcade = Arcade(console, SavedGames(HostedStore(host.ask)), SEED)
        loop.run(arcade, routes.Menu())
    # The arcade catches a game's own exceptions, and goes back to its menu.
    if not host.has_seen_every_move:
        raise RuntimeError(f"A move was not played. To see why: python -X dev run.py {name}")


def _load_apart(target: str) -> Entry | str:
    """Loads an outside game's entry in a process of its own, and keeps only the words."""
    found = run_apart(lambda: load_entry(target), ENTRY_SECONDS)
    if found is None:
        return f"importing {target} crashed, or took over {ENTRY_SECONDS} seconds"
    return found if isinstance(found, str) else Entry(*found)


def rehearse() -> list[str]:
    """Plays a few moves of each game. Returns a line for the server's log for each that failed."""
    outside_games(_load_apart)
    for module in ("termios", ".main", "..screens.review.opening"):
        import_module(module, __package__)
    stdin = sys.stdin
    handlers = {
        number: signal.getsignal(number) for number in (signal.SIGALRM, signal.SIGIO, signal.SIGINT)
    }
    failures = []
    for entry in BUILT_IN:
        try:
            _visit(entry.name)
        except Exception as error:  # One broken game should not cost the others their warm start.
            failures.append(f"The rehearsal of {entry.name} failed: {_describe(error)}")
    sys.stdin = stdin
    for number, handler in handlers.items():
        signal.signal(number, handler)
    return failures


def _describe(error: Exception) -> str:
    import traceback  # Visitors share whatever is imported here, and they never need this.

    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{error!r} in {os.path.basename(frame.filename)}, line {frame.lineno}."


PARLOUR_WARNINGS = rehearse()
"""The warm parent looks for this name, and passes each line to the server's log."""
immortalise()
