"""Judges every move of a match, each from what its player could know, and sums them up."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import exp
from typing import Any, NamedTuple

from .judgement import Expert, Judgement
from .match import Match
from .reasons import effort_for, fault

VERDICTS = ("inaccuracy", "mistake", "blunder")
CHANCE_LOST = (0.05, 0.10, 0.15)
"""The least for each verdict. These are lichess's."""
ODDS_LOST = (0.2, 0.35, 0.5)
"""Wider, since a good shooter gives up some odds to learn more."""
QUICK_LOOK, LONG_LOOK = 0.065, 0.55
"""Shares of the top level's work for one move."""
SPARE_LONG_LOOKS, LONG_LOOKS_A_MOVE = 3, 0.18
"""These bound the work for a game that is all errors."""
MAX_TURNING_POINTS = 5


class Finding(NamedTuple):
    """What a review makes of one move."""

    seat: int
    move: str
    best: str
    """The move itself, if none was better or the game cannot say."""
    verdict: str = ""
    reason: str = ""
    chance: float | None = None
    """Of winning after the move, or for a shot of hitting. None where the game cannot say."""
    best_chance: float | None = None
    lead: float | None = None
    """Seat 0's chance of winning."""
    hit: bool | None = None
    """None unless the move is a shot."""
    is_exact: bool = False
    had_choice: bool = False
    had_long_look: bool = False

    @property
    def loss(self) -> float:
        return (self.best_chance or 0) - (self.chance or 0)


class Luck(NamedTuple):
    shots: int
    hits: int
    expected: float
    """The sum of the shots' odds."""
    on_offer: float
    """The sum of the best odds at each of those turns."""


def findings(
    match: Match,
    earlier: Sequence[Finding] = (),
    expert: Expert | None = None,
    interrupt: Callable[[], object] = lambda: None,
) -> Iterator[Finding]:
    """One for each move after those found `earlier`. `interrupt` is called often, and may raise.

    Most moves are plainly sound, so only a suspect gets a long look.
    """
    game, steps = match.game, match.steps

    def out_of_time() -> bool:
        interrupt()
        return False

    @lru_cache(maxsize=3)
    def look(index: int, share: float) -> Judgement | None:
        effort = effort_for(game, share)._replace(out_of_time=out_of_time)
        return game.judge_moves(_view(match, index), [steps[index].move], effort)

    def is_suspect(index: int, judged: Judgement) -> bool:
        """The position that a move led to may show what a quick look at the move did not."""
        chance = judged.chance(steps[index].move)
        if index + 1 < len(steps) and (onward := look(index + 1, QUICK_LOOK)):
            best = onward.chance(onward.best)
            chance = min(chance, best if steps[index + 1].seat == steps[index].seat else 1 - best)
        return judged.chance(judged.best) - chance >= CHANCE_LOST[0]

    long_looks = sum(finding.had_long_look for finding in earlier)
    for index, (seat, move, *_) in enumerate(steps[len(earlier) :], len(earlier)):
        interrupt()
        judged = expert.judge(_view(match, index), move) if expert else look(index, QUICK_LOOK)
        if judged is None:
            yield Finding(seat, move, move)
            continue
        is_settled = bool(expert) or judged.are_odds or judged.is_exact
        can_afford = long_looks < SPARE_LONG_LOOKS + index * LONG_LOOKS_A_MOVE
        if looks_again := not is_settled and can_afford and is_suspect(index, judged):
            judged, long_looks = look(index, LONG_LOOK) or judged, long_looks + 1
        yield _finding(match, index, judged)._replace(had_long_look=looks_again)


def _view(match: Match, index: int) -> Any:
    return match.branch(index).view(match.steps[index].seat)


def _finding(match: Match, index: int, judged: Judgement) -> Finding:
    game, view, (seat, move, *_) = match.game, _view(match, index), match.steps[index]
    if judged.scores[move] >= judged.scores[judged.best]:
        judged = judged._replace(best=move)
    limits = ODDS_LOST if judged.are_odds else CHANCE_LOST
    loss = judged.chance(judged.best) - judged.chance(move)
    verdict = ("", *VERDICTS)[sum(loss >= limit for limit in limits)]
    lead = judged.outlook if judged.are_odds else judged.chance(move)
    choices = set(judged.scores.values()) if judged.are_odds else game.legal_moves(view)
    return Finding(
        seat,
        move,
        judged.best,
        verdict,
        fault(game, view, move, judged) if verdict else "",
        judged.chance(move),
        judged.chance(judged.best),
        1 - lead if seat and lead is not None else lead,
        game.was_hit(game.reveal(match.state, seat), move) if judged.are_odds else None,
        judged.is_exact,
        had_choice=len(choices) > 1,
    )


def accuracy(found: Sequence[Finding], seat: int) -> float | None:
    """From 0 to 1, or None if the seat never had a choice that could be judged."""
    own = [finding for finding in found if finding.seat == seat and finding.had_choice]
    if not own:
        return None
    if shots := luck(own, seat):
        return shots.expected / shots.on_offer
    # lichess's curve. The harmonic mean keeps many quiet moves from hiding a few bad ones.
    marks = [min(max(1.031668 * exp(-4.354 * f.loss) - 0.031668, 0.1), 1) for f in own]
    return (sum(marks) / len(marks) + len(marks) / sum(1 / mark for mark in marks)) / 2


def luck(found: Sequence[Finding], seat: int) -> Luck | None:
    shots = [finding for finding in found if finding.seat == seat and finding.hit is not None]
    if not shots:
        return None
    return Luck(
        len(shots),
        sum(bool(shot.hit) for shot in shots),
        sum(shot.chance or 0 for shot in shots),
        sum(shot.best_chance or 0 for shot in shots),
    )


def turning_points(found: Sequence[Finding], computer: int | None = None) -> list[int]:
    """The indexes of the worst moves, in the order played. A person's mistakes come before the
    computer's, and a move that was missed again and again counts once."""

    def weight(index: int) -> tuple[bool, float]:
        finding = found[index]
        return finding.seat != computer and finding.verdict != VERDICTS[0], finding.loss

    # The computer's poor shots open no chance to its opponent, so they teach nothing.
    errors = (i for i, f in enumerate(found) if f.verdict and (f.hit is None or f.seat != computer))
    worst: list[int] = []
    for index in sorted(errors, key=weight, reverse=True):
        missed = found[index].seat, found[index].best
        if not any(abs(i - index) <= 4 and (found[i].seat, found[i].best) == missed for i in worst):
            worst.append(index)
    return sorted(worst[:MAX_TURNING_POINTS])


def review_match(match: Match) -> list[Finding]:
    """A finding for each of `match.moves`. It warns if an outside engine fails."""
    if expert := match.game.expert(searches_path=True):
        try:
            return list(findings(match, expert=expert))
        except Expert.Failed as failure:
            from warnings import warn

            warn(str(failure), RuntimeWarning, stacklevel=2)
        finally:
            expert.close()
    return list(findings(match))
