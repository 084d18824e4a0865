"""Checks that games end, can be undone and stored, and that the computer can play them."""

import json
from copy import deepcopy
from itertools import product

from ...engine.game import Outcome
from ...engine.judgement import Effort
from ...engine.match import Match
from ...games import find_entry, load_match, new_match
from ..screens.play.commands import RESERVED_WORDS
from .trials import LONGEST_GAME, positions, random_game, require, variants

SEEDS = 8
MIN_OPENINGS = 3
OPENING_CHOICES = 4
"""An opening lasts until this many moves have been chosen. Forced moves do not count."""
OPENING_CHOICES_WITH_CHANCE = 30
"""With dice, the best first few choices may well be the same whatever is rolled."""
RECORD_AFTER_MOVES = (0, 1, 7, 30)
JUDGE_AFTER_MOVES = (1, 7, 13, 19)
MILLISECONDS_A_MOVE = 137


def it_introduces_itself(name: str) -> None:
    match = new_match(name, 0)
    game = match.game
    require(find_entry(name).name not in RESERVED_WORDS, "The game's name is a command.")
    for slot in ("rules", "how_to_move"):
        text = getattr(game, slot, "")
        require(text and isinstance(text, str), f"`{slot}` must be some text.")
    sides = game.sides(match.options)
    require(len(sides) == game.seats, f"`sides` must give a name for each seat, not {sides!r}.")


def random_games_end_with_a_reason(name: str) -> None:
    for seed, options in product(range(3), variants(name)):
        *_, match = random_game(name, seed, **options)
        outcome, winners = match.outcome, (None, *range(match.game.seats))
        is_sound = isinstance(outcome, Outcome) and outcome.reason and outcome.winner in winners
        require(is_sound, f"An Outcome needs a seat or None, and a reason: {outcome!r}.", match)


def undo_restores_the_exact_state(name: str) -> None:
    history = []
    for match in random_game(name, seed=2, clock="600+2"):
        history.append((deepcopy(match.state), match.record(), match.legal_moves(), match.clocks))
        match.spend(MILLISECONDS_A_MOVE)
    for expected in reversed(history[:-1]):
        match.undo()
        found = (match.state, match.record(), match.legal_moves(), match.clocks)
        require(found == expected, "A state was changed in place, or has no ==.", match)


def a_record_replays_to_the_same_match(name: str) -> None:
    def facts(match: Match) -> object:
        return match.record(), match.state, match.clocks, match.outcome

    for options in variants(name):
        for match in random_game(name, seed=3, clock="600+1", **options):
            match.spend(MILLISECONDS_A_MOVE)
            if len(match.steps) in RECORD_AFTER_MOVES or match.outcome:
                again = load_match(json.loads(json.dumps(match.record())))
                require(facts(again) == facts(match), "Its record gives another match.", match)
        reseeded = load_match({**match.record(), "seed": 999})
        require(reseeded.state == match.state, "The record must hold all that chance chose.")


def a_suggestion_is_legal_repeats_and_changes_nothing(name: str) -> None:
    for match in positions(name, seed=5, most=30):
        if len(match.steps) >= 2 and len(match.legal_moves()) > 1:
            break
    else:
        match = new_match(name, seed=5)
    for level in ("easy", "medium", "hard"):
        state, move = deepcopy(match.state), match.suggest(level)
        require(move in match.legal_moves(), f"{level} suggests the illegal {move!r}.", match)
        require(match.state == state, "`suggest` changed the state.", match)
        again = load_match(match.record()).suggest(level)
        require(again == move, "`suggest` must take all its chance from `thinking.chance`.", match)


def a_judgement_scores_what_was_asked_and_repeats(name: str) -> None:
    for match in positions(name, seed=5, most=max(JUDGE_AFTER_MOVES) + 1):
        if len(match.steps) in JUDGE_AFTER_MOVES:
            view, legal, effort = match.view(match.turn), match.legal_moves(), Effort(nodes=300)
            if judged := match.game.judge_moves(view, legal[-1:], effort):
                is_complete = {judged.best, legal[-1]} <= set(judged.scores) <= set(legal)
                require(
                    is_complete, "`judge_moves` must score its best, and each move asked.", match
                )
                again = match.game.judge_moves(view, legal[-1:], effort)
                require(again == judged, "`judge_moves` must always answer alike.", match)


def play_varies_from_seed_to_seed(name: str) -> None:
    for level in ("easy", "medium"):
        openings = set()
        for seed in range(SEEDS):
            match = new_match(name, seed)
            choices = _play_opening(match, level)
            openings.add(tuple((step.seat, step.move) for step in match.steps))
            if len(openings) >= MIN_OPENINGS:
                break
        is_too_short_to_vary = choices < OPENING_CHOICES
        varies = len(openings) >= MIN_OPENINGS
        require(varies or is_too_short_to_vary, f"{level} always opens the same way.")


def _play_opening(match: Match, level: str) -> int:
    """Lets the computer play both sides for a while. Returns how many moves it had to choose."""
    wanted = OPENING_CHOICES_WITH_CHANCE if match.game.hides_something else OPENING_CHOICES
    choices = 0
    while choices < wanted and len(match.steps) < LONGEST_GAME and not match.outcome:
        if len(match.legal_moves()) > 1:
            choices += 1
        match.commit(match.turn, [match.suggest(level)])
    return choices


CHECKS = (
    it_introduces_itself,
    random_games_end_with_a_reason,
    undo_restores_the_exact_state,
    a_record_replays_to_the_same_match,
    a_suggestion_is_legal_repeats_and_changes_nothing,
    a_judgement_scores_what_was_asked_and_repeats,
    play_varies_from_seed_to_seed,
)
