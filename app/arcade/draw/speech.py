"""All that a screen reader could be told of a page. The browser's voice.js says what is new."""

import json
import re
from collections.abc import Sequence

from ...engine.text import listed
from .ansi import compact_json, private_code
from .page import Narration, Page, body_lines
from .panel import Player
from .scene import UNLIMITED_ROWS, Scene
from .spans import ART_INK, Line, Span
from .touch import choosing_for_typing
from .viewport import Viewport
from .words import sentence

SPEECH = 7772
TIP = "Type board for the position, or help."
TOUCH_TIP = "The text field takes moves too. Write board there to hear the position."
"""A screen reader cannot reach the drawn board, and `board` has no button."""


def speech(
    page: Page, lines: Sequence[Line], replies: Sequence[str], prompt: str, is_touch: bool = False
) -> str:
    """The sentences for a page whose body was drawn as `lines`, as a JSON object.

    The opening is said before the latest moves, and the closing after them. Replies answer what
    the player has just typed.
    """
    narration = page.narration() if page.narration else Narration()
    scene = page.body if isinstance(page.body, Scene) else None
    opening = [page.title or "Parlour", _players(scene.players if scene else narration.players)]
    closing = list(narration.remarks)
    if scene:
        if scene.news and not page.narration:
            closing.append(scene.news[-1].text)
        if prompt:  # While the computer thinks, a score is about to change again.
            closing += [note.text for note in scene.picture.status]
        if scene.guides:
            closing += [scene.guides[-1], TOUCH_TIP if is_touch else TIP]
    elif not page.narration:
        if not callable(page.body):  # Controls are read whole, however few of them are drawn.
            lines = body_lines(page, UNLIMITED_ROWS, Viewport(is_touch=is_touch))
        opening += _prose(lines)
        if page.commands:
            opening.append(f"You can also type {listed(list(page.commands))}")
    for note in page.notes():
        # Sentence by sentence, so that one that changes is not said with all its neighbours.
        closing += re.split(r"(?<=[.!?]) ", note.text)
    if scene and replies:
        replies = _with_marked(replies, scene)
    elif scene:
        closing = _with_marked(closing, scene)
    if is_touch:
        opening = [choosing_for_typing(text) for text in opening]
        closing = [choosing_for_typing(text) for text in closing]
    fields = {
        "opening": _sentences(opening),
        "played": narration.played,
        "moves": narration.moves,
        "closing": _sentences(closing),
        "replies": _sentences(replies),
        "prompt": f"{prompt[0].upper()}{prompt[1:]}:" if prompt else "",
    }
    return compact_json(fields)


def speech_code(said: str, *, is_answered: bool) -> str:
    """The escape code that carries a speech to the browser."""
    return private_code(SPEECH, compact_json({**json.loads(said), "answered": is_answered}))


def _with_marked(texts: Sequence[str], scene: Scene) -> list[str]:
    """Adds the squares that the board marks as possible, unless the texts name them all."""
    marks = scene.picture.grids[0].marks
    names = [name for kind, cells in marks if kind == "possible" for name in cells]
    if set(names) <= set(re.findall(r"\w+", " ".join(texts))):
        return list(texts)
    return [*texts, f"Marked: {listed(names, 'and')}"]


def _players(players: Sequence[Player]) -> str:
    named = [
        f"{player.name} ({', '.join(player.details)})" if player.details else player.name
        for player in players
    ]
    return " against ".join(named) if len(named) > 1 else ""


def _prose(lines: Sequence[Line]) -> list[str]:
    """The lines as text, with wrapped sentences joined again and any art left out."""
    texts: list[str] = []
    for line in lines:
        text = " ".join("".join(_said(span) for span in line).split())
        if _is_art(line, text):
            texts.append("")
        elif texts and texts[-1] and text[0].islower():
            texts[-1] += f" {text}"
        else:
            texts.append(text)
    return texts


def _is_art(line: Line, text: str) -> bool:
    """Whether a line is all in the colour of art, or at least half of it is signs."""
    inks = [span.ink for span in line if span.text.strip()]
    letters = [character for character in text if character.isalnum()]
    return inks == [ART_INK] or len(letters) <= len(text.replace(" ", "")) / 2


def _said(span: Span) -> str:
    """Says which choice is made, since a screen reader skips the brackets that show it."""
    is_chosen = span.ink == "good" and span.text.startswith("[") and span.text.endswith("]")
    return f" {span.text[1:-1]} (chosen) " if is_chosen else span.text


def _sentences(texts: Sequence[str]) -> list[str]:
    return [sentence(text) for text in texts if text]
