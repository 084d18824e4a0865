"""What a player should know besides the board: the friend, an offer, trouble with saving."""

from ...engine.picture import Note
from ...engine.text import listed
from ..matches import referee, seating
from ..matches.document import Offer
from ..matches.summaries import OFFER_WORDS
from .offers import step_on_offer
from .sitting import Sitting
from .verdict import hints_used, verdict


def notes(sitting: Sitting) -> list[Note]:
    table, match, notes = sitting.table, sitting.match, []
    if outcome := match.outcome:
        present = (0, 1) if table.shares_keyboard else (sitting.seat,)
        is_winner_here = outcome.winner is not None and outcome.winner in present
        notes.append(Note(verdict(match, outcome, is_winner_here), "second"))
        steps = [f"{word} for level {n}" for word, n in step_on_offer(sitting).items()]
        if steps and not sitting.console.screen.is_cramped:  # There its button has to do.
            notes.append(Note(f"Type {listed(steps)}.", "faint"))
    if table.store_error:
        loss = (
            "Your friend's moves cannot arrive"
            if table.is_saved
            else "This game is not being saved"
        )
        waits = " The clocks wait." * bool(table.online and match.control and not outcome)
        notes.append(Note(f"{loss}: {table.store_error}.{waits}", "bad"))
    if offer := table.document.offer:
        notes.append(Note(describe_offer(sitting, offer), "second"))
    return notes + (_company(sitting) if table.online and not table.store_error else [])


def describe_offer(sitting: Sitting, offer: Offer) -> str:
    table, asker, other = (
        sitting.table,
        sitting.name_of(offer.seat),
        sitting.name_of(1 - offer.seat),
    )
    if offer.declined:
        is_own = table.online and table.seat == 1 - offer.seat
        return f"{seating.YOU if is_own else other} declined the {offer.kind}."
    if table.online and offer.seat == table.seat:
        return f"Waiting for {other} to agree to the {offer.kind}."
    return f"{asker} {OFFER_WORDS[offer.kind]}. {_consequence(sitting, offer)}"


def _consequence(sitting: Sitting, offer: Offer) -> str:
    match, asker = sitting.match, sitting.name_of(offer.seat)
    if offer.kind == "draw":
        return "Agreeing ends the game, with no winner."
    if offer.kind == "rematch":
        return "Agreeing starts a new game, with the sides swapped."
    seen = ", after all that was hidden has been seen" * match.game.hides_something
    if (outcome := match.outcome) and not match.is_cancelled:
        result = (
            "the draw" if outcome.winner is None else f"{sitting.name_of(outcome.winner)}'s win"
        )
        kept = " The scores keep it." * sitting.table.online
        return f"Agreeing cancels {result}{seen}.{kept}"
    if outcome:
        return f"Agreeing opens the game again{seen}."
    after = match.copy()
    referee.take_back(after, offer.seat)
    if after.preparing:
        return f"Agreeing takes back all play so far, and {asker} sets up again."
    if (count := len(match.steps) - len(after.steps)) == 1:
        return "Agreeing takes back the last move."
    if count > 2 or match.steps[-1].seat == offer.seat:
        return f"Agreeing takes back the last {count} moves."
    return f"Agreeing takes back {asker}'s last move and the reply."


def _company(sitting: Sitting) -> list[Note]:
    table, match, host = sitting.table, sitting.match, sitting.console.host
    if table.seat is None:
        if table.has_friend or match.outcome:
            return [Note("You are watching.", "faint")]
        return [Note("You are watching. The host has freed a seat: join takes it.", "second")]
    if not table.has_friend:
        if match.outcome:
            return []
        way = f"{host.welcome.get('origin', '')}/#join=" if host else "python run.py join "
        return [
            Note(f"Waiting for a friend. Code: {table.code}", "second"),
            Note(f"{way}{table.code}", "strong"),
        ]
    friend = 1 - table.seat
    hints = f" {hints_used(match)}" * (friend in match.hinted and not match.outcome)
    if not table.present[seating.role_of(match, friend)]:
        return [Note(f"{sitting.name_of(friend)} has gone, and can come back.{hints}", "second")]
    if sitting.awaiting and not hints:
        return []
    is_new = not (seating.given_names(match)[table.role or 0] or match.has_moved(table.seat))
    tip = " To give your name, type: name Sam" * (is_new and not match.outcome)
    return [Note(f"{sitting.name_of(friend)} is here.{hints or tip}", "good")]
