"""Steps through a match."""

from ...engine.match import Match
from ...engine.picture import Note
from ...engine.text import whole_number
from ...games import find_entry
from ..console.bookmark import Place
from ..console.dialogue import Console, Reading
from ..draw.page import Page
from ..draw.spans import button
from ..matches import seating
from . import exports, match_view
from .help import game_topics

HELP = Reading(
    "Help",
    (
        "Enter or next: one move on",
        "back: one move back",
        "first, last, or a move's number: go there",
        "save: keep the record as a file",
        "menu, quit: leave",
    ),
)


def replay_page(console: Console, match: Match, step: int, seat: int) -> Page:
    total, screen = len(match.steps), console.screen
    shown = match.as_it_was(step)
    notices = [Note(f"Move {step} of {total}.", "strong")]
    if step == total:
        outcome = match.outcome
        result = seating.verdict(match, outcome) if outcome else "The game is unfinished."
        notices.append(Note(result, "second"))
    return Page(
        f"{find_entry(match.name).title}, replayed",
        lambda rows: match_view.board(shown, seat, screen, rows, takes_taps=False),
        "Enter for the next move" if step < total else "back or menu",
        ("help", "rules", *exports.words_for(match), "menu", "quit"),
        [button(word) for word in ("first", "back", "next", "last")],
        notices,
        match_view.players_bar(shown, screen),
    )


def replay(console: Console, match: Match, seat: int, place: Place, step: int = 0) -> None:
    """Ends only by `menu` or `quit`."""
    console.topics = {**game_topics(match.game, find_entry(match.name).title), "help": HELP}
    total = len(match.steps)
    step = min(max(step, 0), total)

    def page() -> Page:
        return replay_page(console, match, step, seat)

    while True:
        console.bookmark.move_to({**place, "step": step})
        word = console.ask(page).lower()
        if exports.obey(console, match, word):
            continue
        targets = {"": step + 1, "next": step + 1, "n": step + 1, "first": 0, "last": total}
        targets |= dict.fromkeys(("back", "b", "undo"), step - 1)
        target = targets.get(word, whole_number(word))
        if target is not None and 0 <= target <= total:
            step = target
        elif word in targets:
            console.say("That is the end of the game." if step else "That is the start.")
        else:
            console.say(f"Type next, back, first, last, or a move from 0 to {total}.")
