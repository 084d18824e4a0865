"""The commands that may need the other person's consent: an undo, a draw and a rematch."""

from ...engine.game import IllegalMove
from ..matches import opponent, seating
from .sitting import Sitting


def undo(sitting: Sitting, rest: str) -> None:
    table, match, seat = sitting.table, sitting.match, sitting.own_seat
    sitting.drop_partial()
    if sitting.is_changing_hands and not sitting.awaiting:
        seat, sitting.keyboard = 1 - seat, None  # Either player may be holding it by now.
    is_anyones = table.shares_keyboard and bool(match.steps) and not match.preparing
    if not (match.ending or match.has_moved(seat) or is_anyones or sitting.awaiting):
        raise IllegalMove("There is nothing to undo.")
    concerns_other = table.has_friend or (table.shares_keyboard and match.game.hides_something)
    if concerns_other and (match.ending or not match.preparing):
        _propose(sitting, "undo", seat)
    else:
        table.undo(seat)
        sitting.console.say("Undone.", "good")


def draw(sitting: Sitting, rest: str) -> None:
    if seating.players(sitting.match) != "1":
        _propose(sitting, "draw", sitting.own_seat)
    elif objection := opponent.objection_to_a_draw(sitting.match):
        sitting.console.say(f"The computer declines the draw: {objection}.", "second")
    else:
        sitting.table.agree_draw(sitting.own_seat)


def rematch(sitting: Sitting, rest: str) -> None:
    if sitting.table.online:
        _propose(sitting, "rematch", sitting.own_seat)
    else:
        sitting.rematch = sitting.table.rematch()


def harder(sitting: Sitting, rest: str) -> None:
    _rematch_beside(sitting, 1, "There is no harder level. Type rematch to play this one again.")


def easier(sitting: Sitting, rest: str) -> None:
    _rematch_beside(sitting, -1, "There is no easier level. Type rematch to play this one again.")


def step_on_offer(sitting: Sitting) -> dict[str, int]:
    """The commands for another level that the result calls for, and its rank."""
    match = sitting.match
    winner = match.outcome.winner if match.outcome else None
    steps = {"harder": 1, "easier": -1}
    if winner is not None:
        del steps["easier" if winner == sitting.seat else "harder"]
    rank = opponent.rank_played(match)
    return {word: rank + step for word, step in steps.items() if opponent.level_beside(match, step)}


def _rematch_beside(sitting: Sitting, step: int, refusal: str) -> None:
    if not (level := opponent.level_beside(sitting.match, step)):
        raise IllegalMove(refusal)
    sitting.rematch = sitting.table.rematch(level=level)
    rank, top = opponent.rank_played(sitting.rematch.match), sitting.match.game.top_rank
    sitting.console.say(f"This is level {rank} of {top}.", "good")


def agree(sitting: Sitting, rest: str) -> None:
    assert sitting.awaiting
    sitting.table.accept(sitting.own_seat, sitting.awaiting)


def decline(sitting: Sitting, rest: str) -> None:
    assert sitting.awaiting
    sitting.table.decline(sitting.own_seat, sitting.awaiting)


def _propose(sitting: Sitting, kind: str, seat: int) -> None:
    """Asking for what the other has asked for is agreeing to it."""
    if sitting.awaiting and sitting.awaiting.kind == kind:
        agree(sitting, "")
    else:
        sitting.table.make_offer(seat, kind)
        sitting.keyboard = None
