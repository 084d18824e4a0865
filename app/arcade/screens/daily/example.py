"""A small worked example, for someone who has never played the daily puzzle."""

from collections.abc import Sequence
from datetime import date, timedelta

from ....engine.picture import Look, Mark, Note
from ....games.solo.daily.game import GAME, weekday
from ....games.solo.hunt import HuntView, Mission, ShotResult
from ...draw.controls import Button
from ...draw.page import Page
from ...draw.panel import Player
from ...draw.scene import Scene
from .marks import with_marks

COUNTS = {"A1": 0, "B1": 0, "A2": 0, "B2": 1, "A3": 0, "B3": 1}
CLEAR, SHIP = ["C1", "C2"], "C3"
EXAMPLE = HuntView(
    Mission(size=3, ships=1, shots=len(COUNTS) + 1),
    sonar=True,
    reports={cell: ShotResult(hit=False, nearby=count) for cell, count in COUNTS.items()},
)
EXPLANATION = (
    "Example: each number counts the ships that touch it. B1 is 0, so C1 and C2 are clear. "
    "B3 is 1, and only C3 is left, so the ship is there."
)


def easy_day(day: str) -> str:
    """The Monday on or before that day. A week's puzzles grow harder from Monday's."""
    given = date.fromisoformat(day)
    return str(given - timedelta(days=given.weekday()))


def example_page(title: str, day: str, commands: Sequence[str], notices: Sequence[Note]) -> Page:
    picture = with_marks(GAME.picture(EXAMPLE, Look()), CLEAR, ["B1", "B3"], is_marking=False)
    [grid] = picture.grids
    grid = grid._replace(marks=[*grid.marks, Mark("hint", [SHIP])])
    notices = list(notices)
    buttons = [Button("", "Play", is_primary=True)]
    if easy_day(day) != day:
        advice = f"{weekday(day)}'s puzzle is harder than this. Monday's is an easy start."
        notices.append(Note(advice, "second"))
        buttons.append(Button("easy", drawn_label="Easy board"))
    return Page(
        title=title,
        body=Scene(
            picture._replace(grids=[grid], status=()),
            players=[Player(0, "Example")],
            news=[Note(EXPLANATION)],
            takes_taps=False,
        ),
        prompt="Enter to play",
        commands=commands,
        buttons=buttons,
        notices=notices,
    )
