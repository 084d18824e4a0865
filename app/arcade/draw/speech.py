"""All that a screen reader could be told of a page. static/voice.js says what of it is new."""

import json
import re
from collections.abc import Sequence

from ...engine.text import listed
from .page import Narration, Page
from .panel import Player
from .scene import Scene
from .spans import ART_INK, Line, Span
from .words import sentence

SPEECH = 7772
TIP = "Type board for the position, or help."


def speech(page: Page, lines: Sequence[Line], replies: Sequence[str], prompt: str) -> str:
    """Members of a JSON object. `lines` are the page's body, as it is drawn."""
    narration = page.narration() if page.narration else Narration()
    opening, closing = [page.title or "Parlour"], [*narration.remarks]
    opening.append(
        _players(page.body.players if isinstance(page.body, Scene) else narration.players)
    )
    if isinstance(scene := page.body, Scene):
        closing += [] if page.narration else [note.text for note in scene.news[-1:]]
        # While the computer thinks, a score is about to change again.
        closing += [note.text for note in scene.picture.status if prompt]
        closing += [scene.guides[-1], TIP] if scene.guides else []
    elif not page.narration:
        opening += _prose(lines)
        opening += [f"You can also type {listed(list(page.commands))}"] * bool(page.commands)
    # Sentence by sentence, so that one that changes does not bring its neighbours with it.
    closing += [part for note in page.notices for part in re.split(r"(?<=[.!?]) ", note.text)]
    if isinstance(scene, Scene):
        closing, replies = _with_marked(closing, scene), _with_marked(replies, scene)
    fields = {
        "opening": _sentences(opening),
        "played": narration.played,
        "moves": narration.moves,
        "closing": _sentences(closing),
        "replies": _sentences(replies),
        "prompt": prompt and f"{prompt[0].upper()}{prompt[1:]}:",
    }
    return json.dumps(fields, separators=(",", ":"))[1:-1]


def speech_code(members: str, *, is_answered: bool) -> str:
    return f'\x1b]{SPEECH};{{{members},"answered":{json.dumps(is_answered)}}}\x07'


def _with_marked(texts: Sequence[str], scene: Scene) -> list[str]:
    """Names the squares that a sentence only points at."""
    marks = scene.picture.grids[0].marks
    names = [name for kind, cells in marks if kind == "possible" for name in cells]
    are_meant = names and any("marked square" in text for text in texts)
    return [*texts, f"Marked: {listed(names, 'and')}"] if are_meant else [*texts]


def _players(players: Sequence[Player]) -> str:
    named = [f"{p.name} ({', '.join(p.details)})" if p.details else p.name for p in players]
    return " against ".join(named) if len(named) > 1 else ""


def _prose(lines: Sequence[Line]) -> list[str]:
    """Joins what was wrapped, and leaves out art."""
    texts: list[str] = []
    for line in lines:
        text = " ".join("".join(map(_said, line)).split())
        is_art = [span.ink for span in line if span.text.strip()] == [ART_INK]
        if is_art or sum(map(str.isalnum, text)) * 2 <= len(text.replace(" ", "")):
            texts.append("")
        elif texts and texts[-1] and text[0].islower():
            texts[-1] += f" {text}"
        else:
            texts.append(text)
    return texts


def _said(span: Span) -> str:
    """A screen reader passes over the brackets that show which choice is made."""
    is_chosen = span.tap and span.text.startswith("[") and span.text.endswith("]")
    return f" {span.text[1:-1]} (chosen) " if is_chosen else span.text


def _sentences(texts: Sequence[str]) -> list[str]:
    return [sentence(text) for text in texts if text]
