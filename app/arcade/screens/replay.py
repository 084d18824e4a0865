"""Steps through a match."""

from ...engine.game import IllegalMove
from ...engine.picture import Note
from ...games import find_entry
from ..draw.page import Page
from ..draw.spans import button
from . import by_ear, commands, exports, match_view, reviewing
from .faults import blaming
from .help import game_topics
from .play_watch import PlayWatch
from .sitting import Sitting
from .verdict import verdict


def replay_page(sitting: Sitting) -> Page:
    match, shown, screen = sitting.match, sitting.shown, sitting.console.screen
    step, total = len(shown.steps), len(match.steps)
    result = verdict(match, match.outcome) if match.outcome else "The game is unfinished."
    *first, menu, leave = commands.row(sitting)
    reviews = [] if reviewing.refusal(sitting) else ["review"]
    page = Page(
        f"{find_entry(match.name).title}, replayed",
        match_view.scene(
            shown, sitting.seat or 0, screen, takes_taps=False, is_flipped=sitting.is_flipped
        ),
        "Enter for the next move" if step < total else "back or menu",
        (*first, *exports.words_for(sitting), menu, leave),
        list(map(button, ["first", "back", "next", "last", *reviews])),
        [Note(f"Move {step} of {total}.", "strong"), Note(result, "second")],
        narration=lambda: by_ear.narration(sitting),
    )
    return reviewing.with_offer(page, sitting)


def replay(sitting: Sitting) -> None:
    """Ends only by an exception, such as ToMenu."""
    console, match = sitting.console, sitting.match
    console.topics = game_topics(match.game, match.options, find_entry(match.name).title, "replay")
    with blaming(match.name):
        console.bookmark.move_to(sitting.place())
        sitting.recall()
        watch = PlayWatch(sitting) if sitting.came_from == "play" else None
        while True:
            reviewing.follow_game(sitting, match)
            console.bookmark.move_to(sitting.place())
            console.bookmark.state = sitting.state()
            if (answer := console.ask_or_hear(lambda: replay_page(sitting), watch)) is not None:
                try:
                    commands.obey(sitting, answer)
                except IllegalMove as refusal:
                    console.say(str(refusal))
