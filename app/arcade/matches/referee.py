"""The one place that decides a stored match: what an act does to it, and when a flag has fallen.

It is pure. Given the same document and the same word from the store, a player, a watcher, the
menu and the scores all reach the same result.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple
from zlib import crc32

from ...engine.endings import CANCELLATION, ON_TIME, Ending
from ...engine.game import IllegalMove
from ...engine.match import Match
from ...store.models import LAPSE_SECONDS, Timing
from . import seating
from .document import Document, Offer
from .first_tries import is_first_try
from .results import results

EXCUSED_SECONDS = 8
"""The most that a turn is let off for waiting on the store and for the board."""
ALLOWANCE_SECONDS = 12
"""A player who is here calls their own flag. Others wait this much longer, for a slow save."""
ACTS_REMEMBERED = 8
NO_UNDO = "The first try counts, so it has no undo."


class Action(NamedTuple):
    """Something that a player did. It is plain data, so that it can be done again later."""

    id: str
    kind: str
    seat: int
    words: Sequence[str]
    position: int
    ending: str
    """With `position`, what the player saw."""
    used: int | None
    """The milliseconds that the turn had taken, if the act settles that."""


class TooLate(IllegalMove):
    def __init__(self) -> None:
        super().__init__("Too late: the game had moved on.")


def position(match: Match, seat: int) -> int:
    """While both prepare, the other seat's moves are no concern of this one."""
    return crc32(repr(moves_known(match, seat)).encode())


def moves_known(match: Match, seat: int | None) -> list[str]:
    if not (match.preparing and seating.players(match) == "online"):
        return match.moves
    own = [step.move for step in match.steps if step.seat == seat]
    return own + list(match.early if seat == 1 - match.turn else ())


def ending_of(match: Match) -> str:
    return match.ending.reason if match.ending else ""


def clock_runs(match: Match, has_friend: bool) -> bool:
    """Between friends, a seat's clock first runs after its first move."""
    if not match.control or match.outcome or match.preparing:
        return False
    return has_friend and match.has_played(match.turn)


def is_cut_off(timing: Timing, now: float) -> bool:
    """The machinery has lost touch with the player to move, whose clock therefore waits."""
    contact = timing["contact"]
    return contact is not None and now - max(contact, timing["since"]) > LAPSE_SECONDS


def time_used(match: Match, timing: Timing, now: float) -> int:
    until = (timing["contact"] or now) if is_cut_off(timing, now) else now
    return match.used + max(round((until - timing["since"]) * 1000), 0)


def has_flag_fallen(match: Match, timing: Timing, now: float) -> bool:
    """Only time that is known to have been usable counts, so a fallen flag stays fallen."""
    deadline = timing["since"] + match.clocks[match.turn] / 1000
    if timing["here_since"] is not None and timing["here_since"] < deadline:
        deadline += ALLOWANCE_SECONDS
    return (timing["contact"] or now) >= deadline


def may_cancel(match: Match) -> bool:
    return seating.players(match) == "online" and not all(map(match.has_played, (0, 1)))


def may_free_seat(match: Match) -> bool:
    return not (match.outcome or match.has_moved(seating.seat_of(match, 1)))


def offer_to_answer(document: Document, seat: int | None) -> Offer | None:
    """The offer that this seat has to answer, if any."""
    offer = document.offer
    return offer if offer and not offer.declined and seat == 1 - offer.seat else None


def perform(document: Document, act: Action, *, was_shown: bool = False) -> Document:
    """The document after the act. Raises IllegalMove if the game has moved on too far."""
    match = document.match.copy()
    is_current = (act.position, act.ending) == (position(match, act.seat), ending_of(match))
    if act.kind == "play":
        after = _play(document, act, was_shown)
    elif is_current or act.kind in TIMELESS:
        if act.used is not None and is_current:
            match.show_time(act.used)
        after = document._replace(match=match)
        after = RULES[act.kind](after, act) or after
    else:
        raise TooLate
    if after.match.ending and not document.match.ending:
        after = after._replace(offer=None)
    done = (*after.done, act.id)[-ACTS_REMEMBERED:]
    return after._replace(scored=after.scored or tuple(results(after.match)), done=done)


def _play(document: Document, act: Action, was_shown: bool) -> Document:
    """A move made in time overturns its own flag, and one that was shown is always kept."""
    ending, match = document.match.ending, document.match.branch()
    is_own_flag = ending == Ending(ON_TIME, act.seat)
    has_ended = ending and not (is_own_flag or was_shown)
    if has_ended or document.rematch_id or act.position != position(match, act.seat):
        raise TooLate
    if match.control:
        match.show_time(min(act.used or 0, match.clocks[match.turn] - 1))
    match.commit(act.seat, act.words)
    if ending and not (is_own_flag or match.outcome):
        match.end(ending)
    is_overturned = ending and not match.ending and "undo" not in match.aids
    return document._replace(
        match=match,
        offer=document.offer
        if match.ending or (document.offer == Offer("draw", act.seat) and not match.outcome)
        else None,
        scored=() if is_overturned else document.scored,
    )


def _keep_time(document: Document, act: Action) -> None:
    if act.position == position(document.match, act.seat):
        document.match.spend(0)


def _cancel(document: Document, act: Action) -> None:
    document.match.end(Ending(CANCELLATION, act.seat))


def _undo(document: Document, act: Action) -> Document:
    if is_first_try(document.match):
        raise IllegalMove(NO_UNDO)
    take_back(document.match, act.seat)
    return document._replace(offer=None)


def take_back(match: Match, seat: int) -> None:
    """At one keyboard that is the last move, whoever made it."""
    is_shared = seating.players(match) == "2" and match.steps and not match.preparing
    match.take_back(match.steps[-1].seat if is_shared else seat)


def _rename(document: Document, act: Action) -> None:
    _set_name(document.match, seating.role_of(document.match, act.seat), act.words[0])


def _set_name(match: Match, role: int, name: str) -> None:
    names = seating.given_names(match)
    match.rename([name if number == role else old for number, old in enumerate(names)])


def _mark(document: Document, act: Action) -> Document:
    marks, cells = set(document.marks), set(act.words)
    return document._replace(
        marks=tuple(sorted(marks | cells if act.kind == "mark" else marks - cells))
    )


def _offer(document: Document, act: Action) -> Document:
    if offer_to_answer(document, act.seat):
        raise IllegalMove("Answer the offer first: yes or no.")
    if document.rematch_id:
        raise TooLate
    return document._replace(offer=Offer(act.words[0], act.seat))


def _answer(document: Document, act: Action) -> Document:
    offer = offer_to_answer(document, act.seat)
    if offer is None or offer.kind != act.words[0]:
        raise IllegalMove("That offer has lapsed.")
    if act.kind == "decline":
        return document._replace(offer=offer._replace(declined=True))
    if offer.kind == "undo":
        take_back(document.match, offer.seat)
    elif offer.kind == "draw":
        document.match.agree_draw()
    return document._replace(
        offer=None, rematch_id=act.words[1] if offer.kind == "rematch" else None
    )


def _free_seat(document: Document, act: Action) -> Document:
    match = document.match
    if not may_free_seat(match):
        raise IllegalMove("Too late: your friend has moved.")
    _set_name(match, 1, "")
    match.forget_hints(seating.seat_of(match, 1))
    return document._replace(offer=None)


RULES: dict[str, Callable[[Document, Action], Document | None]] = {
    "begin": lambda document, act: None,
    "time": _keep_time,
    "resign": lambda document, act: document.match.resign(act.seat),
    "draw": lambda document, act: document.match.agree_draw(),
    "cancel": _cancel,
    "undo": _undo,
    "hint": lambda document, act: document.match.note_aid("hint", act.seat),
    "name": _rename,
    "mark": _mark,
    "unmark": _mark,
    "offer": _offer,
    "withdraw": lambda document, act: document._replace(offer=None),
    "agree": _answer,
    "decline": _answer,
    "free": _free_seat,
}
"""Each gets a document with a match of its own, and may return another document."""
TIMELESS = ("begin", "time", "hint", "name", "mark", "unmark", "resign")
"""These make sense wherever the game has got to."""
