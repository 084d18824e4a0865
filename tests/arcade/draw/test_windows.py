"""What stays in sight through a whole game, in each window that the page is held to."""

from random import Random

import pytest

from app import new_match
from app.arcade.console.console import Console
from app.arcade.console.display import Display
from app.arcade.draw.ansi import placed
from app.arcade.draw.page import compose
from app.arcade.matches.saved_games import SavedGames
from app.arcade.matches.saved_match import SavedMatch
from app.arcade.matches.store_client import LocalStore
from app.arcade.screens.arcade import Arcade
from app.arcade.screens.play.screen import PlayScreen
from app.engine.picture import Note
from app.games.catalogue import CATALOGUE

pytestmark = pytest.mark.slow

# Columns, rows, a character's aspect and a row's pixels, as static/arcade/size.js picks them.
WINDOWS = {
    "1440 by 900": (100, 30, 1.89, 27),
    "360 by 640": (40, 22, 2.81, 25),
    "360 by 560": (40, 26, 2.02, 18),
    "740 by 360": (80, 15, 2.28, 21),
}
MOST_MOVES = 40


def seen(page, screen):
    """The words that no shapes cover, and the main board's place and size."""
    lines = compose(page, screen).top
    rows = [[*"".join(span.text for span in line).replace("\ufe0e", "")] for line in lines]
    boards = []
    for row, column, span in placed(lines):
        if drawing := span.drawing:
            if drawing.kind == "board":
                boards.append((row, column, drawing.columns, drawing.rows))
            for covered in rows[row : row + drawing.rows]:
                covered[column : column + drawing.columns] = " " * drawing.columns
    return " ".join(" ".join(map("".join, rows)).split()), boards[0]


@pytest.mark.parametrize("window", WINDOWS)
@pytest.mark.parametrize("name", [entry.name for entry in CATALOGUE])
def test_the_board_stays_put_with_the_guide_or_both_last_moves(name, window, monkeypatch, tmp_path):
    monkeypatch.setenv("PARLOUR_DATA", str(tmp_path))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    console = Console(display := Display())
    display.plain, display.is_on_page = False, True
    display.columns, display.rows, display.aspect, display.row_pixels = WINDOWS[window]
    display.page_draws_buttons, display.is_touch = True, window != "1440 by 900"
    match, chance = new_match(name, 1, clock="10"), Random(1)
    arcade, saved = Arcade(console, SavedGames(LocalStore())), SavedMatch(LocalStore(), match)
    screen, places = PlayScreen(arcade, arcade.play(saved), saved), set()
    while not match.outcome and len(match.steps) < MOST_MOVES:
        if match.turn == 0:
            page = screen.page()
            wanted = [note.text for note in page.body.news] + [*page.body.guides[-1:]]
            with_friend = page._replace(notices=[Note("Bob is here.")])
            for variant in (page, page._replace(commands=()), with_friend):
                words, place = seen(variant, display.viewport)
                assert [text for text in wanted if text not in words] == [], words
                places.add((match.preparing, place))
        match.play(chance.choice(match.legal_moves()))
    assert len(places) == len(dict(places)) > 0
