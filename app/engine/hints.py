"""A hint: a good move, the reason for it, and the line of moves that shows the reason."""

from typing import NamedTuple

from .judgement import Judgement
from .lines import forced_winner, proof
from .match import Match
from .open_game import OpenGame
from .own_judge import OwnJudge
from .reasons import merit
from .text import VERY_LIKELY, spell_odds


class Hint(NamedTuple):
    """A move to try. `reason` is a sentence, or empty where the game cannot judge its moves."""

    move: str
    reason: str
    line: tuple[str, ...]
    """The moves that show the reason, from `move` on."""


def hint_for(match: Match, seat: int, move: str, judged: Judgement | None = None) -> Hint:
    """Explains the computer's `move`, or gives a better one if the position can be solved.

    `judged` is an outside judge's word on the move. Without it the game's own search is asked.
    """
    game, view = match.game, match.view(seat)
    if len(game.legal_moves(view)) == 1:
        return Hint(move, "It is the only move.", (move,))
    judged = judged or OwnJudge(game).judge_hint(view, move)
    if judged is None:
        return Hint(move, "", (move,))
    if judged.are_odds:
        return Hint(move, _odds_in_words(judged, move), (move,))
    if not isinstance(game, OpenGame):
        return Hint(move, "It looks best.", (move,))
    if _is_surely_worse(judged, move):
        move = judged.best
    line = proof(game, view, move, judged)
    words = merit(game, line, match.states[:-1]) or "looks best"
    # A solved loss has words of its own.
    if forced_winner(game, line) == 1 - seat and not line.is_exact:
        words += f", but the other side can force a {game.winning_word}"
    return Hint(move, f"It {words}.", line.moves)


def _is_surely_worse(judged: Judgement, move: str) -> bool:
    return judged.is_exact and judged.scores[move] < judged.scores[judged.best]


def _odds_in_words(judged: Judgement, move: str) -> str:
    odds, best = judged.chance(move), judged.chance(judged.best)
    if odds > VERY_LIKELY:
        return "It is very likely to hit."
    if are_alike(best, min(judged.scores.values())):
        return f"It is only a guess: every cell has odds of {spell_odds(odds)}."
    if are_alike(best, odds):
        return f"It has the best odds, about {odds:.0%}."
    return (
        f"Its odds are {spell_odds(odds)}, against {spell_odds(best)} at best,"
        " and it narrows the search."
    )


def are_alike(odds: float, other: float) -> bool:
    """Whether two odds are shown as the same percentage."""
    return spell_odds(odds) == spell_odds(other)
