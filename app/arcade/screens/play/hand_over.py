"""The pages that hide the board while two people at one keyboard take turns at it."""

from collections.abc import Sequence

from ....engine.picture import Note
from ...draw.controls import Button, Control, Text
from ...draw.page import Narration, Page
from ...draw.viewport import Viewport
from ..parts import history, match_view, narration
from .notices import store_trouble
from .offers import describe_offer
from .viewer import Viewer

AGREE_PROMPT = "agree (yes or no)"
YES_OR_NO = (Button("yes", drawn_label="Yes"), Button("no", drawn_label="No"))
COMMAND_ROW = ("help", "rules", "undo", "menu", "quit")


def hand_over_page(viewer: Viewer, title: str, viewport: Viewport) -> Page:
    """Asks for the keyboard to be passed to the player whose turn it is."""
    match = viewer.match
    notes = history.news(match)[-1:]
    if offer := viewer.saved.document.offer:
        notes.append(Note(describe_offer(viewer.saved, offer), "second"))
    device = "device" if viewport.is_touch else "keyboard"
    notes.append(Note(f"Pass the {device} to {viewer.name_of(match.turn)}.", "strong"))
    page = _page(viewer, title, notes, "Enter when ready", [Button("", "Ready", is_primary=True)])
    remarks = [note.text for note in notes]
    if match.steps and match.is_preparation(len(match.steps) - 1):
        remarks.insert(0, f"{viewer.name_of(match.steps[-1].seat)} has finished setting up.")
    spoken = Narration(remarks=remarks, players=match_view.players(match))
    return page._replace(narration=lambda: spoken)


def consent_page(viewer: Viewer, title: str) -> Page:
    """Asks the other person at this keyboard to answer an offer."""
    assert viewer.offer_to_answer
    offer = describe_offer(viewer.saved, viewer.offer_to_answer)
    question = f"{offer} {viewer.name_of(viewer.own_seat)}, do you agree?"
    page = _page(viewer, title, [Note(question, "strong")], AGREE_PROMPT, YES_OR_NO)
    remarks = [*narration.low_time_warnings(viewer.match), question]
    return page._replace(narration=lambda: narration.narrate(viewer.match, viewer.seat, remarks))


def _page(
    viewer: Viewer,
    title: str,
    notes: list[Note],
    prompt: str,
    buttons: Sequence[Button],
) -> Page:
    texts: list[Control] = [Text(text, ink) for text, ink in notes]
    # Otherwise the next player could scroll back to the last one's board.
    has_secrets = viewer.match.game.has_secrets
    notices = store_trouble(viewer.saved)
    return Page(title, texts, prompt, COMMAND_ROW, buttons, notices=notices, hides_past=has_secrets)
