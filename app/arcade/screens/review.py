"""Works a review out, and shows it."""

import time
from collections.abc import Callable
from contextlib import ExitStack

from ...engine.game import IllegalMove
from ...games import find_entry
from ..console.dialogue import Console
from ..draw.page import Page
from . import commands, reviewing
from .faults import blaming
from .help import game_topics
from .play_watch import PlayWatch
from .review_pages import point_page, progress_page, summary_page
from .sitting import Sitting
from .study import Study

SECONDS_BETWEEN_CHECKS = 0.1
SECONDS_BETWEEN_PAGES = 0.3
PLAIN_SECONDS_BETWEEN_PAGES = 5
SECONDS_UNANNOUNCED = 0.4
"""A review that is quicker than this shows no progress, and takes no key."""


class _Stopped(Exception):
    pass


def review(sitting: Sitting) -> None:
    """Ends only by an exception, such as ToMenu."""
    console, match, bookmark = sitting.console, sitting.match, sitting.console.bookmark
    console.topics = game_topics(match.game, match.options, find_entry(match.name).title, "review")
    with blaming(match.name):
        sitting.study = study = Study(console, match)
        watch = None if sitting.source else PlayWatch(sitting)
        bookmark.move_to(sitting.place())
        sitting.recall()
        while True:
            reviewing.follow_game(sitting, match)
            bookmark.state = sitting.state()
            if not (study.is_whole or study.is_stopped):
                _work(console, study)
                if watch:
                    watch.catch_up()
                continue
            if sitting.step not in study.points:
                sitting.step = len(match.steps)
            if (answer := console.ask_or_hear(lambda: _page(sitting), watch)) is not None:
                try:
                    commands.obey(sitting, answer)
                except IllegalMove as refusal:
                    console.say(str(refusal))


def print_review(sitting: Sitting) -> None:
    """For output that is no terminal."""
    with blaming(sitting.match.name):
        study = Study(sitting.console, sitting.match)
        if not study.is_whole:
            study.work(lambda: None)
        sitting.console.show(summary_page(study, sitting.console.screen)._replace(buttons=()))


def _page(sitting: Sitting) -> Page:
    study, row = sitting.own_study, commands.row(sitting)
    if sitting.step in study.points:
        page = point_page(sitting, study, row)
    else:
        page = summary_page(study, sitting.console.screen, row)
    return reviewing.with_offer(page, sitting)


def _work(console: Console, study: Study) -> None:
    # An outside engine may be slow to start, and the screen must not stand still meanwhile.
    next_check = next_page = time.monotonic() + SECONDS_UNANNOUNCED * (not study.expert)
    is_stopped: Callable[[], bool] | None = None

    def interrupt() -> None:
        nonlocal next_check, next_page, is_stopped
        if (now := time.monotonic()) < next_check:
            return
        next_check = now + SECONDS_BETWEEN_CHECKS
        is_stopped = is_stopped or keys.enter_context(console.working())
        if now >= next_page:
            is_plain = console.screen.plain
            next_page = now + (PLAIN_SECONDS_BETWEEN_PAGES if is_plain else SECONDS_BETWEEN_PAGES)
            console.show(progress_page(study, console.screen))
        if is_stopped():
            raise _Stopped

    with ExitStack() as keys:
        try:
            study.work(interrupt)
        except _Stopped:
            study.is_stopped = True
