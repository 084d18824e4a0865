"""The next deduction, from what the player knows, and in words."""

from collections.abc import Collection
from typing import NamedTuple

from ....engine.text import counted, listed
from ..hunt import HuntView
from .deduction import (
    NESTED,
    OVERLAPPING,
    Clue,
    Deduction,
    from_one,
    from_two,
    members,
    surroundings,
)


class Hint(NamedTuple):
    """One deduction for the player: its words, and the cells that it shows to be ships or clear."""

    words: str
    counts: list[str]
    """The cells whose numbers it rests on."""
    ships: list[str]
    clear: list[str]


def next_hint(view: HuntView, marks: Collection[str] = ()) -> Hint:
    """The next step towards a ship, leaving out those that the player has marked already.

    No deduction rests on a mark, since it may be wrong. The game must not be over.
    """
    names, marked = view.mission.cells(), _mask(view, marks)
    steps, ends = _way_to_a_ship(view, marked)
    ways = []
    for end in ends:
        unmarked = [step for step in _needed(view, steps, end) if step.clear & ~marked]
        ways.append([*unmarked, end])
    step = min(ways, key=len)[0]
    return Hint(
        _words(view, step),
        [names[clue.place] for clue in step.clues],
        _named(view, step.ships),
        _named(view, step.clear),
    )


def proved(view: HuntView) -> tuple[list[str], list[str]]:
    """The ships and the clear cells that can be told without another shot."""
    ships = clear = 0
    while steps := _easiest(_clues(view, ships, clear)):
        for step in steps:
            ships, clear = ships | step.ships, clear | step.clear
    return _named(view, ships), _named(view, clear)


def _way_to_a_ship(view: HuntView, marked: int) -> tuple[list[Deduction], list[Deduction]]:
    """Deductions that clear cells, in order, and those that then find a ship."""
    steps: list[Deduction] = []
    clear = 0
    while True:
        found = _easiest(_clues(view, 0, clear))
        if ends := [step for step in found if step.ships]:
            return steps, ends
        steps.append(min(found, key=lambda step: (bool(step.clear & ~marked), _size(step))))
        clear |= steps[-1].clear


def _needed(view: HuntView, steps: list[Deduction], end: Deduction) -> list[Deduction]:
    """Those of the steps that `end` rests on."""
    around, needed = surroundings(view.mission.size), [end]
    for step in reversed(steps):
        if any(around[clue.place] & step.clear for later in needed for clue in later.clues):
            needed.insert(0, step)
    return needed[:-1]


def _easiest(clues: list[Clue]) -> list[Deduction]:
    found = [*from_one(clues)] or [*from_two(clues, NESTED)] or [*from_two(clues, OVERLAPPING)]
    return sorted(found, key=_size)


def _size(step: Deduction) -> int:
    """How hard a deduction is to see. A 0 is the easiest, however many cells it clears."""
    return sum(clue.cells.bit_count() for clue in step.clues if clue.ships)


def _clues(view: HuntView, ships: int, clear: int) -> list[Clue]:
    around, reports = surroundings(view.mission.size), view.reports
    ships |= _mask(view, [name for name in reports if reports[name].hit])
    settled = ships | clear | _mask(view, reports)
    return [
        Clue(place, cells, (reports[name].nearby or 0) - (around[place] & ships).bit_count())
        for place, name in enumerate(view.mission.cells())
        if name in reports and (cells := around[place] & ~settled)
    ]


def _words(view: HuntView, step: Deduction) -> str:
    def cells(mask: int) -> str:
        return listed(_named(view, mask), "and")

    def number(clue: Clue) -> str:
        name = view.mission.cells()[clue.place]
        return f"{view.reports[name].nearby} at {name}"

    def needs(clue: Clue) -> str:
        has_some = not number(clue).startswith(f"{clue.ships} ")
        return (
            f"The {number(clue)} needs {counted(clue.ships, 'more ship' if has_some else 'ship')}"
        )

    first, last = step.clues[0], step.clues[-1]
    full = f"{cells(step.ships)} {'holds a ship' if step.ships.bit_count() == 1 else 'hold ships'}"
    empty = f"{cells(step.clear)} {'is' if step.clear.bit_count() == 1 else 'are'} clear"
    shared = cells(first.cells & last.cells)
    if first == last and step.ships:
        return f"{needs(first)}, and has no other room, so {full}."
    if first == last:
        has = "has no ship around it" if number(first).startswith("0") else "needs no more ships"
        return f"The {number(first)} {has}, so {empty}."
    if not step.ships:
        return (
            f"{needs(first)} among {shared}. That is all that the {number(last)} needs, so {empty}."
        )
    return (
        f"{needs(first)}, but the {number(last)} allows only {last.ships} among {shared}. "
        f"So {full}{f', and {empty}' if step.clear else ''}."
    )


def _mask(view: HuntView, names: Collection[str]) -> int:
    return sum(1 << place for place, name in enumerate(view.mission.cells()) if name in names)


def _named(view: HuntView, cells: int) -> list[str]:
    names = view.mission.cells()
    return sorted(names[place] for place in members(cells))
