"""One description of controls, as text, as what the browser is told, and as speech."""

import json

import pytest

from app.arcade.draw.ansi import placed
from app.arcade.draw.controls import Button, Card, Choices, Cover, Fold, Text, Tile, Tiles
from app.arcade.draw.page import Page, compose
from app.arcade.draw.paging import Pager
from app.arcade.draw.panel import named_tally_line
from app.arcade.draw.speech import speech
from app.arcade.draw.touch import choosing_for_typing, without_typing
from app.arcade.draw.viewport import Viewport
from app.arcade.screens.parts import match_view
from app.engine.picture import Note, Tally, Thing
from tests.arcade.draw.test_scene import played

TERMINAL = Viewport()
DESKTOP = Viewport(100, 30, is_on_page=True, aspect=1.89, row_pixels=27, page_draws_buttons=True)
PHONE = DESKTOP._replace(columns=40, rows=22, aspect=2.81, row_pixels=25, is_touch=True)
SHORT_PHONE = PHONE._replace(rows=26, aspect=2.02, row_pixels=18)
SIDEWAYS = PHONE._replace(columns=80, rows=15, aspect=2.28, row_pixels=21)
WINDOWS = [DESKTOP, PHONE, SHORT_PHONE, SIDEWAYS]
COMMANDS = ["help", "rules", "undo", "hint", "moves", "resign", "draw", "flip", "menu", "quit"]
CARD = Card("You win", "by luck", ["A first.", "A second."], [Button("rematch", is_primary=True)])


def lines_of(page, viewport):
    return [line for part in compose(page, viewport) for line in part]


def text_of(page, viewport):
    return ["".join(span.text for span in line).strip() for line in lines_of(page, viewport)]


def drawn(page, viewport, kind):
    spans = placed(lines_of(page, viewport))
    return next(span.drawing for *_, span in spans if span.drawing and span.drawing.kind == kind)


def answers(buttons):
    return [button["answer"] for button in buttons]


def chess(viewport, **fields):
    scene = match_view.scene(played("chess", "e4", "e5"), 0, viewport)
    return Page("Chess", scene, "move", COMMANDS, **fields)


def form(is_open):
    size = [Button("size s", "s", "Small", is_chosen=True), Button("size b", "b", "Big")]
    fog = [Button("fog on", "on", "On"), Button("fog off", "off", "Off", is_chosen=True)]
    controls = [Choices("1", "Size", size), Choices("2", "Fog", fog, is_rare=True)]
    return Page("", [*controls, Fold("options", is_open), Text("Type 1.", drawn_text="")])


@pytest.mark.parametrize("viewport", WINDOWS)
def test_every_command_is_in_the_row_or_behind_more(viewport):
    page = chess(viewport, buttons=[Button("yes")], more_commands=["save pgn"], shows_more=True)
    row = drawn(page, viewport, "buttons").content
    assert answers(row["buttons"])[0] == "yes"
    everything = answers(row["buttons"] + row.get("more", []))
    more = [] if viewport is DESKTOP else ["more"]
    assert sorted(everything) == sorted(["yes", *more, "save pgn", *COMMANDS])


def test_a_phone_keeps_the_commonest_commands_in_sight():
    row = drawn(chess(PHONE), PHONE, "buttons").content
    assert (answers(row["buttons"]), row["more"]) == (["undo", "hint", "menu", "more"], [])


@pytest.mark.parametrize("viewport", WINDOWS)
@pytest.mark.parametrize("card", [None, CARD])
def test_buttons_and_a_card_cost_the_board_nothing(viewport, card):
    without = viewport._replace(page_draws_buttons=False)
    before = drawn(chess(without), without, "board")
    after = drawn(chess(viewport, card=card), viewport, "board")
    assert (after.columns, after.rows) == (before.columns, before.rows)


def test_a_page_from_an_earlier_release_gets_text_to_tap_and_no_buttons():
    old = PHONE._replace(page_draws_buttons=False)
    tiles = Page("", [Tiles([Tile("7", "Chess")])], "game", ["quit"], [Button("yes")])
    for page, wanted in ((tiles, {"7", "yes", "quit"}), (form(False), {"size b", "fog on"})):
        spans = [span for *_, span in placed(lines_of(page, old))]
        assert wanted <= {span.tap for span in spans}
        assert not any(span.drawing for span in spans)


def test_a_rare_option_is_folded_away_only_in_the_drawn_form():
    assert text_of(form(False), TERMINAL)[2:6] == [
        "1  Size    [s] b",
        "2  Fog      on [off]",
        "",
        "Type 1.",
    ]
    size, fold = drawn(form(False), DESKTOP, "controls").content
    assert [button["label"] for button in size["buttons"]] == ["Small", "Big"]
    assert fold["values"] == [("2", "Fog", "Off")]
    _, fog, _ = drawn(form(True), DESKTOP, "controls").content
    assert answers(fog["buttons"]) == ["fog on", "fog off"]
    assert "2 Fog on off (chosen)." in json.loads(speech(form(False), [], [], "play"))["opening"]


@pytest.mark.parametrize("viewport", WINDOWS)
def test_more_leads_through_a_long_list_and_skips_nothing(viewport):
    pager, seen = Pager(), []
    tiles = [Tile(str(n), "Chess", group="Old" if n > 7 else "New") for n in range(50)]
    while not seen or pager.first:
        shown, more = drawn(Page("", [Tiles(tiles, pager=pager)]), viewport, "controls").content
        assert answers(more["buttons"]) == ["more"]
        seen += answers(shown["tiles"])
        pager.turn()
    assert seen == [tile.answer for tile in tiles]


@pytest.mark.parametrize("viewport", [PHONE, SIDEWAYS])
def test_an_unfolded_form_with_no_room_for_its_cover_keeps_its_title(viewport):
    page = Page("Chess", [Cover("Chess", "", ""), *form(True).body])
    assert [part["kind"] for part in drawn(page, viewport, "controls").content] == [
        "choices",
        "fold",
    ]
    assert text_of(page, viewport)[0] == "PARLOUR · Chess"


def test_a_tiles_date_is_its_last_detail_in_a_terminal_and_apart_in_the_browser():
    page = Page("", [Tiles([Tile("1", "Chess", ["you won"], date="1 May 2026")])])
    assert "you won, 1 May 2026" in "".join(text_of(page, TERMINAL))
    [tile] = drawn(page, PHONE, "controls").content[0]["tiles"]
    assert (tile["details"], tile["date"]) == ("you won", "1 May 2026")


@pytest.mark.parametrize("clock", ["off", "5"])
@pytest.mark.parametrize("game", ["fleet-command", "twenty-bullets"])
def test_a_solo_game_keeps_its_counts_and_its_board_under_a_long_message(game, clock):
    scene = match_view.scene(played(game, "B2", clock=clock), 0, PHONE)
    quiet = Page("", scene, "row", COMMANDS)
    page = quiet._replace(notices=[Note("A message that is long enough to need a second line.")])
    text = " ".join(text_of(page, PHONE))
    assert all(note.text in text for note in scene.picture.status)
    assert ("Time left: 5:00" in text) == (clock == "5")
    assert drawn(page, PHONE, "board").rows == drawn(quiet, PHONE, "board").rows


def test_a_listener_on_a_phone_is_sent_to_the_text_field_and_to_no_missing_button():
    page = Page("Chess", match_view.scene(played("chess"), 0, PHONE), "move", COMMANDS)
    said = " ".join(json.loads(speech(page, [], [], "move", is_touch=True))["closing"])
    assert "text field" in said
    assert "Choose board" not in said


def test_a_long_name_leaves_its_fleet_all_the_room_that_it_can():
    fleet = Tally(0, "ships left", [Thing("ship", length=5)])
    label = named_tally_line(fleet, "Maximilianus", 12, 27, PHONE)[0]
    assert label.text == "Maximilianus: "


def test_a_card_is_words_in_a_terminal_and_to_a_listener():
    page = chess(TERMINAL, card=CARD)
    assert "You win by luck. A first. A second.  [rematch]" in text_of(page, TERMINAL)
    assert "You win by luck." in json.loads(speech(page, [], [], "move"))["closing"]


@pytest.mark.parametrize(
    ("typed", "tapped"),
    [
        ("Type yes or no.", "Choose yes or no."),
        ("You must pass. Type pass.", "You must pass. Choose pass."),
        ("You are watching: type join.", "You are watching: choose join."),
        ("'type' is no type of move.", "'type' is no type of move."),
    ],
)
def test_a_refusal_on_a_touch_screen_says_what_to_choose(typed, tapped):
    assert choosing_for_typing(typed) == tapped


def test_rules_on_a_touch_screen_lose_only_their_sentences_about_typing():
    assert without_typing("Aim. Type B3. Win.\n\nPress Enter.\n\nEnd.") == "Aim. Win.\n\nEnd."
