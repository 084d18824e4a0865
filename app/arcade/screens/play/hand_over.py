"""The pages that hide the board while two people at one keyboard take turns at it."""

from collections.abc import Sequence

from ....engine.picture import Note
from ...draw.page import Narration, Page
from ...draw.spans import Line, Span, button, wrapped
from ...draw.viewport import Viewport
from ..parts import history, match_view, narration
from .offers import describe_offer
from .viewer import Viewer

AGREE_PROMPT = "agree (yes or no)"
COMMAND_ROW = ("help", "rules", "undo", "menu", "quit")


def hand_over_page(viewer: Viewer, title: str, viewport: Viewport) -> Page:
    """Asks for the keyboard to be passed to the player whose turn it is."""
    match = viewer.match
    notes = history.news(match)[-1:]
    if offer := viewer.saved.document.offer:
        notes.append(Note(describe_offer(viewer.saved, offer), "second"))
    notes.append(Note(f"Pass the keyboard to {viewer.name_of(match.turn)}.", "strong"))
    page = _page(viewer, title, notes, viewport, "Enter when ready", [button("", "Ready")])
    spoken = Narration(remarks=[note.text for note in notes], players=match_view.players(match))
    return page._replace(narration=lambda: spoken)


def consent_page(viewer: Viewer, title: str, viewport: Viewport) -> Page:
    """Asks the other person at this keyboard to answer an offer."""
    assert viewer.offer_to_answer
    offer = describe_offer(viewer.saved, viewer.offer_to_answer)
    question = f"{offer} {viewer.name_of(viewer.own_seat)}, do you agree?"
    buttons = [button("yes"), button("no")]
    page = _page(viewer, title, [Note(question, "strong")], viewport, AGREE_PROMPT, buttons)
    remarks = [*narration.low_time_warnings(viewer.match), question]
    return page._replace(narration=lambda: narration.narrate(viewer.match, viewer.seat, remarks))


def _page(
    viewer: Viewer,
    title: str,
    notes: list[Note],
    viewport: Viewport,
    prompt: str,
    buttons: Sequence[Span],
) -> Page:
    lines: list[Line] = []
    for text, ink in notes:
        lines += [[], *wrapped(text, viewport.prose_width, ink)]
    # Otherwise the next player could scroll back to the last one's board.
    has_secrets = viewer.match.game.has_secrets
    return Page(title, lambda rows: lines, prompt, COMMAND_ROW, buttons, hides_past=has_secrets)
