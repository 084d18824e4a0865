"""Imported by the host's warm parent, so that every visitor shares what it loads and builds.

Importing is not enough. Python rewrites a function's code as it learns what the function does,
and each rewritten page would become a visitor's own. So the parent plays each game first.
"""

import io
import json
from contextlib import redirect_stdout, suppress
from importlib import import_module
from typing import Any

from .. import channel
from ..games import MissingLibrary, new_match
from ..games.catalogue import CATALOGUE
from ..store.shapes import Draft, Saved
from .arcade import Arcade
from .arguments import read_arguments
from .console import Console, Quit
from .screen import Screen

ROUNDS = 6
MOVES = 14


class _Nowhere:
    """A store that agrees to everything and keeps nothing."""

    def call(self, name: str, /, **arguments: Any) -> Any:
        channel.Reader().feed(channel.encode("call", name=name, arguments=arguments))
        if name != "save":
            return []
        draft: Draft = arguments["draft"]
        json.loads(draft["document"])
        return Saved(
            id=draft["id"],
            revision=draft["revision"],
            writer=draft["writer"],
            code=None,
            role=0,
            present=[True],
            now=0.0,
            document="",
        )


class _Understudy(Console):
    """Draws every page, and answers from a script."""

    def __init__(self, columns: int, answers: list[str]) -> None:
        super().__init__(Screen(), fast=True)
        self.screen.plain, self.screen.is_on_page, self.screen.columns = False, True, columns
        self.saves = _Nowhere()
        self._answers = answers

    def read_line(self, prompt: str, watch: object) -> str:
        if not self._answers:
            raise Quit
        return self._answers.pop(0)


def _script(name: str, seed: int) -> list[str]:
    """From the menu, through the set-up with its defaults, to some way into the game."""
    match = new_match(name, seed)
    game, level = match.game, match.options.get("level", "easy")
    answers = [name, *[""] * len(game.stories)]
    answers += [option.choices[0] for option in game.options if option.place == "question"]
    answers += ["", "junk", *game.shortcuts(match.view(0))]
    for _ in range(MOVES):
        if not match.outcome:
            answers += [match.suggest("easy")] if match.turn == 0 else []
            match.play(match.suggest("easy" if match.turn == 0 else level))
    return [*answers, "undo", "help"]


def rehearse() -> None:
    for module in ("main", "host", "replay", "waiting"):
        import_module(f".{module}", __package__)
    for seed in range(ROUNDS):
        read_arguments([])
        for entry in CATALOGUE:
            with suppress(Quit, MissingLibrary), redirect_stdout(io.StringIO()):
                console = _Understudy(40 if seed % 2 else 80, _script(entry.name, seed))
                arcade = Arcade(console, seed)
                arcade.run(arcade.follow_welcome)


rehearse()
