"""What every game in the catalogue must do. A new game is tested by being listed."""

import json
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app import IllegalMove, load_match, new_match
from app.engine.picture import Look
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


@pytest.mark.parametrize("secretive", [name for name in NAMES if find_game(name).has_secrets])
def test_views_and_suggestions_do_not_depend_on_what_is_hidden(secretive):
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
            grids = match.game.picture(match.view(match.turn), Look(match.turn)).grids
            cells = [cell for grid in grids for row in grid.rows for cell in row]
            assert all(len({len(row) for row in grid.rows}) == 1 for grid in grids)
            assert all(cell.text.isascii() and 1 <= len(cell.text) <= 2 for cell in cells)
            assert any(cell.tap for cell in cells)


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
