"""The contract suite, on every game in the catalogue. A new game is tested by being listed."""

from random import Random

import pytest

from app import IllegalMove, new_match
from app.arcade.contract import CHECKS
from app.arcade.contract.trials import random_game, variants
from app.games.catalogue import CATALOGUE


@pytest.fixture(params=[entry.name for entry in CATALOGUE])
def name(request):
    return request.param


SLOW_CHECKS = {
    "a_suggestion_is_legal_repeats_and_changes_nothing",
    "boards_fit_a_terminal_and_a_phone",
}


def case_for(check):
    marks = [pytest.mark.slow] if check.__name__ in SLOW_CHECKS else []
    return pytest.param(check, id=check.__name__, marks=marks)


@pytest.mark.parametrize("check", [case_for(check) for check in CHECKS])
def test_contract(name, check):
    check(name)


def test_nothing_follows_the_end_or_comes_before_the_start(name):
    *_, match = random_game(name, 0, **variants(name)[-1])
    for refused in (match.suggest, lambda: match.play(match.moves[-1])):
        with pytest.raises(IllegalMove, match="over"):
            refused()
    with pytest.raises(IllegalMove, match="nothing to undo"):
        new_match(name).undo()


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
