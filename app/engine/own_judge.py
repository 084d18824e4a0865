"""The judge that every game has: its own search, which checks twice before calling a move bad."""

from collections.abc import Callable, Collection
from typing import Any

from .game import AnyGame
from .judgement import DECISIVE, WIN, Effort, Judge, Judgement, from_root
from .lines import LONGEST_EXCHANGE, QUIET_PLIES, end_of_exchange, material_lead, replay
from .open_game import OpenGame

GLANCE, QUICK_LOOK, FOLLOWING_LOOK, HINT_LOOK, LONG_LOOK = 0.015, 0.1, 0.15, 0.25, 0.43
"""How hard each search works, as a share of what the game's top level has for one move."""
PLIES_FOLLOWED = 2
"""How far along a line the second look starts, and so how much further it sees."""
LOSES_AT_ONCE = -2
"""What `Judgement.ends_in` gives where the very next move wins."""
LOST = 0.3
"""With a smaller chance than this after the best move, both moves may well lose."""


class OwnJudge(Judge):
    """Judges by the game's `judge_moves`. `interrupt` is called often, and may raise."""

    name = "Parlour"

    def __init__(self, game: AnyGame, interrupt: Callable[[], object] = lambda: None) -> None:
        self._game = game
        self._interrupt = interrupt
        self._latest: tuple[Any, Judgement | None] = (None, None)

    def judge(self, view: Any, move: str) -> Judgement | None:
        """Scores `move` and the best move. Only a doubtful move gets more than a quick search."""
        game = self._game
        if not isinstance(game, OpenGame):
            return self._look(view, LONG_LOOK, [move])
        quick = self._quick_look(view)
        if quick is None or move == quick.best:
            return quick
        if quick.is_exact or quick.are_odds:
            return quick if move in quick.lines else self._look(view, LONG_LOOK, [move])
        judged = with_move(game, view, move, quick, self._quick_look)
        margin = game.sure_loss
        if judged.ends_in(move) == LOSES_AT_ONCE:  # That is plain, however rough the evaluation.
            margin = min(margin, OpenGame.sure_loss)
        if _loss(judged, move) >= margin / 2:
            judged = self._look(view, LONG_LOOK, [move]) or judged
        judged = judged._replace(margin=margin)
        if _loss(judged, move) >= judged.margin:
            judged = self._second_thoughts(view, move, judged)
        if judged.chance(judged.best) < LOST and not judged.ends_in(move):
            return judged._replace(margin=max(judged.margin, LOST))
        return judged

    def judge_hint(self, view: Any, move: str) -> Judgement | None:
        """Like `judge`, for a move that is known to be good and needs only its line."""
        judged = self._look(view, HINT_LOOK, [move])
        if judged is None or not isinstance(self._game, OpenGame):
            return judged
        if judged.are_odds or judged.is_exact:
            return judged
        judged = self._followed(view, move, judged)
        line = self._played_out(view, judged.line(move))
        return judged._replace(lines={**judged.lines, move: line})

    def _second_thoughts(self, view: Any, move: str, first: Judgement) -> Judgement:
        """Follows both moves' lines and looks again. The look that is kinder to `move` counts."""
        both, second = (move, first.best), first
        for each in both:
            second = self._followed(view, each, second)
        if _loss(second, move) < second.margin:
            return second
        kinder = second if _loss(second, move) < _loss(first, move) else first
        # A forced end that the second look has proved stands.
        scores = {each: (second if second.ends_in(each) else kinder).scores[each] for each in both}
        lines = {each: self._played_out(view, second.line(each)) for each in both}
        return second._replace(scores=scores, lines=lines)

    def _followed(self, view: Any, move: str, judged: Judgement) -> Judgement:
        """`judged`, with a new score and line for `move` from a look some way along its line."""
        start = judged.line(move)[:PLIES_FOLLOWED]
        states = replay(self._game, view, start)
        if judged.ends_in(move) or self._game.outcome(states[-1]):
            return judged
        onward = self._look(states[-1], FOLLOWING_LOOK)
        if onward is None:
            return judged
        score = _score_for(view.turn, states[-1], onward)
        winner = view.turn if score > 0 else 1 - view.turn
        if all(state.turn == winner for state in states[1:-1]):
            score = from_root(score, len(start))
        else:  # The loser could have left the line, so no end of it is forced.
            score = max(-DECISIVE, min(score, DECISIVE))
        return judged._replace(
            scores={**judged.scores, move: score},
            lines={**judged.lines, move: start + onward.line(onward.best)},
        )

    def _played_out(self, view: Any, line: tuple[str, ...]) -> tuple[str, ...]:
        """`line`, made longer until its captures are over. A search may stop among them."""
        game, states = self._game, replay(self._game, view, line)
        while len(line) < LONGEST_EXCHANGE + QUIET_PLIES and not game.outcome(states[-1]):
            if end_of_exchange([material_lead(game, state, view.turn) for state in states]):
                break
            judged = self._look(states[-1], GLANCE, with_lines=False)
            if judged is None:
                break
            line += (judged.best,)
            states.append(game.apply(states[-1], judged.best))
        return line

    def _quick_look(self, view: Any) -> Judgement | None:
        """A short search. The latest is cached, since the next move starts from that position."""
        if self._latest[0] != view:
            self._latest = view, self._look(view, QUICK_LOOK, with_lines=False)
        return self._latest[1]

    def _look(
        self, view: Any, share: float, moves: Collection[str] = (), with_lines: bool = True
    ) -> Judgement | None:
        def out_of_time() -> bool:
            self._interrupt()
            return False

        game, nodes = self._game, None
        if isinstance(game, OpenGame):
            nodes = max(round(share * game.most_nodes), 1)
        effort = Effort(nodes, out_of_time=out_of_time, with_lines=with_lines)
        return game.judge_moves(view, moves, effort)


def _loss(judged: Judgement, move: str) -> float:
    return judged.chance(judged.best) - judged.chance(move)


def _score_for(seat: int, state: Any, judged: Judgement) -> int:
    score = int(judged.scores[judged.best])
    return score if state.turn == seat else -score


def with_move(
    game: AnyGame,
    view: Any,
    move: str,
    judged: Judgement,
    look: Callable[[Any], Judgement | None],
) -> Judgement:
    """`judged`, with a score and a line for `move` from a `look` at the position after it."""
    after = game.apply(view, move)
    score = 0
    line: tuple[str, ...] = (move,)
    if outcome := game.outcome(after):
        if outcome.winner is not None:
            score = WIN if outcome.winner == view.turn else -WIN
    elif reply := look(after):
        score = _score_for(view.turn, after, reply)
        line += reply.line(reply.best)
    else:  # With no word on the position, nothing can be said against the move.
        return judged._replace(best=move, scores={move: judged.scores[judged.best]})
    scores = {**judged.scores, move: from_root(score, 1)}
    return judged._replace(scores=scores, lines={**judged.lines, move: line})
