"""How a game ended, in words."""

from ....engine.endings import DOUBLE_FORFEIT, NO_STATED_CAUSE, ON_TIME, RESIGNATION
from ....engine.game import Outcome
from ....engine.match import Match
from ....engine.text import listed
from ...matches import seating


def result_text(match: Match, congratulates: bool = False) -> str:
    """Who won and why, and who had help."""
    outcome = match.outcome
    if match.reading_fault:
        return f"The game is shown only as far as it can be read. {match.reading_fault}"
    if outcome is None:
        return "The game is unfinished."
    if match.is_cancelled:
        return "The game was cancelled, with no result."
    sentences = ["Congratulations!"] if congratulates else []
    heading, how = headline(match, outcome)
    if match.game.seats == 1:
        heading += ":"
    sentences.append(f"{heading} {how}".strip() + ".")
    if match.overruled_result:
        sentences.append(f"The file says {match.overruled_result}, but the board decides.")
    return " ".join(sentences + remarks_on_score(match, outcome) + remarks_on_help(match))


def remarks_on_help(match: Match) -> list[str]:
    """Sentences on whatever keeps a result out of the scores, or counts against it there."""
    sentences = []
    aids = set(match.aids)
    if not match.game.hides_something:
        aids.discard("undo")  # It can have uncovered nothing.
    if seating.players(match) != "1" and match.hinted:
        sentences.append(who_had_hints(match))
    if seating.players(match) != "1":
        aids.discard("hint")
    if aids:
        sentences.append(f"This game was assisted by {' and '.join(sorted(aids))}.")
    if match.is_retry:
        sentences.append("A retry is not scored.")
    return sentences


def who_had_hints(match: Match) -> str:
    names = [seating.names(match)[seat] for seat in sorted(match.hinted)]
    return f"{listed(names, 'and')} had a hint."


def headline(match: Match, outcome: Outcome) -> tuple[str, str]:
    """Who won, and the words after it that say how: "You win" and "by checkmate"."""
    if match.game.seats == 1:
        reasons = {ON_TIME: "you lose on time", RESIGNATION: "you resigned"}
        heading = "You win" if outcome.winner == 0 else "Game over"
        return heading, reasons.get(outcome.reason, outcome.reason)
    if outcome.reason == DOUBLE_FORFEIT:
        return "Both sides forfeited,", "so nobody won"
    name = None if outcome.winner is None else seating.names(match)[outcome.winner]
    if outcome.reason == NO_STATED_CAUSE:
        return f"{name} won" if name else "It is a draw", ""
    how = outcome.reason if outcome.reason.startswith(ON_TIME) else f"by {outcome.reason}"
    if name is None:
        return "It is a draw", how
    return f"{name} {'win' if name == seating.YOU else 'wins'}", how


def remarks_on_score(match: Match, outcome: Outcome) -> list[str]:
    has_score = match.game.seats == 1 and outcome.score is not None
    return [f"Your score is {outcome.score}."] if has_score else []
