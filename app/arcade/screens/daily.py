"""The way to a daily puzzle, the list of days, and the result to share."""

from contextlib import suppress

from ...engine.game import AnyGame
from ...engine.match import Match
from ...engine.options import Options
from ...engine.picture import Note
from ...engine.spelling import tidied
from ...engine.text import whole_number
from ...games import new_match
from ...games.catalogue import DAILY
from ...store.daily import Day, today
from ...store.errors import NotFound, Refused, StoreError, Unavailable
from ..console.dialogue import Console, Reading
from ..draw.page import Page
from ..draw.spans import Line, button, wrapped
from ..matches.first_tries import is_first_try
from ..matches.referee import NO_UNDO
from ..matches.saved_games import SavedGames
from ..matches.saved_match import SavedMatch
from . import reviewing
from .listing import entry_line
from .paging import Pager
from .saved_games import LIST_COMMANDS
from .sitting import Sitting

PRACTICE = Note("This is practice, and is not scored.", "second")
DAYS_LISTED = 28
DAYS_HELP = "Type a puzzle's number, or any earlier date as year-month-day."


def is_daily(game: AnyGame) -> bool:
    """It asks no more than this, so that other games need not import the puzzle."""
    return hasattr(game, "is_daily")


def is_on_its_day(match: Match) -> bool:
    """A first try that began on the puzzle's day counts for it, even if it ends after midnight."""
    return is_first_try(match) and match.date == match.options["date"]


def open_puzzle(console: Console, saved_games: SavedGames, given: Options) -> SavedMatch:
    """The player's first try, begun or taken up again. Raises Refused for a day that has none."""
    try:
        match = new_match(DAILY.name, **given)
    except ValueError as error:
        raise Refused(str(error)) from None
    try:
        [first_try] = saved_games.store.days(match.options["date"])["days"]
        try:
            return saved_games.open(first_try["id"])
        except Refused as error:
            if isinstance(error, NotFound) and not first_try["result"]:
                return SavedMatch.begin(saved_games.store, match, match_id=first_try["id"])
        console.say("You have had your first try.", "second")
    except Unavailable:
        console.say("Saved games are out of reach, so no try can count just now.")
    match.note_retry()
    return SavedMatch.begin(saved_games.store, match)


def choose_day(console: Console, saved_games: SavedGames) -> SavedMatch:
    from ...games.solo.daily.game import read_day

    bookmark = console.bookmark
    bookmark.move_to({"days": True})
    console.tell_host("invitation", code=None)
    console.topics = dict.fromkeys(("help", "rules"), Reading("Help", [DAYS_HELP]))
    # After midnight, a number must still open the day that was shown beside it.
    latest = today()
    with suppress(ValueError):
        latest = read_day(bookmark.recall("latest", latest))
    days, pager = (
        saved_games.store.days(latest, DAYS_LISTED)["days"],
        Pager(bookmark.recall("first", 0)),
    )
    begun = {summary["id"] for summary in saved_games.summaries()}

    def body(rows: int) -> list[Line]:
        guide = [[], *wrapped(DAYS_HELP, console.screen.prose_width, "faint")]
        items = [[_day_line(n, day, day["id"] in begun, console)] for n, day in enumerate(days, 1)]
        return guide + pager.window(items, rows - len(guide))

    page = Page("Daily puzzles", body, "number or date", LIST_COMMANDS)
    while True:
        bookmark.state = {"first": pager.first, "latest": latest}
        answer = tidied(console.ask(lambda: page))
        if answer.lower() == "more":
            pager.turn()
            continue
        if 1 <= (number := whole_number(answer) or 0) <= len(days):
            answer = days[number - 1]["day"]
        try:
            return open_puzzle(console, saved_games, {"date": answer})
        except Refused as error:
            console.say(DAYS_HELP if answer.isdigit() or not answer else str(error))


def _day_line(number: int, day: Day, is_begun: bool, console: Console) -> Line:
    state = "solved" + ", hinted" * day["hinted"] if day["result"] == "won" else day["result"]
    return entry_line(str(number), _named(day["day"]), state or "begun" * is_begun, console.screen)


def other_day(sitting: Sitting, rest: str) -> None:
    sitting.table.pause()
    sitting.rematch = choose_day(sitting.console, SavedGames(sitting.table.store))


def refusal_to_undo(sitting: Sitting) -> str:
    return NO_UNDO * is_first_try(sitting.match)


def refusal_to_share(sitting: Sitting) -> str:
    if not is_first_try(sitting.match):
        return "Only a first try has a result to share."
    return "The puzzle is not over yet." * (not sitting.match.outcome)


def offer_result(sitting: Sitting) -> None:
    """Gives the page the line to share, or takes it away. The store knows the streak."""
    match, streak = sitting.match, 0
    if not refusal_to_share(sitting):
        with suppress(StoreError):
            if is_on_its_day(match) and sitting.table.is_saved:
                streak = sitting.table.store.days(match.options["date"])["streak"]
        sitting.result = _result_line(sitting, streak)
    sitting.console.tell_host("invitation", code=None, result=sitting.result)


def _result_line(sitting: Sitting, streak: int) -> str:
    """It names no cell, and not even the order of the hits."""
    match, [scored] = sitting.match, sitting.table.document.scored
    chart = match.view(0)
    misses = len(match.steps) - chart.hits
    if scored["result"] != "won":
        parts = [f"{chart.hits} of {chart.mission.ships} ships"]
    else:
        parts = ["solved", {0: "no misses", 1: "1 miss"}.get(misses, f"{misses} misses")]
    parts += ["with hints"] * scored["assisted"]
    parts += [f"{streak}-day streak"] * bool(streak) + ["played late"] * (not is_on_its_day(match))
    return f"Parlour daily {match.options['date']}: {', '.join(parts)}"


def with_result(page: Page, sitting: Sitting) -> Page:
    """The page of any game, with the day in its title and the result at its end."""
    match, day = sitting.match, sitting.match.options["date"]
    page = page._replace(title=f"{'Daily' if is_first_try(match) else 'Practice'}, {_named(day)}")
    if not match.outcome:
        notes = [] if match.steps or is_first_try(match) else [PRACTICE]
        return page._replace(notices=[*page.notices, *notes])
    review = ["review"] * (not reviewing.refusal(sitting))
    sharing = ["share"] * (bool(sitting.result) and not sitting.console.screen.is_on_page)
    return page._replace(
        notices=[*page.notices, *([Note(sitting.result, "good")] if sitting.result else [])],
        buttons=[*map(button, [*sharing, *review, "days", "rematch", "menu"])],
    )


def share(sitting: Sitting, rest: str) -> None:
    is_on_page = sitting.console.screen.is_on_page
    way = "The button under the terminal takes this line" if is_on_page else "Copy this line"
    texts = [f"{way}, which gives nothing away:", "", sitting.result]
    sitting.console.read(Reading("Your result", texts))


def _named(day: str) -> str:
    from ...games.solo.daily.game import weekday

    return f"{weekday(day)[:3]} {day}"
