"""Every screen that the arcade paints fits, with its prompt, from the menu to the result."""

import io
import re
import sys
from random import Random

import pytest

from app import new_match
from app.arcade.console.console import Console, Quit
from app.arcade.console.display import CLEAR, Display
from app.arcade.contract.trials import variants
from app.arcade.matches.saved_games import SavedGames
from app.arcade.matches.saved_match import SavedMatch
from app.arcade.matches.store_client import LocalStore
from app.arcade.screens import loop, routes
from app.arcade.screens.arcade import Arcade
from app.engine.text import width
from app.games import find_game
from app.games.catalogue import CATALOGUE

LONG_NAMES = "Wilhelmina Smith,李小龙李小龙李小"
# A clock that ticks is repainted between ESC 7 and ESC 8, and is no part of the prompt's line.
ESCAPES = re.compile(r"\x1b(7.*?\x1b8|\].*?\x07|\[[\d;?]*[A-Za-z])")
ANSWERS = 45
# Columns and rows, and on the page a character's aspect.
SCREENS = [(80, 24, 0), (80, 20, 0), (40, 21, 0), (140, 45, 0), (80, 15, 2.1), (40, 22, 2.7)]


class Reader(io.StringIO):
    """Stands at the keyboard, and keeps all that was painted before it gives an answer."""

    def __init__(self, capsys, answers):
        super().__init__()
        self.capsys, self.answers, self.screens = capsys, iter(answers(self)), []

    def readline(self):
        painted = self.capsys.readouterr().out.split(CLEAR)[1:]
        self.screens += [ESCAPES.sub("", screen) for screen in painted]
        return f"{next(self.answers, 'quit')}\n"

    @property
    def prompt(self):
        return self.screens[-1].rpartition("\n")[2]


@pytest.fixture(params=SCREENS, ids=str)
def visit(request, capsys, monkeypatch, tmp_path):
    """Runs the arcade from an opening, with these answers. Gives the screens that it painted."""
    columns, rows, aspect = request.param
    monkeypatch.setenv("PARLOUR_DATA", str(tmp_path))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(Display, "measure", lambda self: (columns, rows))

    def run(opening, answers):
        reader = Reader(capsys, answers)
        monkeypatch.setattr(sys, "stdin", reader)
        console = Console(Display(), fast=True)
        display = console.display
        display.plain, display.is_on_page, display.aspect = False, bool(aspect), aspect or 2
        display.page_draws_buttons = display.is_touch = bool(aspect)
        arcade = Arcade(console, SavedGames(LocalStore()), seed=1)
        with pytest.raises(Quit):
            loop.run(arcade, opening(arcade))
        for screen in reader.screens:
            lines = screen.split("\n")
            assert len(lines) <= rows, screen
            assert max(map(width, lines)) <= columns, screen
            assert width(lines[-1]) + 4 < columns, screen
            assert "a fault" not in screen
        return reader.screens

    return run


def play_at_random(table, reader):
    """With refusals, half moves and hints between the moves."""
    chance = Random(1)
    for _ in range(ANSWERS):
        if (match := table.match).outcome:
            return
        move = chance.choice(match.legal_moves())
        junk = ["W" * 20, f"9 {'W' * 20}", move[:2], "", "hint" * match.game.has_secrets]
        yield "" if "ready" in reader.prompt else chance.choice([*junk, *["back", move, move] * 3])
    yield from ["", "resign"]


@pytest.mark.parametrize("name", [entry.name for entry in CATALOGUE])
@pytest.mark.slow
def test_a_game_fits(visit, name):
    people = {"players": 2, "names": LONG_NAMES} if find_game(name).seats == 2 else {}
    *_, options = variants(name)
    table = SavedMatch(LocalStore(), new_match(name, 1, clock="600+9", **people, **options))
    screens = visit(lambda arcade: arcade.play(table), lambda reader: play_at_random(table, reader))
    assert len(screens) > len(table.match.steps) > 3
    assert "rematch" in screens[-1]


def test_the_menu_and_every_set_up_fit(visit):
    def answers(reader):
        for entry in CATALOGUE:
            game = find_game(entry.name)
            yield from [entry.name, *[""] * len(game.stories)]
            yield from (option.choices[0] for option in game.options if option.place == "question")
            yield from ["W" * 30, "help", "", "", "", "", "rules", "menu"]
            yield from [entry.name, "menu"]
        yield from ["W" * 30, "help", "menu", "scores", "menu", "games", "menu"]

    for entry in CATALOGUE[:4]:
        match = new_match(entry.name, 1)
        SavedMatch(LocalStore(), match).play(0, match.legal_moves()[:1])
    screens = visit(lambda arcade: routes.Menu(), answers)
    assert "Continue" in screens[-1]
    assert sum("Enter to play" in screen for screen in screens) >= len(CATALOGUE)
