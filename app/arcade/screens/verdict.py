"""How a game ended, in words."""

from ...engine.game import Outcome
from ...engine.match import ON_TIME, RESIGNATION, Match
from ...engine.text import listed
from ..matches import seating


def verdict(match: Match, outcome: Outcome, congratulates: bool = False) -> str:
    """Who won and why, and who had help."""
    if match.is_cancelled:
        return "The game was cancelled, with no result."
    words = _solo_verdict(outcome) if match.game.seats == 1 else _duel_verdict(match, outcome)
    sentences = ["Congratulations!" * congratulates, words]
    aids = match.aids if match.game.hides_something else match.aids - {"undo"}
    if seating.players(match) != "1":
        aids -= {"hint"}
        sentences.append(hints_used(match))
    if aids:
        sentences.append(f"This game was assisted by {' and '.join(sorted(aids))}.")
    sentences.append("A retry is not scored." * match.is_retry)
    return " ".join(filter(None, sentences))


def hints_used(match: Match) -> str:
    names = [seating.names(match)[seat] for seat in sorted(match.hinted)]
    return f"{listed(names, 'and')} had a hint." if names else ""


def _solo_verdict(outcome: Outcome) -> str:
    reason = {ON_TIME: "you lose on time", RESIGNATION: "you resigned"}.get(outcome.reason)
    opening = "You win" if outcome.winner == 0 else "Game over"
    score = "" if outcome.score is None else f" Your score is {outcome.score}."
    return f"{opening}: {reason or outcome.reason}.{score}"


def _duel_verdict(match: Match, outcome: Outcome) -> str:
    why = outcome.reason if outcome.reason.startswith(ON_TIME) else f"by {outcome.reason}"
    if outcome.winner is None:
        return f"It is a draw {why}."
    name = seating.names(match)[outcome.winner]
    return f"{name} {'win' if name == seating.YOU else 'wins'} {why}."
