"""The sentences of a review. An `index` is a move's place in the match, from 0."""

from collections import Counter
from itertools import groupby

from ....engine.hints import are_alike
from ....engine.match import Match
from ....engine.review import VERDICTS, Luck, accuracy, luck
from ....engine.text import counted, spell_odds
from ...matches import seating
from ..parts.history import first_move_number
from .analysis import Analysis

EVEN_CHANCE = 0.5
CLEAR_LEAD = 0.15
"""How far above an even chance a side must be to stand better."""
SHORTEST_LEAD = 3
"""A lead that lasts for fewer moves is not mentioned."""
MOST_LEADS = 5
NEITHER = "neither side"
LUCKY_HITS = 1.0
WITH_ARTICLE = {"inaccuracy": "an inaccuracy", "mistake": "a mistake", "blunder": "a blunder"}
MARKS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
PLURAL = {"inaccuracy": "inaccuracies", "mistake": "mistakes", "blunder": "blunders"}


def move_name(analysis: Analysis, index: int) -> str:
    """Such as "move 12" or "shot 3". Each seat counts its own, and only those that were judged."""
    this = analysis.findings[index]
    so_far = analysis.findings[: index + 1]
    count = len([each for each in so_far if each.seat == this.seat and each.chance is not None])
    if this.hit is not None:
        return f"shot {count}"
    number = first_move_number(analysis.match) - 1 + count
    if this.seat < analysis.findings[0].seat:
        number += 1  # Black began, from a set-up position, and had the first number to itself.
    return f"move {number}"


def headline(analysis: Analysis, index: int) -> str:
    """Such as "Move 12, Ann: Nf3"."""
    match, finding = analysis.match, analysis.findings[index]
    who = f", {seating.names(match)[finding.seat]}" if match.game.seats == 2 else ""
    return f"{move_name(analysis, index).capitalize()}{who}: {spelled(match, index, finding.move)}"


def verdict_in_brief(analysis: Analysis, index: int) -> str:
    return f"{headline(analysis, index)}, {WITH_ARTICLE[analysis.findings[index].verdict]}"


def verdict_in_full(analysis: Analysis, index: int, *, has_chances: bool = True) -> str:
    finding = analysis.findings[index]
    if finding.hit is not None:
        why = f"{'It hit, by luck' if finding.hit else 'It missed'}. {finding.reason}"
    elif finding.is_exact or not has_chances:
        why = finding.reason
    else:
        fall = f"Chances fell from {finding.best_chance:.0%} to {finding.chance:.0%}."
        why = f"{finding.reason} {fall}"
    return f"{verdict_in_brief(analysis, index)}. {why}"


def performances(analysis: Analysis) -> list[str]:
    """A line for each seat: how well it played, and how lucky it was."""
    lines = []
    for seat, name in enumerate(seating.names(analysis.match)):
        share, shots = accuracy(analysis.findings, seat), luck(analysis.findings, seat)
        if shots:
            skill = "every shot was a guess" if share is None else f"accuracy {share:.0%}"
            lines.append(f"{name}: {skill}; {_luck(shots)}.")
        elif share is not None:
            lines.append(f"{name}: accuracy {share:.0%}; {_errors(analysis, seat)}.")
    return lines


def what_accuracy_means(analysis: Analysis) -> str:
    seats = range(analysis.match.game.seats)
    if all(accuracy(analysis.findings, seat) is None for seat in seats):
        return ""
    if analysis.has_shots:
        return "Accuracy is 100% if every shot had the best odds on offer."
    return "Accuracy is 100% if no move gave up any chance of winning."


def _errors(analysis: Analysis, seat: int) -> str:
    counts = Counter(finding.verdict for finding in analysis.findings if finding.seat == seat)
    errors = []
    for verdict in reversed(VERDICTS):
        if count := counts[verdict]:
            errors.append(f"{count} {verdict if count == 1 else PLURAL[verdict]}")
    return ", ".join(errors) or "no clear errors"


def _luck(shots: Luck) -> str:
    surplus = shots.hits - shots.expected
    if abs(surplus) < LUCKY_HITS:
        word = "fair luck"
    else:
        word = "lucky" if surplus > 0 else "unlucky"
    made = f"{counted(shots.hits, 'hit')} in {counted(shots.shots, 'shot')} ({shots.hit_rate:.0%})"
    return f"{made}, at average odds of {shots.average_odds:.0%}: {word}"


def who_led(analysis: Analysis) -> str:
    """The graph in words: who stood better, and from which move."""
    leaders = {
        index: _leader(analysis.match, finding.lead)
        for index, finding in enumerate(analysis.findings)
        if finding.lead is not None
    }
    # Each run is the indexes of moves in a row that had the same leader.
    runs = [list(run) for _, run in groupby(leaders, lambda index: leaders[index])]
    changes: list[int] = []
    for run in runs:
        is_lasting = len(run) >= SHORTEST_LEAD or run is runs[-1]
        is_new = not changes or leaders[changes[-1]] != leaders[run[0]]
        if is_lasting and is_new:
            changes.append(run[0])
    if changes and leaders[changes[0]] == NEITHER:
        changes = changes[1:]  # An even start goes without saying.
        if not changes:
            return "Neither side stood clearly better for long."
    told = [f"{leaders[i]} from {move_name(analysis, i)}" for i in changes[-MOST_LEADS:]]
    return f"Who stood better: {', then '.join(told)}." if told else ""


def _leader(match: Match, lead: float) -> str:
    if abs(lead - EVEN_CHANCE) < CLEAR_LEAD:
        return NEITHER
    name = seating.names(match)[0 if lead > EVEN_CHANCE else 1]
    return name.lower() if name == seating.YOU else name


def who_judged(analysis: Analysis) -> str:
    """What the verdicts rest on."""
    judged = [finding for finding in analysis.findings if finding.chance is not None]
    if not judged:
        return ""
    if analysis.engine:
        where = ", in your browser" if analysis.is_judged_on_page else ""
        return f"Judged by {analysis.engine.name}{where}."
    if analysis.has_shots:
        return "Odds are estimates, from what was known."
    if all(finding.is_exact for finding in judged):
        return "Every move is judged exactly."
    ending = " The ending is exact." if judged[-1].is_exact else ""
    return f"Judged by Parlour. This judge sees tactics, and misses deep plans.{ending}"


def why_no_turning_point(analysis: Analysis) -> str:
    judged = [finding for finding in analysis.findings if finding.chance is not None]
    if not analysis.is_complete:
        return ""
    if not judged:
        return "There is no move here that this game can judge."
    if not any(finding.had_choice for finding in judged):
        return "No move had better odds than another, so it was all luck."
    return "No turning point was found."


def every_move(analysis: Analysis) -> list[str]:
    lines = []
    for index, finding in enumerate(analysis.findings):
        if finding.chance is not None:
            line = f"{headline(analysis, index)}, {finding.chance:.0%}"
            if finding.verdict:
                best = f"{spelled(analysis.match, index, finding.best)}, {finding.best_chance:.0%}"
                line += f", {WITH_ARTICLE[finding.verdict]}. Best: {best}"
            lines.append(f"{line}.")
    return lines


def every_shot(analysis: Analysis) -> list[str]:
    """One seat's shots and then the other's, with the computer's last."""
    match = analysis.match
    lines: list[str] = []
    for seat in sorted(range(match.game.seats), key=lambda seat: seating.is_computer(match, seat)):
        if lines:
            lines.append("")
        if match.game.seats == 2:
            lines.append(f"{seating.names(match)[seat]}:")
        lines += _shots_of(analysis, seat)
    return lines


def _shots_of(analysis: Analysis, seat: int) -> list[str]:
    lines: list[str] = []
    for index, shot in enumerate(analysis.findings):
        if shot.seat == seat and shot.hit is not None:
            cell = spelled(analysis.match, index, shot.move)
            result = "hit" if shot.hit else "missed"
            odds, best_odds = shot.chance or 0, shot.best_chance or 0
            other = "none better"
            if not are_alike(odds, best_odds):
                other = f"best {spelled(analysis.match, index, shot.best)}, {spell_odds(best_odds)}"
            lines.append(f"{len(lines) + 1}: {cell} {result} at {spell_odds(odds)}; {other}")
    return lines


def spelled(match: Match, index: int, move: str) -> str:
    return match.game.spell(match.branch(index).view(match.steps[index].seat), move)
