"""What two friends are shown and told on an upright phone, where rows are few."""

import json

from app.arcade.console.console import Console
from app.arcade.console.display import Display
from app.arcade.draw.ansi import placed
from app.arcade.draw.speech import speech
from app.arcade.screens.arcade import Arcade
from app.arcade.screens.play.screen import PlayScreen
from tests.arcade.draw.test_controls import lines_of, text_of


def test_your_fleet_is_in_sight_and_only_a_listener_hears_that_your_friend_is_here(online):
    ann, bob = online.invite("battleship"), online.join()
    for seat, tab in [(0, ann), (1, bob)] * 2:
        tab.saved.refresh()
        match = tab.saved.match
        tab.saved.play(seat, match.read(seat, "random" if match.preparing else "5"))
    ann.saved.refresh()
    console = Console(display := Display())
    display.plain, display.is_on_page, display.page_draws_buttons = False, True, True
    display.columns, display.rows, display.aspect, display.row_pixels = 40, 26, 2.02, 18
    arcade = Arcade(console, ann.saved_games)
    screen = PlayScreen(arcade, arcade.play(ann.saved), ann.saved)

    page = screen.page()
    spans = placed(lines_of(page, display.viewport))
    assert [span.drawing.kind for *_, span in spans if span.drawing].count("board") == 2
    assert "Player 2 is here." in json.loads(speech(page, [], [], "shot"))["closing"]

    ann.saved.present = [True, False]
    assert "Player 2 has gone, and can come back." in text_of(screen.page(), display.viewport)
