"""Who sits where, and how the screen speaks of them."""

from ...engine.game import Outcome
from ...engine.match import ON_TIME, RESIGNATION, Match
from ...store.shapes import Result

COMPUTER = "Computer"
YOU = "You"


def players(match: Match) -> str:
    """1, 2 or online."""
    return match.options.get("players", "1")


def swap(match: Match, number: int) -> int:
    """The seat of a role, or the role in a seat. Role 0 is whoever set the game up."""
    return number ^ (match.options.get("first") == "other")


def is_computer(match: Match, seat: int) -> bool:
    return players(match) == "1" and swap(match, seat) == 1


def given_names(match: Match) -> list[str]:
    """By role."""
    return [*match.options.get("names", "").split(","), ""][:2]


def names(match: Match, lone_player: str = YOU) -> tuple[str, ...]:
    """By seat."""
    first, second = given_names(match)
    if players(match) == "1":
        by_role = (first or lone_player, COMPUTER)
    else:
        by_role = (first or "Player 1", second or "Player 2")
    return tuple(by_role[swap(match, seat)] for seat in range(match.game.seats))


def caption(match: Match) -> str:
    if match.game.seats == 1:
        return match.game.division(match.options)
    return match.options["level"] if players(match) == "1" else " v ".join(names(match))


def verdict(match: Match, outcome: Outcome, congratulates: bool = False) -> str:
    """Who won and why, and whether they had help."""
    words = _solo_verdict(outcome) if match.game.seats == 1 else _duel_verdict(match, outcome)
    if congratulates:
        words = f"Congratulations! {words}"
    aids = match.aids if match.game.has_secrets else match.aids - {"undo"}
    return f"{words} This game was assisted by {' and '.join(sorted(aids))}." if aids else words


def _solo_verdict(outcome: Outcome) -> str:
    reason = {ON_TIME: "you lose on time", RESIGNATION: "you resigned"}.get(outcome.reason)
    opening = "You win" if outcome.winner == 0 else "Game over"
    score = "" if outcome.score is None else f" Your score is {outcome.score}."
    return f"{opening}: {reason or outcome.reason}.{score}"


def _duel_verdict(match: Match, outcome: Outcome) -> str:
    why = outcome.reason if outcome.reason.startswith(ON_TIME) else f"by {outcome.reason}"
    if outcome.winner is None:
        return f"It is a draw {why}."
    name = names(match)[outcome.winner]
    return f"{name} {'win' if name == YOU else 'wins'} {why}."


def results(match: Match) -> list[Result]:
    """What the match adds to each player's scores. Two at one keyboard add nothing."""
    outcome, game = match.outcome, match.game
    if outcome is None or players(match) == "2":
        return []
    online = players(match) == "online"

    def result(seat: int) -> str:
        if game.for_score:
            return "scored"
        if outcome.winner is None and game.seats == 2:
            return "drawn"
        return "won" if outcome.winner == seat else "lost"

    return [
        Result(
            role=role,
            division="friend" if online else caption(match),
            result=result(swap(match, role)),
            score=outcome.score,
            assisted=bool(match.aids),
        )
        for role in range(2 if online else 1)
    ]
