"""The pages of a game in play: the board and its prompt, and those that hide the board."""

from collections.abc import Sequence
from functools import partial

from ...engine.picture import Note
from ...engine.text import width
from ...games import find_entry
from ..draw.page import Narration, Page
from ..draw.spans import Line, Span, button, wrapped
from . import by_ear, daily, exports, marking, match_view, reviewing
from .offers import step_on_offer
from .play_notes import describe_offer, notes
from .sitting import Sitting

MAX_PROMPT_SHARE = 0.7
AGREE = "agree (yes or no)"
BARE_COMMANDS = ("help", "rules", "undo", "menu", "quit")


def play_page(sitting: Sitting, commands: Sequence[str] = ()) -> Page:
    scene = match_view.scene(
        sitting.match,
        sitting.seat,
        sitting.console.screen,
        chosen=sitting.partial.chosen if sitting.partial else "",
        hint=sitting.hint,
        takes_taps=sitting.may_move and not sitting.awaiting,
        is_flipped=sitting.is_flipped,
        own_seat=sitting.table.seat if sitting.table.online else None,
    )
    title = find_entry(sitting.match.name).title
    page = Page(title, scene, _prompt(sitting), commands, _buttons(sitting), notes(sitting))
    if daily.is_daily(sitting.match.game):
        page = daily.with_result(marking.with_marking(page, scene, sitting), sitting)
    return page._replace(narration=partial(by_ear.narration, sitting))


def hand_over_page(sitting: Sitting) -> Page:
    match, offer = sitting.match, sitting.table.document.offer
    said = [Note(describe_offer(sitting, offer), "second")] if offer else []
    request = Note(f"Pass the keyboard to {sitting.name_of(match.turn)}.", "strong")
    words = [*match_view.news(match)[-1:], *said, request]
    page = _without_board(sitting, words, "Enter when ready", [button("", "Ready")])
    narration = Narration(remarks=[note.text for note in words], players=match_view.players(match))
    return page._replace(narration=lambda: narration)


def consent_page(sitting: Sitting) -> Page:
    """Asks the other person at this keyboard."""
    assert sitting.awaiting
    question = f"{sitting.name_of(sitting.own_seat)}, do you agree?"
    words = [Note(f"{describe_offer(sitting, sitting.awaiting)} {question}", "strong")]
    page = _without_board(sitting, words, AGREE, [button("yes"), button("no")])
    return page._replace(narration=partial(by_ear.narration, sitting, [words[0].text]))


def _without_board(sitting: Sitting, words: list[Note], prompt: str, buttons: list[Span]) -> Page:
    def body(rows: int) -> list[Line]:
        paragraphs = (wrapped(text, sitting.console.screen.prose_width, ink) for text, ink in words)
        return [line for paragraph in paragraphs for line in ([], *paragraph)]

    match = sitting.match
    title = find_entry(match.name).title
    return Page(title, body, prompt, BARE_COMMANDS, buttons, hides_past=match.game.has_secrets)


def _buttons(sitting: Sitting) -> list[Span]:
    match = sitting.match
    if sitting.awaiting:
        return [button("yes"), button("no")]
    if match.outcome:
        table = sitting.table
        has_opponent = sitting.seat is not None and (table.has_friend or not table.online)
        again = ["rematch", *step_on_offer(sitting)] * has_opponent
        review = ["review"] * (not reviewing.refusal(sitting))
        return list(map(button, [*again, *review, "menu", *exports.words_for(sitting)]))
    if sitting.seat is None and not sitting.table.has_friend:
        return [button("join")]
    if sitting.partial:
        return list(map(button, [*sitting.partial.choices, "back"]))
    shortcuts = match.game.shortcuts(match.view(sitting.seat)) if sitting.may_move else ()
    hinted = [button(sitting.hint, f"play {sitting.hint}")] if sitting.hint else []
    return [*map(button, shortcuts), *hinted]


def _prompt(sitting: Sitting) -> str:
    match, seat, table = sitting.match, sitting.seat, sitting.table
    if sitting.awaiting:
        return AGREE
    if seat is None:
        return "watching"
    if match.outcome:
        return "menu" if table.online and not table.has_friend else "rematch or menu"
    if not sitting.may_move:
        return "waiting"
    wanted = sitting.partial.wanted if sitting.partial else match.game.prompt(match.view(seat))
    named = f"{sitting.name_of(seat)}, {wanted}"
    fits = width(named) <= sitting.console.screen.prose_width * MAX_PROMPT_SHARE
    return named if table.shares_keyboard and fits else wanted
