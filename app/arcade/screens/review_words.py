"""What a review says."""

from collections import Counter
from itertools import groupby

from ...engine.match import Match
from ...engine.reasons import ALIKE
from ...engine.review import VERDICTS, Luck, accuracy, luck
from ...engine.text import counted
from ..matches import seating
from .match_view import first_number
from .study import Study

CLEAR_LEAD = 0.15
"""Beyond an even chance."""
SHORTEST_SPELL = 3
MAX_SPELLS = 5
LUCKY_HITS = 1.0
A_VERDICT = {"inaccuracy": "an inaccuracy", "mistake": "a mistake", "blunder": "a blunder"}


def turn_name(study: Study, index: int) -> str:
    """Such as "move 12". Each seat counts its own, and a move that was not judged is none."""
    this = study.found[index]
    own = (f for f in study.found[: index + 1] if f.seat == this.seat and f.chance is not None)
    if this.hit is not None:
        return f"shot {sum(1 for _ in own)}"
    # Where the second seat began, as Black may in a set-up position, it had move 1 to itself.
    earlier = first_number(study.match) - 1 + (this.seat < study.found[0].seat)
    return f"move {earlier + sum(1 for _ in own)}"


def headline(study: Study, index: int) -> str:
    """Who did what, and when."""
    match, finding = study.match, study.found[index]
    who = f", {seating.names(match)[finding.seat]}" * (match.game.seats == 2)
    move = _spelled(match, index, finding.move)
    return f"{turn_name(study, index).capitalize()}{who}: {move}"


def explanation(study: Study, index: int) -> str:
    finding = study.found[index]
    if finding.hit is not None:
        return f"{'It hit, by luck' if finding.hit else 'It missed'}. {finding.reason}"
    if finding.is_exact:
        return finding.reason
    return f"{finding.reason} Chances fell from {finding.best_chance:.0%} to {finding.chance:.0%}."


def standings(study: Study) -> list[str]:
    """A line for each seat: how well it played, and how lucky it was."""
    lines = []
    for seat, name in enumerate(seating.names(study.match)):
        share, shots = accuracy(study.found, seat), luck(study.found, seat)
        parts = [] if share is None else [f"accuracy {share:.0%}"]
        if shots:
            parts = [*(parts or ["every shot was a guess"]), _luck(shots)]
        elif share is not None:
            parts.append(_errors(study, seat))
        if parts:
            lines.append(f"{name}: {'; '.join(parts)}.")
    return lines


def _errors(study: Study, seat: int) -> str:
    counts = Counter(finding.verdict for finding in study.found if finding.seat == seat)
    errors = [counted(counts[v], v).replace("cys", "cies") for v in VERDICTS[::-1] if counts[v]]
    return ", ".join(errors) or "no errors"


def _luck(shots: Luck) -> str:
    surplus = shots.hits - shots.expected
    word = "fair luck" if abs(surplus) < LUCKY_HITS else "lucky" if surplus > 0 else "unlucky"
    return f"{counted(shots.hits, 'hit')} made, {shots.expected:.1f} expected: {word}"


def course(study: Study) -> str:
    """Who stood better, as the graph shows it."""
    names = seating.names(study.match)
    leaders = [
        (index, "neither" if abs(f.lead - 0.5) < CLEAR_LEAD else names[f.lead < 0.5])
        for index, f in enumerate(study.found)
        if f.lead is not None
    ]
    spells = [list(spell) for _, spell in groupby(leaders, lambda pair: pair[1])]
    lasting = [spell[0] for spell in spells if len(spell) >= SHORTEST_SPELL or spell is spells[-1]]
    changes = [next(same) for _, same in groupby(lasting, lambda pair: pair[1])]
    words = [
        f"{name.lower() if name == seating.YOU else name} from {turn_name(study, index)}"
        for index, name in changes[-MAX_SPELLS:]
    ]
    return f"Who stood better: {', then '.join(words)}." if words else ""


def judge(study: Study) -> str:
    """What the verdicts rest on."""
    judged = [finding for finding in study.found if finding.chance is not None]
    if not judged:
        return ""
    if study.expert:
        return f"Judged by {study.expert.name}."
    if study.has_shots:
        return "Odds are from what was known at the time."
    if all(finding.is_exact for finding in judged):
        return "Every move is judged exactly."
    ending = " The ending is exact." * judged[-1].is_exact
    return f"This judge sees tactics, and misses deep plans.{ending}"


def every_move(study: Study) -> list[str]:
    lines = []
    for index, finding in enumerate(study.found):
        if finding.chance is not None:
            line = f"{headline(study, index)}, {finding.chance:.0%}"
            if finding.verdict:
                line += f", {A_VERDICT[finding.verdict]}. Best: {_best(study, index)}"
            lines.append(f"{line}.")
    return lines


def every_shot(study: Study) -> list[str]:
    """One seat's and then the other's, since each tells its own story."""
    lines: list[str] = []
    seats = enumerate(seating.names(study.match))
    for seat, name in sorted(seats, key=lambda pair: seating.is_computer(study.match, pair[0])):
        own = [(i, f) for i, f in enumerate(study.found) if f.seat == seat and f.hit is not None]
        lines += [""] * bool(lines) + [f"{name}:"] * (study.match.game.seats == 2)
        for number, (index, shot) in enumerate(own, 1):
            cell, result = _spelled(study.match, index, shot.move), "hit" if shot.hit else "missed"
            other = f"best {_best(study, index)}" if shot.loss >= ALIKE else "none better"
            lines.append(f"{number}: {cell} {result} at {shot.chance:.0%}; {other}")
    return lines


def _best(study: Study, index: int) -> str:
    finding = study.found[index]
    return f"{_spelled(study.match, index, finding.best)}, {finding.best_chance:.0%}"


def _spelled(match: Match, index: int, move: str) -> str:
    return match.game.spell(match.branch(index).view(match.steps[index].seat), move)
