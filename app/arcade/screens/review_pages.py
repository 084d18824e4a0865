"""The pages of a review: its progress, its summary, and a turning point on the board."""

from collections.abc import Sequence
from itertools import accumulate

from ...engine.picture import Ink, Note
from ...engine.text import clip, listed
from ...games import find_entry
from ..draw.graph import graph
from ..draw.page import Narration, Page
from ..draw.spans import GAP, Block, Line, Span, button, fitted, wrapped
from ..draw.viewport import Viewport
from ..matches import seating
from . import match_view, review_words
from .sitting import Sitting
from .study import Study
from .verdict import verdict

MAX_REACH = 4
PROGRESS_COLUMNS = 30
LEAST_LUCK = 3
"""The hits that fill the graph of luck, unless there were more."""


def progress_page(study: Study, screen: Viewport) -> Page:
    done, total = len(study.found), len(study.match.steps)
    columns = min(PROGRESS_COLUMNS, screen.prose_width)
    full, empty = "█·" if screen.glyphs else "#."
    filled = columns * done // total
    bar = [Span(full * filled, "first"), Span(empty * (columns - filled), "faint")]
    lines = [[Span(f"Judged {done} of {total} moves.")], [button("", "Any key stops")]]
    if not screen.plain:
        lines = [[], lines[0], bar, [], lines[1]]
    share = ("", "A quarter", "Half", "Three quarters", "All")[4 * done // total]
    remarks = [f"Judging {total} moves. Any key stops.", share and f"{share} done."]
    return Page(_title(study), lambda rows: lines, narration=lambda: Narration(remarks=remarks))


def summary_page(study: Study, screen: Viewport, commands: Sequence[str] = ()) -> Page:
    match, points = study.match, study.points
    result = verdict(match, match.outcome) if match.outcome else "The game is unfinished."

    def told(text: str, priority: int = 9, ink: Ink = "") -> Block:
        return Block(wrapped(text, screen.prose_width, ink), priority)

    def body(rows: int) -> list[Line]:
        head = [GAP, told(result, 4, "strong"), GAP]
        foot = [
            GAP,
            told(review_words.course(study) * screen.plain),
            *map(told, review_words.standings(study)),
            GAP,
            Block([[Span("Turning points", "strong")]] if points else [], priority=3),
            *(Block(_point_lines(study, number, screen)) for number in range(len(points))),
            told(_without_points(study) * (not points)),
            GAP,
            told(review_words.judge(study), 8, "faint"),
        ]
        spare = rows - sum(len(block.lines) for block in head + foot if block.priority > 3)
        drawn = _graph(study, min(max((spare - 3) // 2, 1), MAX_REACH), screen)
        return fitted([*head, Block(drawn, priority=7), *foot], rows)

    def narration() -> Narration:
        """All of it, however little the screen has room for."""
        named = [f"{n}: {_verdict_line(study, index)}" for n, index in enumerate(points, 1)]
        turns = ["Turning points", *named] if points else [_without_points(study)]
        words = [result, review_words.course(study), *review_words.standings(study), *turns]
        tip = f"You can type {listed([*buttons, *commands])}"
        return Narration(remarks=[*words, review_words.judge(study), tip])

    notices = [Note(study.trouble, "bad")] if study.trouble else []
    if not study.is_whole:
        notices.append(Note(f"Stopped at {len(study.found)} of {len(match.steps)} moves.", "bad"))
    buttons = ["resume"] * (not study.is_whole) + ["next"] * bool(points)
    buttons += ["shots" if study.has_shots else "moves", "done"]
    prompt = f"turning point (1-{len(points)})" if len(points) > 1 else "next" if points else "done"
    page = Page(_title(study), body, prompt, commands, list(map(button, buttons)), notices)
    return page._replace(narration=narration)


def point_page(sitting: Sitting, study: Study, commands: Sequence[str]) -> Page:
    index, shown, points = sitting.step or 0, sitting.shown, study.points
    finding = study.found[index]
    seat = finding.seat if shown.game.has_secrets else sitting.seat or 0
    scene = match_view.scene(
        shown, seat, sitting.console.screen, takes_taps=False, is_flipped=sitting.is_flipped
    )
    look = match_view.look_at(shown, seat, sitting.is_flipped)
    look = look._replace(played=finding.move, better=finding.best)
    # One note, which is never left out. It gives the best odds, so the picture need not.
    picture = match_view.picture(shown, seat, look)._replace(status=())
    news = [Note(_in_full(study, index), "strong")]
    number = points.index(index) + 1
    buttons = ["back", *["next"] * (number < len(points)), "retry", "summary"]
    return Page(
        _title(study),
        scene._replace(picture=picture, news=news),
        f"turning point {number} of {len(points)}",
        commands,
        list(map(button, buttons)),
    )


def _title(study: Study) -> str:
    return f"{find_entry(study.match.name).title}, reviewed"


def _verdict_line(study: Study, index: int) -> str:
    what = review_words.A_VERDICT[study.found[index].verdict]
    return f"{review_words.headline(study, index)}, {what}"


def _in_full(study: Study, index: int) -> str:
    return f"{_verdict_line(study, index)}. {review_words.explanation(study, index)}"


def _point_lines(study: Study, number: int, screen: Viewport) -> list[Line]:
    """Plain output has room for the reason, and may be all that is ever shown."""
    index, key = study.points[number], str(number + 1)
    words = _in_full(study, index) if screen.plain else _verdict_line(study, index)
    return [
        [Span(f"{key if row == 0 else '':3}", "first", tap=key), span._replace(tap=key)]
        for row, (span,) in enumerate(wrapped(words, screen.prose_width - 3))
    ]


def _without_points(study: Study) -> str:
    judged = [finding for finding in study.found if finding.chance is not None]
    if not study.is_whole:
        return ""
    if not judged:
        return "There is no move here that this game can judge."
    if not any(finding.had_choice for finding in judged):
        return "No move had better odds than another, so it was all luck."
    return "There is no turning point."


def _graph(study: Study, reach: int, screen: Viewport) -> list[Line]:
    """Who stood better, or where the game cannot say, how seat 0's luck ran."""
    values = {i: 2 * f.lead - 1 for i, f in enumerate(study.found) if f.lead is not None}
    match = study.match
    names, sides = seating.names(match), match.game.sides(match.options)
    if values:
        is_short = all(clip(name, screen.prose_width // 5) == name for name in names)
        first, second = names if is_short or not all(sides) else sides
    else:
        shots = {i: f for i, f in enumerate(study.found) if f.hit is not None and f.seat == 0}
        surplus = list(accumulate(bool(f.hit) - (f.chance or 0) for f in shots.values()))
        scale = max([LEAST_LUCK, *map(abs, surplus)])
        values = {index: hits / scale for index, hits in zip(shots, surplus, strict=True)}
        first, second = "lucky", "unlucky"
    order = {index: place for place, index in enumerate(values)}
    pins = {order[index]: str(n) for n, index in enumerate(study.points, 1) if index in order}
    return graph(list(values.values()), (first, second), pins, reach, screen) if values else []
