"""A teacher's words for tic-tac-toe and Connect Four, where play is about threats to win at once.

A state's `passed()` is the same position with the other side to move, which shows its threats.
"""

from typing import Any

from ..engine.game import AnyGame
from ..engine.judgement import Line
from ..engine.lines import forced_winner


def threat_merit(game: AnyGame, line: Line) -> str:
    """What the first move does about threats."""
    before, after = line.states[:2]
    if game.outcome(after) or _winning_moves(game, after):
        return ""
    threats = _winning_moves(game, after.passed())
    if len(threats) > 1:
        return "makes a double threat"
    if _winning_moves(game, before.passed()):
        return "blocks a win"
    if threats:  # After "wins in three", a single threat goes without saying.
        return "" if forced_winner(game, line) == before.turn else "threatens to win"
    if _can_threaten_twice(game, before.passed()) and not _can_threaten_twice(game, after):
        return "stops a double threat"
    return ""


def threat_fault(game: AnyGame, line: Line) -> str:
    """What the first move leaves open to the reply."""
    if len(line.moves) < 3 or _winning_moves(game, line.states[2]):
        return ""
    threats = _winning_moves(game, line.states[2].passed())
    return "walks into a double threat" if len(threats) > 1 else ""


def _can_threaten_twice(game: AnyGame, state: Any) -> bool:
    """Whether the side to move can make a double threat."""
    for move in game.legal_moves(state):
        after = game.apply(state, move)
        if game.outcome(after) or _winning_moves(game, after):
            continue
        if len(_winning_moves(game, after.passed())) > 1:
            return True
    return False


def _winning_moves(game: AnyGame, state: Any) -> list[str]:
    outcomes = {move: game.outcome(game.apply(state, move)) for move in game.legal_moves(state)}
    return [move for move, end in outcomes.items() if end and end.winner == state.turn]
