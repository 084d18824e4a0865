"""What a match means to each of its players, for their scores and their lists of games."""

from ...engine.endings import ON_TIME
from ...engine.match import Match
from ...store.models import Result
from .first_tries import first_try_division, is_first_try
from .opponent import is_set_up, rank_played
from .seating import caption, names, players, seat_of


def results(match: Match) -> list[Result]:
    """Each player's result. Games at one keyboard, cancelled games and retries have none."""
    outcome, online = match.outcome, players(match) == "online"
    if outcome is None or players(match) == "2" or match.is_cancelled or match.is_retry:
        return []
    roles = (0, 1) if online else (0,)
    return [
        Result(
            role=role,
            division="friend" if online else _division(match),
            result=_result(match, outcome.winner, seat_of(match, role)),
            score=None if is_first_try(match) else outcome.score,
            assisted=bool(match.aids_of(seat_of(match, role))),
            rank=0 if is_set_up(match) else rank_played(match),
        )
        for role in roles
    ]


def result_in_words(match: Match, seat: int) -> str:
    """The result as that seat would say it, such as "you won on time". Nothing while in play."""
    if (outcome := match.outcome) is None:
        return ""
    if match.is_cancelled:
        return "cancelled"
    result = _result(match, outcome.winner, seat)
    if result == "scored":
        return f"scored {outcome.score}"
    if result == "drawn":
        return result
    how = " on time" if outcome.reason == ON_TIME else ""
    if players(match) == "2" and outcome.winner is not None:
        return f"{names(match)[outcome.winner]} won{how}"
    return f"you {result}{how}"


def _division(match: Match) -> str:
    """The line of the scores for a game with no friend."""
    if is_first_try(match):
        return first_try_division(match)
    return "own position" if is_set_up(match) else caption(match)


def _result(match: Match, winner: int | None, seat: int) -> str:
    if match.game.for_score:
        return "scored"
    if winner is None and match.game.seats == 2:
        return "drawn"
    return "won" if winner == seat else "lost"
