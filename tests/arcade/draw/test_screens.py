"""Every screen of every game fits, with its prompt."""

from random import Random

import pytest

from app import new_match
from app.arcade.console.dialogue import Console
from app.arcade.console.display import Display
from app.arcade.draw.page import compose
from app.arcade.draw.spans import length
from app.arcade.matches.saved_match import SavedMatch
from app.arcade.matches.store_client import LocalSaves
from app.arcade.screens.play import Play
from app.arcade.screens.sitting import Sitting
from app.games import find_game
from app.games.catalogue import CATALOGUE
from tests.games.test_contract import variants

LONG_NAMES = "Wilhelmina Smith,李小龙李小龙李小"


class Enough(Exception):
    pass


class Measurer(Console):
    """Plays at random, with a refusal or a hint between moves, and measures each page."""

    def __init__(self, columns, rows, match):
        super().__init__(Display())
        self.display.plain, self.display.columns, self.display.rows = False, columns, rows
        self.match, self.chance, self.pages = match, Random(1), 0

    def show(self, page):
        notices = [*page.notices, *filter(None, [self._notice])]
        lines = [
            line for part in compose(page._replace(notices=notices), self.screen) for line in part
        ]
        picture = "\n".join("".join(span.text for span in line) for line in lines)
        assert len(lines) < self.screen.rows, picture
        assert max(map(length, lines)) <= self.screen.columns, picture
        assert len(page.prompt) + 8 < self.screen.columns
        self.pages += 1

    def _wait(self, prompt, watch):
        return self.answer(prompt), False

    def answer(self, prompt):
        match = self.table.match
        if match.outcome:
            raise Enough
        if "ready" in prompt:
            return ""
        if len(match.steps) > 220:
            return "resign"
        move = self.chance.choice(match.legal_moves())
        junk = ["WWWWWWWWWWWWWWWWWWWW", "9 WWWWWWWWWWWWWWWWWWWW", move[:2], "", "18-22"]
        hint = ["hint"] * match.game.has_secrets
        return self.chance.choice([*junk, *hint, "back", "back", move, move, move])


@pytest.mark.parametrize(("columns", "rows"), [(80, 24), (80, 20), (40, 24), (40, 21)])
@pytest.mark.parametrize("name", [entry.name for entry in CATALOGUE])
def test_screens_fit(name, columns, rows, tmp_path, monkeypatch):
    monkeypatch.setenv("PARLOUR_DATA", str(tmp_path))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    people = {"players": 2, "names": LONG_NAMES} if find_game(name).seats == 2 else {}
    for options in variants(name):
        match = new_match(name, 1, clock="600+9", **people, **options)
        console = Measurer(columns, rows, match)
        console.table = SavedMatch(LocalSaves(), match)
        with pytest.raises(Enough):
            Play(Sitting(console, console.table)).run()
        assert console.pages > len(console.table.match.steps) > 0
