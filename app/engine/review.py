"""Judges every move of a match, each from what its player could know, and sums them up."""

from collections.abc import Callable, Iterator, Sequence
from math import exp
from typing import NamedTuple

from .judgement import Judge, Judgement
from .lines import proof
from .match import Match
from .open_game import OpenGame
from .own_judge import OwnJudge
from .reasons import fault, merit_over
from .text import spell_odds

VERDICTS = ("inaccuracy", "mistake", "blunder")
CHANCE_LOST = (0.05, 0.10, 0.15)
"""The least loss of winning chance for each of VERDICTS. The figures are lichess's."""
ODDS_LOST = (0.2, 0.35, 0.5)
"""The same for a shot's odds. Larger, since a good player gives up some odds to learn more."""
MAX_TURNING_POINTS = 5
SAME_ERROR_PLIES = 4
"""A move that is missed again within this many plies is the same turning point."""


class Finding(NamedTuple):
    """What a review makes of one move. Only a finding with a verdict has reasons and lines."""

    seat: int
    move: str
    best: str
    """The move itself, if none was better or the game cannot say."""
    verdict: str = ""
    reason: str = ""
    """What is wrong with the move, and what the best one does."""
    chance: float | None = None
    """Of winning after the move, or for a shot of hitting. None where the game cannot say."""
    best_chance: float | None = None
    lead: float | None = None
    """Seat 0's chance of winning."""
    hit: bool | None = None
    """None unless the move is a shot."""
    is_exact: bool = False
    had_choice: bool = False
    line: Sequence[str] = ()
    """The moves that show what is wrong, from `move` on."""
    best_line: Sequence[str] = ()
    """The moves that show what the best one does, from `best` on."""
    fault: str = ""
    """The sentence of `reason` that does not give the best move away, if there is one."""

    @property
    def loss(self) -> float:
        return (self.best_chance or 0) - (self.chance or 0)


class Luck(NamedTuple):
    """How one seat's shots fared, beside their odds."""

    shots: int
    hits: int
    expected: float
    """The sum of the shots' odds. Bad luck means more shots, so it can exceed the fleet's cells."""
    on_offer: float
    """The sum of the best odds at each of those turns."""

    @property
    def hit_rate(self) -> float:
        return self.hits / self.shots

    @property
    def average_odds(self) -> float:
        return self.expected / self.shots


def findings(
    match: Match,
    earlier: Sequence[Finding] = (),
    judge: Judge | None = None,
    interrupt: Callable[[], object] = lambda: None,
) -> Iterator[Finding]:
    """A finding for each move after those found `earlier`. The default judge is the game's own.

    `interrupt` is called often, and may raise. So may the judge: call again to carry on.
    """
    judge = judge or OwnJudge(match.game, interrupt)
    for index in range(len(earlier), len(match.steps)):
        interrupt()
        yield finding_at(match, index, judge)


def finding_at(match: Match, index: int, judge: Judge) -> Finding:
    """Judges one move of the match. To judge a player's try, play it in a `branch` first."""
    game, seat, move = match.game, match.steps[index].seat, match.steps[index].move
    view = match.branch(index).view(seat)
    judged = judge.judge(view, move)
    if judged is None:
        return Finding(seat, move, move)
    if judged.scores[move] >= judged.scores[judged.best]:
        judged = judged._replace(best=move)
    lead = judged.outlook if judged.are_odds else judged.chance(move)
    choices = set(judged.scores.values()) if judged.are_odds else game.legal_moves(view)
    finding = Finding(
        seat,
        move,
        judged.best,
        _verdict(judged, move),
        chance=judged.chance(move),
        best_chance=judged.chance(judged.best),
        lead=1 - lead if seat == 1 and lead is not None else lead,
        hit=game.was_hit(game.reveal(match.state, seat), move) if judged.are_odds else None,
        is_exact=judged.is_exact,
        had_choice=len(choices) > 1,
    )
    return _explained(finding, match, index, judged) if finding.verdict else finding


def _verdict(judged: Judgement, move: str) -> str:
    loss, verdict = judged.chance(judged.best) - judged.chance(move), ""
    for name, least in zip(VERDICTS, ODDS_LOST if judged.are_odds else CHANCE_LOST, strict=True):
        if loss >= max(least, judged.margin):
            verdict = name
    return verdict


def _explained(finding: Finding, match: Match, index: int, judged: Judgement) -> Finding:
    game, view = match.game, match.branch(index).view(finding.seat)
    wrong, better = "", f"Better was {game.spell(view, finding.best)}"
    finding = finding._replace(line=[finding.move], best_line=[finding.best])
    if judged.are_odds:
        wrong = f"Its odds were {spell_odds(judged.chance(finding.move))}."
        better += f", at {spell_odds(judged.chance(finding.best))}"
    elif isinstance(game, OpenGame):
        line, best_line = (proof(game, view, move, judged) for move in (finding.move, finding.best))
        finding = finding._replace(line=list(line.moves), best_line=list(best_line.moves))
        if words := fault(game, line, best_line):
            wrong = f"It {words}."
        if words := merit_over(game, best_line, line, match.states[:index]):
            better += f", which {words}"
    return finding._replace(fault=wrong, reason=f"{wrong} {better}.".strip())


def accuracy(found: Sequence[Finding], seat: int) -> float | None:
    """How well the seat played, from 0 to 1. None if it never had a choice that was judged."""
    own = [finding for finding in found if finding.seat == seat and finding.had_choice]
    if not own:
        return None
    if shots := luck(own, seat):
        return shots.expected / shots.on_offer
    # lichess's curve. The harmonic mean keeps many quiet moves from hiding a few bad ones.
    marks = [min(max(1.031668 * exp(-4.354 * f.loss) - 0.031668, 0.1), 1) for f in own]
    mean = sum(marks) / len(marks)
    harmonic_mean = len(marks) / sum(1 / mark for mark in marks)
    return (mean + harmonic_mean) / 2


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
        if not any(
            abs(i - index) <= SAME_ERROR_PLIES and (found[i].seat, found[i].best) == missed
            for i in worst
        ):
            worst.append(index)
    return sorted(worst[:MAX_TURNING_POINTS])


def review_match(match: Match) -> list[Finding]:
    """A finding for each of `match.moves`. It warns if an outside engine fails."""
    if outside_judge := match.game.outside_judge(searches_path=True):
        try:
            return list(findings(match, judge=outside_judge))
        except Judge.Failed as failure:
            from warnings import warn

            warn(str(failure), RuntimeWarning, stacklevel=2)
        finally:
            outside_judge.close()
    return list(findings(match))
