"""Replays a line of moves by the rules, to see what it really wins or loses."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from .game import AnyGame
from .judgement import Judgement, Line

QUIET_PLIES = 3
"""An exchange is over once this many plies in a row take nothing."""
LONGEST_EXCHANGE = 9
PLIES_CHECKED = 12
"""A gain must last this far into a line. An engine's later moves are little more than guesses."""
SHORTEST_LINE = 4

Piece = tuple[str, int]
"""A piece's name and its worth, as `Game.material` gives them."""


class Exchange(NamedTuple):
    """What some moves did to the pieces, from the side of the seat that made the first."""

    won: Counter[Piece]
    lost: Counter[Piece]
    promoted: Counter[Piece]
    """Its own pieces that turned into others, such as a pawn that became a queen."""
    enemy_promoted: Counter[Piece]


def replay(game: AnyGame, view: Any, moves: Sequence[str]) -> list[Any]:
    """`view`, and the state after each move. It stops where the game ends."""
    states = [view]
    for move in moves:
        if game.outcome(states[-1]):
            break
        states.append(game.apply(states[-1], move))
    return states


def proof(game: AnyGame, view: Any, move: str, judged: Judgement) -> Line:
    """The judge's line for `move`, cut short once it has shown a result or a gain."""
    moves = judged.line(move)
    states = replay(game, view, moves)
    is_forced = _ends_as_scored(game, states, judged, move)
    length, gain, is_gain_sure = len(states) - 1, None, False
    if not is_forced:
        leads = [material_lead(game, state, view.turn) for state in states[: PLIES_CHECKED + 1]]
        end = end_of_exchange(leads)
        if end is None:
            length = min(length, SHORTEST_LINE)
        else:
            length = max(end + 1, SHORTEST_LINE)  # The ply after shows that nothing is taken back.
            gain = _lasting_gain(leads, end)
            is_gain_sure = gain is not None and _score_bears_out(judged, move, leads[0], gain)
    shown = tuple(states[: length + 1])
    return Line(moves[:length], shown, gain, is_forced, judged.is_exact, is_gain_sure)


def _score_bears_out(judged: Judgement, move: str, lead: int, gain: int) -> bool:
    """Whether the move's score is nearer to the material `lead` with the `gain` than without it."""
    if abs(gain) < judged.sure_gain:
        return False
    scored_lead = judged.scores[move] / judged.piece_score
    return abs(scored_lead - (lead + gain)) < abs(scored_lead - lead)


def _ends_as_scored(game: AnyGame, states: list[Any], judged: Judgement, move: str) -> bool:
    """Whether the score is a forced result, and the line reaches that very result."""
    outcome, plies = game.outcome(states[-1]), judged.ends_in(move)
    if outcome is None:
        return False
    if outcome.winner is None:
        return plies is None and (judged.is_exact or len(states) == 2)
    if plies is None or (plies > 0) != (outcome.winner == states[0].turn):
        return False
    return game.is_won_by_count or abs(plies) == len(states) - 1


def forced_winner(game: AnyGame, line: Line) -> int | None:
    """The seat that the line shows to win by force, if it shows one."""
    outcome = game.outcome(line.states[-1])
    return outcome.winner if outcome and line.is_forced else None


def material_lead(game: AnyGame, state: Any, seat: int) -> int:
    """The worth of the seat's pieces, less that of the other's."""
    own, other = (sum(each for _, each in game.material(state, s)) for s in (seat, 1 - seat))
    return own - other


def end_of_exchange(leads: Sequence[int]) -> int | None:
    """The plies until the captures are over, given the material lead before and after each ply."""
    return next((ply for ply in _quiet_points(leads) if ply <= LONGEST_EXCHANGE), None)


def _quiet_points(leads: Sequence[int]) -> list[int]:
    plies = range(1, len(leads) - QUIET_PLIES)
    return [ply for ply in plies if len(set(leads[ply : ply + QUIET_PLIES + 1])) == 1]


def _lasting_gain(leads: Sequence[int], end: int) -> int | None:
    """The gain at the `end` of the exchange, or None if the line later undoes it."""
    gain = leads[end] - leads[0]
    later = [leads[ply] - leads[0] for ply in _quiet_points(leads)]
    if (gain > 0 and min(later) < gain) or (gain < 0 and max(later) > gain):
        return None
    return gain


def exchange(game: AnyGame, states: Sequence[Any]) -> Exchange:
    """The pieces captured and promoted. One that vanishes on its own side's move was promoted."""
    seat, found = states[0].turn, Exchange(Counter(), Counter(), Counter(), Counter())
    for before, after in pairwise(states):
        own, other = (
            Counter(game.material(before, side)) - Counter(game.material(after, side))
            for side in (seat, 1 - seat)
        )
        if before.turn == seat:
            found.won.update(other)
            found.promoted.update(own)
        else:
            found.lost.update(own)
            found.enemy_promoted.update(other)
    return found
