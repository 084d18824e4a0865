"""The drawn boards in Chromium: their sizes, their marks, and playing by tap and drag."""

import json
import re
from contextlib import suppress
from functools import cache
from random import Random
from textwrap import dedent

import pytest

from app import new_match
from app.arcade.draw.ansi import page_codes
from app.arcade.draw.shapes import board_drawing
from app.arcade.draw.spans import Span
from app.engine.picture import Cell, Grid, Look, Mark, Thing
from app.games import find_game
from app.games.catalogue import CATALOGUE
from tests.support import FIXTURES
from tests.support.boards import box_of, cell, place_of, taps_for

EVERY_GAME = pytest.mark.parametrize("entry", CATALOGUE, ids=lambda entry: entry.name)
MOST_MOVES = 7
# A window's width and height, and the least share of each that the main board takes.
DESKTOPS = [(1440, 900, 0, 0.6), (1920, 1080, 0, 0.6), (683, 325, 0, 0.5)]
PHONES = [(360, 640, 0.9, 0), (360, 560, 0.9, 0), (740, 360, 0, 0.7)]
MOTIONS = """() => {
    const animate = Element.prototype.animate;
    window.motions = [];
    Element.prototype.animate = function (frames, timing) {
        motions.push(`${this.classList[1]} ${frames.transform[0]}`);
        return animate.call(this, frames, timing);
    };
}"""


def for_two(name):
    return {"players": "2"} if find_game(name).seats == 2 else {}


@cache
def short_game(name):
    """The moves of the shortest of some random games, cut off if it is still long."""
    games = []
    for seed in range(10):
        match, chance = new_match(name, seed, **for_two(name)), Random(seed)
        while match.preparing:
            match.play(chance.choice(match.legal_moves()))
        for _ in range(2 if match.steps else MOST_MOVES):
            if not match.outcome:
                match.play(chance.choice(match.legal_moves()))
        games.append(match.moves)
    return min(games, key=len)


def skip_the_story(tab):
    tab.see("Any key skips").touch(tab.button(""))


def set_up_by_taps(tab, entry):
    game, wanted = find_game(entry.name), for_two(entry.name)
    tab.touch(tab.button(str(CATALOGUE.index(entry) + 1)))
    for story in game.stories:
        if story.line_by_line:
            skip_the_story(tab)
        tab.await_prompt("continue").press("")
    for option in sorted(game.options, key=lambda option: option.place != "question"):
        choice = wanted.get(option.name, option.choices[0])
        if option.place == "question":
            tab.await_prompt(option.name).press("1" if option.notes else choice)
        elif option.name in wanted:
            tab.await_prompt("play").press(f"{option.name} {choice}")
    tab.await_prompt("play").press("")


def take_the_keyboard(tab):
    if "ready" in tab.prompt:
        tab.press("")


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
@EVERY_GAME
def test_every_game_is_played_from_the_menu_to_a_result_by_taps(browse, server, entry, phone):
    tab = browse(server.url, phone).await_prompt()
    set_up_by_taps(tab, entry)
    match = new_match(entry.name, **for_two(entry.name))
    for move in short_game(entry.name):
        take_the_keyboard(tab)
        if "rematch" in tab.prompt or match.outcome:
            break  # Chance hid the ships elsewhere.
        for tap in taps_for(match, move):
            if isinstance(tap, str):
                tab.press(tap)
            else:
                tab.tap(place_of(tab, *tap), confirm=tap[0].confirm)
        match.play(move)
    take_the_keyboard(tab)
    if "rematch" not in tab.prompt:
        tab.press("resign")
    with tab.page.expect_download() as record:
        tab.press("save")
    assert json.loads(record.value.path().read_text())["moves"] == match.moves != []
    tab.press("menu").await_prompt("game")
    assert tab.page.locator(".board").count() == 0
    if phone:
        assert tab.page.evaluate("document.activeElement.tagName") == "BODY"


def begin(browse, server, name, *answers, phone=False):
    tab = browse(f"{server.url}/#game={name}", phone)
    if any(story.line_by_line for story in find_game(name).stories):
        skip_the_story(tab)
    return tab.await_prompt().answer(*answers)


@pytest.mark.parametrize("windows", [DESKTOPS, PHONES], ids=["desktop", "phone"])
@EVERY_GAME
def test_in_each_window_the_board_is_large_and_all_is_in_sight(browse, server, entry, windows):
    game, match = find_game(entry.name), new_match(entry.name)
    questions = [option.choices[0] for option in game.options if option.place == "question"]
    answers = [*[""] * len(game.stories), *questions, "", *game.shortcuts(match.view(0))]
    while match.preparing:
        match.play(match.legal_moves()[0])
    tab = begin(browse, server, entry.name, *answers, phone=windows is PHONES)
    tab.answer(match.legal_moves()[0]).page.evaluate("document.activeElement.blur()")
    grid = game.picture(match.view(0), Look()).grids[0]
    told = [rf"{name} [a-z]+ed " for name in ("You", "Computer")[: game.seats]]

    for width, height, across, down in windows:
        tab.resize(width, height)

        def faults(width=width, height=height, across=across, down=down):
            box = box_of(tab)
            squareness = box["width"] / len(grid.rows[0]) / (box["height"] / len(grid.rows))
            checks = {
                "large": box["width"] >= across * width and box["height"] >= down * height,
                "square": 0.95 < squareness < 1.05,
                "whole": tab.shows(".board"),
                "news": all(re.search(words, tab.text) for words in told),
                "prompt": tab.prompt.endswith(">") and tab.shows_prompt(),
                "status": tab.shows("#status"),
                "top": tab.shows(".xterm-rows > div"),
            }
            return [name for name, holds in checks.items() if not holds]

        with suppress(AssertionError):
            tab.wait(lambda: not faults())
        assert faults() == [], f"At {width} by {height}:\n{tab.text}"


@pytest.mark.parametrize("phone", [False, True], ids=["mouse", "finger"])
def test_a_piece_is_dragged_and_goes_home_from_where_it_cannot_stand(browse, server, phone):
    tab = begin(browse, server, "chess", "players 2", "", phone=phone)
    e2, side = cell(tab, "e2"), cell(tab, "e2")["height"]
    drag(tab, e2, {**e2, "y": e2["y"] - 3 * side}).see("can go to e3 or e4")
    assert tab.page.locator(".thing[style*=translate]").count() == 0
    drag(tab, e2, {**e2, "y": e2["y"] - 2 * side}).see("moved pawn e2 to e4")
    g8 = cell(tab, "g8")
    drag(tab, g8, {"x": g8["x"] - side, "y": g8["y"] + 2 * side}).see("moved knight g8 to f6")


def drag(tab, start, end):
    if tab.is_phone:
        return tab.finger(start, {**start, "y": (start["y"] + end["y"]) / 2}, end)
    tab.page.mouse.move(start["x"], start["y"])
    tab.page.mouse.down()
    tab.page.mouse.move(end["x"], end["y"], steps=2)
    tab.page.mouse.up()
    return tab


def test_a_ship_is_placed_by_its_two_ends_with_a_preview(browse, server):
    tab = begin(browse, server, "battleship", "")
    tab.tap(cell(tab, "12"))
    assert tab.page.locator(".preview .ship").count() == 2
    end = cell(tab, "52")
    tab.page.mouse.move(end["x"], end["y"])
    assert tab.page.get_attribute(".preview .pointed", "data-end") == "52"
    tab.tap(end).await_prompt("ship of 4")
    drag(tab, cell(tab, "77"), cell(tab, "74")).await_prompt("ship of 3")
    assert tab.page.locator(".board .ship").count() == 2


CHOSEN_CELL = b'["chosen",[77]'


def test_a_drag_may_end_while_the_next_board_is_half_way_here(browse, server):
    tab, held, sockets = browse("about:blank"), [], []

    def relay(socket):
        def pass_on(message):
            if not held and isinstance(message, bytes) and CHOSEN_CELL in message:
                cut = message.index(CHOSEN_CELL)
                socket.send(message[:cut])
                held.append(message[cut:])
            else:
                (held.append if held and sockets else socket.send)(message)

        sockets.append(socket)
        socket.connect_to_server().on_message(pass_on)

    tab.page.route_web_socket("**/ws*", relay)
    tab.page.goto(f"{server.url}/#game=battleship")
    tab.await_prompt().answer("")
    start, end = cell(tab, "77"), cell(tab, "73")
    tab.page.mouse.move(start["x"], start["y"])
    tab.page.mouse.down()
    tab.page.mouse.move(end["x"], end["y"], steps=2)
    tab.wait(lambda: not tab.text.strip() and held, "half a screen")
    tab.page.mouse.up()
    socket = sockets.pop()
    socket.send(b"".join(part for part in held if isinstance(part, bytes)))
    tab.await_prompt("ship of 4")


def test_marks_lie_under_the_pieces_which_come_from_the_sprite(browse, server):
    tab = begin(browse, server, "chess", "players 2", "", "e4", "f5", "Qh5", "hint")
    assert tab.page.locator(".mark.last, .mark.check, .mark.hint").count() == 3
    tab.answer("g7")
    assert tab.page.locator(".mark.chosen, .mark.possible").count() == 2
    assert tab.page.locator(".board > g:has(.thing) ~ .mark").count() == 0
    tab.wait(lambda: tab.page.locator("defs > g#wk path").count())
    assert box_of(tab, ".thing.king")["height"] > cell(tab, "g7")["height"] / 2


def test_a_move_slides_unless_motion_is_unwanted(browse, server):
    tab = begin(browse, server, "chess", "players 2", "")
    tab.page.evaluate(MOTIONS)
    tab.answer("Nf3").page.emulate_media(reduced_motion="reduce")
    tab.answer("e5")
    assert tab.page.evaluate("motions") == ["knight translate(100px, 200px)"]


def test_a_flipped_board_stays_so_after_a_reload_and_after_parking(browse, serve):
    server = serve(PARLOUR_IDLE_SECONDS=1.5)
    tab = begin(browse, server, "chess", "players 2", "")
    foot = cell(tab, "e2")["y"]
    tab.press("flip").wait(lambda: cell(tab, "e2")["y"] < foot)
    tab.page.reload()
    tab.see_status("Connected").wait(lambda: not server.programs())
    tab.tap(cell(tab, "e2")).see("can go to e3 or e4")
    assert cell(tab, "e2")["y"] < cell(tab, "e4")["y"] < foot


def test_an_outside_game_of_bare_text_is_drawn_and_tapped(browse, serve, tmp_path):
    source = (FIXTURES / "release-2668dbe/nim.py.txt").read_text()
    (tmp_path / "sticks.py").write_text(
        source.replace("from ..", "from parlour.")
        + "from parlour.games.catalogue import Entry\n"
        + "ENTRY = Entry('nim', 'Nim', 'Take the last stick', 'sticks')"
    )
    (metadata := tmp_path / "sticks-1.0.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: sticks\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text("[parlour.games]\nnim = sticks:ENTRY\n")
    tab = browse(f"{serve(PYTHONPATH=tmp_path).url}/#game=nim", phone=True).await_prompt()
    tab.answer("players 2", "")
    box = box_of(tab)
    assert box["width"] == pytest.approx(10 * box["height"], rel=0.05)
    assert box["width"] >= 0.9 * 360
    tab.tap(cell(tab, "3")).see("Sticks left: 7")
    assert tab.page.locator(".board .thing path").count() == 7


@pytest.mark.parametrize("says_hello", [False, True])
def test_only_a_program_that_said_hello_may_draw_and_its_text_stays_text(
    browse, serve, tmp_path, says_hello
):
    markup = '"><script>alert(1)</script>'
    cells = [Cell(markup, markup, markup, markup, thing=Thing(markup, markup)), Cell("|")]
    grid = Grid([cells], [markup, "b"], marks=[Mark(markup, ["b"])])
    codes = page_codes([[Span("", drawing=board_drawing(grid, 20, 5))]])
    hello = """
        channel = socket.socket(fileno=int(os.environ["TERMINAL_CHANNEL_FD"]))
        channel.sendall(b'{"type": "hello", "id": 1}\\n')
        channel.recv(9999)
    """
    program = tmp_path / "run.py"
    program.write_text(
        f"import os, socket\n{dedent(hello) * says_hello}\ninput({codes!r} + 'x > ')"
    )
    tab = browse(serve(PARLOUR_PROGRAM=program).url).await_prompt("x")
    assert tab.page.locator(".board").count() == says_hello
    assert tab.page.locator(".board text", has_text=markup).count() == 2 * says_hello
    assert tab.page.locator("#terminal script, #terminal [class*=script]").count() == 0
