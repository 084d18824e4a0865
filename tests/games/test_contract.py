"""What every game in the catalogue must do. A new game is tested by being listed."""

import json
import re
from itertools import product
from random import Random
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app import IllegalMove, load_match, new_match
from app.arcade.screens.help import game_topics
from app.engine.picture import Cell, Ground, Ink, Look, Note
from app.games import find_game
from app.games.catalogue import CATALOGUE

NAMES = [entry.name for entry in CATALOGUE]
LONGEST_GAME = 6000


def variants(name):
    """Every mix of the game's own choices."""
    own = [option for option in find_game(name).own_options if option.name != "players"]
    for values in product(*(option.choices for option in own)):
        yield dict(zip((option.name for option in own), values, strict=True))


def random_game(name, seed, **options):
    """Yields the match before each move, and once more at the end."""
    match, chance = new_match(name, seed, **options), Random(seed)
    while moves := match.legal_moves():
        yield match
        match.play(chance.choice(moves))
        assert len(match.steps) < LONGEST_GAME
    yield match


@pytest.fixture(params=NAMES)
def name(request):
    return request.param


def test_random_games_end_with_a_reason(name):
    for seed, options in product(range(3), variants(name)):
        *_, match = random_game(name, seed, **options)
        assert match.outcome.reason
        assert match.outcome.winner in (None, *range(match.game.seats))
        for refused in (match.suggest, lambda match=match: match.play(match.moves[-1])):
            with pytest.raises(IllegalMove, match="over"):
                refused()


def test_every_legal_move_parses_back_however_it_is_spelled(name):
    for match in random_game(name, 1):
        if len(match.steps) < 120:
            game, view, moves = match.game, match.view(match.turn), match.legal_moves()
            assert len(set(moves)) == len(moves)
            for move in moves:
                assert game.parse(view, move) == move
                assert game.parse(view, game.spell(view, move)) == move


def test_undo_restores_the_exact_state(name):
    history = []
    for match in random_game(name, 2, clock="60+2"):
        history.append((match.state, match.record(), match.legal_moves(), match.clocks))
        match.spend(137)
    for expected in reversed(history[:-1]):
        match.undo()
        assert (match.state, match.record(), match.legal_moves(), match.clocks) == expected
    with pytest.raises(IllegalMove, match="nothing to undo"):
        match.undo()


def test_a_record_replays_to_the_same_match(name):
    for options in variants(name):
        for match in random_game(name, 3, clock="60+1", **options):
            match.spend(250)
            if len(match.steps) in (0, 1, 7, 30) or match.outcome:
                again = load_match(json.loads(json.dumps(match.record())))
                assert again.record() == match.record()
                assert (again.state, again.clocks) == (match.state, match.clocks)
                assert again.outcome == match.outcome


def test_a_record_holds_what_chance_chose_and_not_only_the_seed(name):
    for options in variants(name):
        *_, match = random_game(name, 4, **options)
        assert load_match({**match.record(), "seed": 999}).state == match.state


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_suggestion_is_legal_repeats_and_changes_nothing(name, level):
    match = next(match for match in random_game(name, 5) if len(match.steps) == 2)
    before = match.record()
    move = match.suggest(level)
    assert move in match.legal_moves()
    assert match.record() == before
    assert load_match(before).suggest(level) == move


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_play_varies_from_seed_to_seed(name, level):
    def opening(seed):
        match = new_match(name, seed)
        while len(match.steps) < 4 and not match.outcome:
            match.play(match.suggest(level))
        return tuple(match.moves)

    assert len({opening(seed) for seed in range(8)}) > 2


@pytest.mark.parametrize("secretive", ["battleship", "fleet-command", "twenty-bullets"])
def test_views_and_suggestions_do_not_depend_on_what_is_hidden(secretive):
    """For games that hide all that chance chose, which one with a dealt hand does not."""

    def with_secrets_from(seed):
        match = new_match(secretive, seed)
        match.seed = 0
        while match.preparing:
            chance = Random(seed if match.turn == 1 else 0)
            match.play(chance.choice(match.legal_moves()))
        return match

    one, other = with_secrets_from(1), with_secrets_from(2)
    assert one.state != other.state
    assert (one.view(0), one.view(None)) == (other.view(0), other.view(None))
    assert one.suggest("hard") == other.suggest("hard")


def test_pictures_are_rectangles_in_ascii_with_something_to_tap(name):
    for match in random_game(name, 6):
        if len(match.steps) < 30 and not match.outcome:
            game, view = match.game, match.view(match.turn)
            picture = game.picture(view, Look(match.turn))
            cells = [cell for grid in picture.grids for row in grid.rows for cell in row]
            for grid in picture.grids:
                assert len({len(row) for row in grid.rows}) == 1, "Rows must be of one length."
            for cell in cells:
                assert isinstance(cell, Cell), "A grid takes a list of rows, each a list of cells."
                assert re.fullmatch("[ -~]{1,2}", cell.text), "Text is 1 or 2 ASCII characters."
                assert cell.ink in get_args(Ink)
                assert cell.ground in get_args(Ground)
            for note in picture.status:
                assert isinstance(note, Note)
                assert note.ink in get_args(Ink)
            assert any(cell.tap for cell in cells) or game.shortcuts(view), "Nothing can be tapped."


def test_no_move_is_a_command(name):
    explained = game_topics(find_game(name), name)["help"].texts[2:]
    commands = {"help", "?", "exit", "draw"}
    commands |= {word for line in explained for word in line.partition(":")[0].split(", ")}
    for match in random_game(name, 8):
        assert not commands & {move.lower() for move in match.legal_moves()}


JUNK = st.text(max_size=12) | st.text("abcdefghxBNKO0123456789 -,=+.٣²", max_size=9)


@settings(max_examples=300)
@given(text=JUNK, moves=st.sampled_from([0, 3, 14]))
def test_junk_is_a_move_or_a_refusal_that_changes_nothing(name, text, moves):
    match = next(m for m in random_game(name, 7) if len(m.steps) == moves or m.outcome)
    before, legal = match.record(), match.legal_moves()
    try:
        match.play(text)
    except IllegalMove as refusal:
        message = str(refusal)
    else:
        assert match.moves[len(before["moves"])] in legal
        return
    assert message.isprintable()
    assert message.endswith((".", "?"))
    assert match.record() == before
