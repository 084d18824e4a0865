"""What a player should know besides the board: the friend, an offer, trouble with saving."""

from ...engine.picture import Note
from ..console.dialogue import Console
from ..matches import seating
from ..matches.saved_match import Table
from . import offers


def standing(console: Console, table: Table) -> list[Note]:
    notes = []
    if table.trouble:
        loss = (
            "Your friend's moves cannot arrive"
            if table.is_saved
            else "This game is not being saved"
        )
        notes.append(Note(f"{loss}: {table.trouble}.", "bad"))
    if table.offer:
        notes.append(Note(offers.describe(table, table.offer), "second"))
    elif table.online and not table.trouble:
        notes += _company(console, table)
    return notes


def _company(console: Console, table: Table) -> list[Note]:
    if not table.has_friend:
        if table.match.outcome:
            return []
        if console.host:
            way = f"{console.host.welcome.get('origin', '')}/#join={table.code}"
        else:
            way = f"python run.py join {table.code}"
        return [Note(f"Waiting for a friend. Code: {table.code}", "second"), Note(way, "strong")]
    match = table.match
    names = seating.names(match)
    if table.seat is None:
        return [Note("You are watching.", "faint")]
    friend = 1 - table.seat
    if not table.present[seating.swap(match, friend)]:
        return [Note(f"{names[friend]} has gone, and can come back.", "second")]
    is_new = not (seating.given_names(match)[table.role or 0] or match.has_moved(table.seat))
    tip = " To give your name, type: name Sam" if is_new else ""
    return [Note(f"{names[friend]} is here.{tip}", "good")]
