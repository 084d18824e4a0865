"""Why a move is good or bad, in words. Nothing is claimed that a search has not shown."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from .game import AnyGame
from .judgement import Effort, Judgement
from .open_game import OpenGame
from .text import listed

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
GLANCE = Effort(nodes=500, depth=2)
SHORTEST_LINE, LONGEST_LINE = 3, 9
SURE = 0.995
ALIKE = 0.005
HINT_SHARE = 0.25

Piece = tuple[str, int]
Gain = dict[Piece, int]
"""How many more of each piece a side is up."""


def effort_for(game: AnyGame, share: float) -> Effort:
    """A share of what the game's top level has for one move."""
    if not isinstance(game, OpenGame):
        return Effort()
    return Effort(max(round(share * max(level.nodes for level in game.strengths.values())), 1))


def advice(game: AnyGame, view: Any, move: str) -> tuple[str, str]:
    """The computer's `move`, unless a solved position has a better, and the reason for it."""
    if len(game.legal_moves(view)) == 1:
        return move, "It is the only move."
    judged = game.judge_moves(view, [move], effort_for(game, HINT_SHARE))
    if judged is None:
        return move, ""
    if judged.are_odds:
        return move, _odds_merit(judged, move)
    if judged.is_exact and judged.scores[move] < judged.scores[judged.best]:
        move = judged.best
    gain = _gain(game, view, move)
    merit = _merit(game, view, move, judged, gain)
    if not merit and gain and _worth(gain) == 0:
        merit = _rescue(game, view)
    return move, f"It {merit or 'looks best, though nothing is forced'}."


def fault(game: AnyGame, view: Any, move: str, judged: Judgement) -> str:
    """What is wrong with `move`, and what the best one would have done."""
    best = judged.best
    better = f"Better was {game.spell(view, best)}"
    if judged.are_odds:
        return f"Its odds were {judged.chance(move):.0%}. {better}, at {judged.chance(best):.0%}."
    gain = _gain(game, view, best)
    harm, merit = _harm(game, view, move, judged, gain), _merit(game, view, best, judged, gain)
    harm = harm or "weakens the position" * (not merit)
    return f"It {harm}. " * bool(harm) + better + f", which {merit}" * bool(merit) + "."


def _odds_merit(judged: Judgement, move: str) -> str:
    odds, best = judged.chance(move), judged.chance(judged.best)
    if odds >= SURE:
        return "It is sure to hit."
    if best - min(judged.scores.values()) < ALIKE:
        return f"It is only a guess: every cell has odds of {odds:.0%}."
    if best - odds < ALIKE:
        return f"It has the best odds, {odds:.0%}."
    return f"Its odds of {odds:.0%} are near the best, and it narrows the search."


def _merit(game: AnyGame, view: Any, move: str, judged: Judgement, gain: Gain) -> str:
    plies = judged.ends_in(move)
    if plies and plies > 0:
        return _winning(game, plies)
    if _blocks(game, view, move):
        return f"blocks a {game.winning_word}"
    if plies:
        return "holds out longest"
    if judged.is_exact:
        return "holds the draw"
    return f"wins {_bargain(gain)}" if _worth(gain) > 0 else ""


def _harm(game: AnyGame, view: Any, move: str, judged: Judgement, best_gain: Gain) -> str:
    if not isinstance(game, OpenGame):
        return ""
    after, plies = game.apply(view, move), judged.ends_in(move)
    if outcome := game.outcome(after):
        return f"{'draws' if outcome.winner is None else 'loses'} by {outcome.reason}"
    if plies and plies < 0:
        if answer := _win_at_once(game, after, 1 - view.turn):
            return f"allows a {game.winning_word} at once, with {game.spell(after, answer)}"
        return f"allows a {game.winning_word} in {_spelled(-plies // 2)}"
    if judged.is_exact:
        return "lets the win slip"
    loss = {piece: -count for piece, count in _gain(game, view, move).items()}
    if _worth(loss) > max(-_worth(best_gain), 0):
        return f"loses {_bargain(loss)} after {game.spell(after, _reply(game, after))}"
    return ""


def _rescue(game: AnyGame, view: Any) -> str:
    """What is at stake, since a middling move would lose it."""
    moves = game.legal_moves(view)
    judged = game.judge_moves(view, moves, Effort(depth=1))
    assert judged
    middling = sorted(moves, key=judged.scores.__getitem__)[len(moves) // 2]
    gain = _gain(game, view, middling)
    if _worth(gain) >= 0:
        return ""
    name, _ = max((piece for piece in gain if gain[piece] < 0), key=lambda piece: piece[1])
    return f"saves a {name}"


def _winning(game: AnyGame, plies: int) -> str:
    when = "at once" if plies == 1 else f"in {_spelled((plies + 1) // 2)}"
    return f"{game.winning_word}s {when}"


def _blocks(game: AnyGame, view: Any, move: str) -> bool:
    """Most other moves would lose at once, and this one does not."""
    if not isinstance(game, OpenGame):
        return False

    def loses(choice: str) -> bool:
        return bool(_win_at_once(game, game.apply(view, choice), 1 - view.turn))

    others = [other for other in game.legal_moves(view) if other != move]
    sample = others[:: len(others) // 8 + 1]
    return not loses(move) and 2 * sum(map(loses, sample)) > len(sample)


def _win_at_once(game: AnyGame, state: Any, seat: int) -> str:
    if state.turn == seat and not game.outcome(state):
        for move in game.legal_moves(state):
            if (outcome := game.outcome(game.apply(state, move))) and outcome.winner == seat:
                return move
    return ""


def _gain(game: AnyGame, state: Any, move: str) -> Gain:
    """The mover's, once the captures that follow are over."""
    if not (isinstance(game, OpenGame) and game.material(state, state.turn)):
        return {}
    seat = state.turn
    start = balance = _balance(game, state, seat)
    quiet = 0
    for ply in range(1, LONGEST_LINE + 1):
        state = game.apply(state, move)
        before, balance = balance, _balance(game, state, seat)
        quiet = quiet + 1 if before == balance else 0
        if game.outcome(state) or (ply >= SHORTEST_LINE and quiet >= 2):
            break
        move = _reply(game, state)
    return {piece: balance[piece] - start[piece] for piece in (*start, *balance)}


def _reply(game: AnyGame, state: Any) -> str:
    judged = game.judge_moves(state, (), GLANCE)
    assert judged
    return judged.best


def _balance(game: AnyGame, state: Any, seat: int) -> Counter[Piece]:
    balance = Counter(game.material(state, seat))
    balance.subtract(game.material(state, 1 - seat))
    return balance


def _worth(gain: Gain) -> int:
    return sum(worth * count for (_, worth), count in gain.items())


def _bargain(gain: Gain) -> str:
    """Such as "a rook for a bishop". An even swap of a knight for a bishop goes unsaid."""
    got = Counter({piece: count for piece, count in gain.items() if count > 0})
    given = Counter({piece: -count for piece, count in gain.items() if count < 0})
    for piece in list(got.elements()):
        if equal := next((other for other in given.elements() if other[1] == piece[1]), None):
            got[piece] -= 1
            given[equal] -= 1
    # The pawns that fall later in a line are the least sure part of it.
    large = Counter({piece: count for piece, count in got.items() if piece[1] > 1})
    got = large if _worth(large) > _worth(given) else got
    return " for ".join(_named(side.items()) for side in (+got, +given) if side)


def _named(pieces: Iterable[tuple[Piece, int]]) -> str:
    by_worth = sorted(pieces, key=lambda item: -item[0][1])
    return listed(
        [f"a {name}" if n == 1 else f"{_spelled(n)} {name}s" for (name, _), n in by_worth], "and"
    )


def _spelled(number: int) -> str:
    return NUMBERS[number] if number < len(NUMBERS) else str(number)
