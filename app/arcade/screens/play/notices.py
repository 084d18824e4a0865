"""The notices of a match in play: trouble with saving, an offer, and who else is here."""

from ....engine.picture import Note
from ...console.console import Console
from ...matches import seating
from ...matches.saved_match import SavedMatch
from ..parts.result import who_had_hints
from .offers import describe_offer
from .viewer import Viewer


def notices(viewer: Viewer, console: Console) -> list[Note]:
    saved = viewer.saved
    notes = store_trouble(saved)
    if offer := saved.document.offer:
        notes.append(Note(describe_offer(saved, offer), "second"))
    if saved.online and not saved.store_error:
        notes += _company(viewer, console)
    return notes


def unshown_notices(viewer: Viewer, console: Console) -> list[str]:
    """What a screen reader is still told, where the screen has no row to spare for it."""
    if _is_short_of_rows(viewer, console) and not notices(viewer, console):
        return [f"{viewer.name_of(1 - viewer.own_seat)} is here."]
    return []


def _is_short_of_rows(viewer: Viewer, console: Console) -> bool:
    """Whether friends are well into a game on an upright phone.

    A standing "Bob is here" would take the place of the score there, or of your own fleet.
    """
    saved, match, viewport = viewer.saved, viewer.match, console.viewport
    if not saved.has_friend or saved.seat is None or match.outcome:
        return False
    return viewport.narrow and viewport.has_shapes and match.has_played(0) and match.has_played(1)


def store_trouble(saved: SavedMatch) -> list[Note]:
    """A warning, if the store cannot be used. Every page of a match in play shows it."""
    if not saved.store_error:
        return []
    effect = (
        "Your friend's moves cannot arrive" if saved.is_saved else "This game is not being saved"
    )
    text = f"{effect}: {saved.store_error}."
    if saved.online and saved.match.control and not saved.match.outcome:
        text += " The clocks wait."
    return [Note(text, "bad")]


def _company(viewer: Viewer, console: Console) -> list[Note]:
    """Who else is at an online game."""
    saved = viewer.saved
    has_free_seat = not saved.has_friend and not saved.match.outcome
    if saved.seat is None:
        if has_free_seat:
            return [Note("You are watching. The host has freed a seat: join takes it.", "second")]
        return [Note("You are watching.", "faint")]
    if has_free_seat:
        return _invitation(saved, console)
    return _friend(viewer, console) if saved.has_friend else []


def _invitation(saved: SavedMatch, console: Console) -> list[Note]:
    if console.host:
        way_in = f"{console.host.welcome.get('origin', '')}/#join={saved.code}"
    else:
        way_in = f"python run.py join {saved.code}"
    return [Note(f"Waiting for a friend. Code: {saved.code}", "second"), Note(way_in, "strong")]


def _friend(viewer: Viewer, console: Console) -> list[Note]:
    saved, match, seat = viewer.saved, viewer.match, viewer.own_seat
    friend = 1 - seat
    name = viewer.name_of(friend)
    hints = f" {who_had_hints(match)}" if friend in match.hinted and not match.outcome else ""
    if not saved.present[seating.role_of(match, friend)]:
        return [Note(f"{name} has gone, and can come back.{hints}", "second")]
    if hints:
        return [Note(f"{name} is here.{hints}", "good")]
    if viewer.offer_to_answer or _is_short_of_rows(viewer, console):
        return []  # An offer shows that they are here. A phone says only when they have gone.
    has_name = seating.given_names(match)[seating.role_of(match, seat)]
    if has_name or match.has_moved(seat) or match.outcome:
        return [Note(f"{name} is here.", "good")]
    verb = "write" if console.viewport.is_touch else "type"
    return [Note(f"{name} is here. To give your name, {verb}: name Sam", "good")]
