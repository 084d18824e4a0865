"""What needs the other person's consent: an undo, a draw or a rematch."""

from ...engine.game import IllegalMove
from ...games import find_entry
from ..console.dialogue import Console
from ..draw.page import Page
from ..draw.spans import button, wrapped
from ..matches import seating
from ..matches.document import Offer
from ..matches.saved_match import Table
from .help import GAME_COMMANDS

PROMPT = "agree (yes or no)"
YES = ("yes", "y", "accept")
NO = ("no", "n", "decline")
ASKS = {"undo": "asks to undo a move", "draw": "offers a draw", "rematch": "offers a rematch"}


def describe(table: Table, offer: Offer) -> str:
    names = seating.names(table.match)
    if offer.declined:
        is_own = table.online and offer.seat != table.seat and table.seat is not None
        return f"{seating.YOU if is_own else names[1 - offer.seat]} declined the {offer.kind}."
    if table.online and offer.seat == table.seat:
        return f"Waiting for {names[1 - offer.seat]} to agree to the {offer.kind}."
    return f"{names[offer.seat]} {ASKS[offer.kind]}."


def awaiting(table: Table) -> Offer | None:
    """The friend's offer, if this player has one to answer."""
    offer = table.offer
    if offer and not offer.declined and table.seat == 1 - offer.seat:
        return offer
    return None


def propose(table: Table, offer: Offer) -> None:
    def action() -> None:
        if not awaiting(table):
            table.offer = offer

    if awaiting(table):
        raise IllegalMove("Answer the offer first: yes or no.")
    table.change_position(offer.seat, action)


def settle(table: Table, offer: Offer, *, agreed: bool, sequel: str | None = None) -> None:
    def action() -> None:
        if table.online and table.offer != offer:
            raise IllegalMove("That offer has lapsed.")
        if agreed and offer.kind == "undo":
            table.match.take_back(offer.seat)
        elif agreed and offer.kind == "draw":
            table.match.agree_draw()
        table.offer = None if agreed else offer._replace(declined=True)
        table.sequel = sequel

    table.change_position(1 - offer.seat, action)


def ask_across_table(console: Console, table: Table, offer: Offer) -> None:
    """Asks the other person at this keyboard, on a screen that shows nobody's secrets."""
    table.stop_clock()
    other = seating.names(table.match)[1 - offer.seat]
    text = f"{describe(table, offer)} {other}, do you agree?"
    page = Page(
        find_entry(table.match.name).title,
        lambda rows: [[], *wrapped(text, console.screen.room, "strong")],
        PROMPT,
        GAME_COMMANDS,
        [button("yes"), button("no")],
        hides_past=table.match.game.has_secrets,
    )
    while (word := console.ask(lambda: page).lower()) not in (*YES, *NO, "undo"):
        console.say("Type yes or no.")
    if word != "undo":
        settle(table, offer, agreed=word in YES)
