"""The arcade and its store in one process, which makes far more visits than a server would."""

import io
import json
import sys
from contextlib import redirect_stdout, suppress

from app.arcade.console.console import Console, Quit
from app.arcade.console.display import CLEAR, Display
from app.arcade.matches.saved_games import SavedGames
from app.arcade.matches.store_client import HostedStore
from app.arcade.screens import loop
from app.arcade.screens.arcade import Arcade
from app.engine.record import FaultyGame
from app.server.visits.store_calls import StoreCalls
from app.store.subscriptions import Subscriber

from .terminals import ESCAPE_CODES


class Host:
    def __init__(self, folder):
        self._store = StoreCalls({"PARLOUR_DATA": str(folder)})
        self._folder, self._visits = str(folder), 0

    def visit(self, welcome, columns, answers):
        """Returns the bookmarks that it left, and keeps its `screens`. Raises on any fault."""
        self.welcome, self._bookmarks = {"page": True, "folder": self._folder, **welcome}, []
        self._visits += 1
        self._caller = Subscriber(f"player {self._visits // 200}", lambda: None)
        sys.stdin = io.StringIO("".join(f"{answer}\n" for answer in answers))
        output = io.TextIOWrapper(io.BytesIO(), "utf-8", errors="replace")
        with redirect_stdout(output), suppress(EOFError, Quit):
            console = Console(Display(), self)
            console.display.plain, console.display.columns = False, columns
            console.say = lambda *words: self._say(console, *words)
            arcade = Arcade(console, SavedGames(HostedStore(self.ask)))
            loop.run(arcade, loop.first_route(console))
        self._store.leave(self._caller)
        output.seek(0)
        self.screens = [ESCAPE_CODES.sub("", text) for text in output.read().split(CLEAR)]
        return self._bookmarks

    def _say(self, console, *words):
        if isinstance(error := sys.exception(), FaultyGame):
            raise error.__cause__
        Console.say(console, *words)

    def events(self):
        return []

    def tell(self, kind, /, **fields):
        if kind == "bookmark":
            self._bookmarks.append(json.loads(json.dumps(fields["bookmark"])))

    def ask(self, kind, /, **fields):
        if kind != "call":
            return {}
        reply = self._store.answer(self._caller, str(self._visits), json.loads(json.dumps(fields)))
        assert "unavailable" not in reply, reply
        return json.loads(json.dumps(reply))
