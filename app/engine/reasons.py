"""Why a move is good or bad, in words.

Every claim is read off a line of moves that has been replayed by the rules. With no line to show
it, there is no claim. The words follow "It" or "which", as in "wins a rook".
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from .game import AnyGame
from .judgement import Line
from .lines import Piece, exchange, forced_winner, material_lead
from .text import in_words, listed


def merit(game: AnyGame, line: Line, earlier: Sequence[Any] = ()) -> str:
    """What is good about the line's first move. `earlier` are the states that came before it."""
    result, means = _virtues(game, line, earlier)
    return _joined(result, means)


def merit_over(game: AnyGame, better: Line, played: Line, earlier: Sequence[Any] = ()) -> str:
    """Like `merit`, but without whatever the move that was played does too."""
    shared = _virtues(game, played, earlier)
    if len(played.moves) > 1:
        # A move that loses material or the game gets no praise, though it too may take back or
        # develop. To find those virtues, judge it again as if it gained what the better move does.
        forgiven = Line(played.moves, played.states, better.gain, is_gain_sure=better.is_gain_sure)
        shared += _virtues(game, forgiven, earlier)
    result, means = _virtues(game, better, earlier)
    return _joined("" if result in shared else result, "" if means in shared else means)


def _virtues(game: AnyGame, line: Line, earlier: Sequence[Any]) -> list[str]:
    """What the line's first move achieves, and by what means. Either may be empty."""
    result = _forced_merit(game, line) if line.is_forced else _material_merit(game, line, earlier)
    is_last_move = line.is_forced and len(line.moves) == 1
    return [result, "" if is_last_move else game.merit(line)]


def fault(game: AnyGame, line: Line, better: Line) -> str:
    """What is wrong with the line's first move, beside the first of the `better` line."""
    outcome, seat = game.outcome(line.states[-1]), line.states[0].turn
    if outcome and len(line.moves) == 1:
        return f"{'draws' if outcome.winner is None else 'loses'} by {outcome.reason}"
    if forced_winner(game, line) == 1 - seat:
        return _joined(_allowed_win(game, line), game.fault(line))
    if forced_winner(game, better) == seat and forced_winner(game, line) != seat:
        # The move may still win more slowly, unless its own result is known.
        if line.is_forced:
            return "lets the win slip"
        return f"misses a {game.winning_word}{_when(game, better, seat)}"
    # Whatever the better move loses or allows too is no fault of this one.
    if line.gain is not None and line.gain < min(better.gain or 0, 0):
        words = _joined(_material_fault(game, line), game.fault(line))
    else:
        words = game.fault(line._replace(gain=None))
        if words == game.fault(better._replace(gain=None)):
            words = ""
    return words or _missed_gain(line, better) or _capture_in_reply(game, line, better)


def _missed_gain(line: Line, better: Line) -> str:
    if line.gain is None or better.gain is None or not better.is_gain_sure:
        return ""
    return "misses a chance to gain material" if better.gain > max(line.gain, 0) else ""


def _capture_in_reply(game: AnyGame, line: Line, better: Line) -> str:
    """Where it is not sure what the captures come to, the first of them can still be named."""
    is_plain_trade = line.gain == 0 and not exchange(game, line.states[:2]).won
    lost = _taken_in_reply(game, line)
    is_shared = line.moves[1:2] == better.moves[1:2] and lost == _taken_in_reply(game, better)
    if not lost or is_plain_trade or is_shared:
        return ""
    return f"can be met by {_reply(game, line)}"


def _taken_in_reply(game: AnyGame, line: Line) -> Counter[Piece]:
    return exchange(game, line.states[:3]).lost


def _joined(result: str, means: str) -> str:
    """Such as "wins a rook: it forks the king and the rook". Either part may be empty."""
    return f"{result}: it {means}" if result and means else result or means


def _when(game: AnyGame, line: Line, winner: int) -> str:
    """Such as " in two", counting the winner's own moves."""
    if game.is_won_by_count:
        return ""
    return f" in {in_words(_moves_by(line, winner))}"


def _moves_by(line: Line, seat: int) -> int:
    return sum(1 for state in line.states[:-1] if state.turn == seat)


def _forced_merit(game: AnyGame, line: Line) -> str:
    outcome, seat = game.outcome(line.states[-1]), line.states[0].turn
    assert outcome
    if outcome.winner is None:
        return "holds the draw" if line.is_exact else f"draws by {outcome.reason}"
    if outcome.winner != seat:
        return "holds out longest" if line.is_exact and not game.is_won_by_count else ""
    if len(line.moves) == 1:
        return f"{game.winning_word}s at once"
    return f"{game.winning_word}s{_when(game, line, seat) or ' by force'}"


def _allowed_win(game: AnyGame, line: Line) -> str:
    if game.is_won_by_count:
        return "loses by force"
    if len(line.moves) == 2 and line.states[1].turn != line.states[0].turn:
        return f"allows a {game.winning_word} at once, with {_reply(game, line)}"
    return f"allows a {game.winning_word}{_when(game, line, 1 - line.states[0].turn)}"


def _reply(game: AnyGame, line: Line) -> str:
    return game.spell(line.states[1], line.moves[1])


def _material_merit(game: AnyGame, line: Line, earlier: Sequence[Any]) -> str:
    if line.gain is None or line.gain <= 0:
        return ""
    won, lost, promoted, enemy_promoted = exchange(game, line.states)
    just_lost = _just_lost(game, [*earlier, line.states[0]])
    is_won_back = line.gain <= just_lost
    taken_at_once = exchange(game, line.states[:2]).won
    if just_lost > 0 and taken_at_once:  # A piece that has been paid for is not won.
        return "takes back" if is_won_back else f"takes {_named(taken_at_once)} in return"
    if not line.is_gain_sure:
        is_free = taken_at_once and not _taken_in_reply(game, line)
        return f"takes {_named(taken_at_once)}" if is_free else ""
    if promoted:
        is_at_once = exchange(game, line.states[:2]).promoted == promoted
        return f"{'promotes' if is_at_once else 'leads to promoting'} {_named(promoted)}"
    if enemy_promoted:
        return ""
    return "gets back what was just taken" if is_won_back else f"wins {_trade(won, lost)}"


def _just_lost(game: AnyGame, states: Sequence[Any]) -> int:
    """How far behind the seat to move has fallen in the captures that led straight to here."""
    seat = states[-1].turn
    now = before = material_lead(game, states[-1], seat)
    for state in reversed(states[:-1]):
        lead = material_lead(game, state, seat)
        if lead == before:
            break
        before = lead
    return before - now


def _material_fault(game: AnyGame, line: Line) -> str:
    if not line.is_gain_sure:
        return ""
    won, lost, promoted, enemy_promoted = exchange(game, line.states)
    if promoted or enemy_promoted:
        return f"lets the other side promote {_named(enemy_promoted)}" if enemy_promoted else ""
    return f"loses {_trade(lost, won)} after {_reply(game, line)}"


def _trade(taken: Counter[Piece], given: Counter[Piece]) -> str:
    """Such as "a rook for a bishop". An even swap, even of a knight for a bishop, goes unsaid."""
    taken, given = taken - given, given - taken
    for piece in list(taken.elements()):
        for other in given.elements():
            if other[1] == piece[1]:
                taken, given = taken - Counter([piece]), given - Counter([other])
                break
    return f"{_named(taken)} for {_named(given)}" if given else _named(taken)


def _named(pieces: Counter[Piece]) -> str:
    """Such as "a rook and two pawns"."""
    words = []
    for piece in sorted(pieces, key=lambda piece: piece[1], reverse=True):
        name, count = piece[0], pieces[piece]
        words.append(f"a {name}" if count == 1 else f"{in_words(count)} {name}s")
    return listed(words, "and")
