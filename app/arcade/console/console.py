"""Shows a page and waits for an answer, while it listens to the web server."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, Any

from ...engine.picture import Ink, Note
from ...engine.text import clip, printable, width
from ..draw.button_rows import MORE, has_more_button
from ..draw.controls import Button
from ..draw.page import Page, compose, with_margin
from ..draw.spans import Line, paragraphs
from ..draw.touch import choosing_for_typing
from ..draw.viewport import Viewport
from .bookmark import Bookmark
from .display import Display
from .info import InfoPager, InfoText
from .keyboard import Keyboard
from .monitor import Monitor
from .pauses import checking_for_keys, is_answer_waiting, pausing
from .time_zone import use_time_zone

if TYPE_CHECKING:  # Each is imported only for a visitor who needs it.
    from .announcer import Announcer
    from .host_link import Host

MAX_ANSWER_LENGTH = 200
MAX_ECHO_COLUMNS = 40
GO_BACK = "go back"
"""What a browser's Back types. It closes a text such as the help, or else leaves the screen."""
QUICK_CHECK_SECONDS = 0.1
SLOW_CHECK_SECONDS = 0.5
SECONDS_A_LINE = 0.9

Events = dict[str, dict[str, Any]]
"""What has happened while the prompt waited, by kind: the server's messages, or a new size."""


class Quit(Exception):
    """The player has asked to leave."""


class Parked(Exception):
    """Ends this process to save memory. The server later starts another from the bookmark."""


class Console:
    """What the screens talk to the player through. `host` is the web server, if there is one."""

    def __init__(self, display: Display, host: "Host | None" = None, *, fast: bool = False) -> None:
        welcome = host.welcome if host else {}
        self.display = display
        self.host = host
        self.bookmark = Bookmark(welcome.get("bookmark"))
        self.visitor_is_here: bool = welcome.get("here", True)
        self.is_repeating = False
        """The last answer came from the bookmark, and not from the keyboard."""
        self.is_parked = False
        display.plain = display.plain or bool(welcome.get("plain"))
        display.is_on_page = bool(welcome.get("page"))
        display.owns_scrollback = host is not None
        display.rows_to_keep = welcome.get("rows_used", 0)
        display.follow_page(welcome)
        if welcome.get("time_zone"):
            use_time_zone(welcome["time_zone"], welcome["utc_offset"])
        self._announcer: Announcer | None = None
        self._set_screen_reader(bool(welcome.get("reader")))
        self._keyboard = Keyboard()
        self._keyboard.typed = self.bookmark.typed
        self._has_pauses = not fast and sys.stdin.isatty() and display.is_terminal
        self._notice: Note | None = None
        self._info: InfoPager | None = None
        self._has_more_button = False
        self._last_answer = ""
        self._last_printed: list[Line] = []
        """In plain output, the top of the last page. It is not printed twice running."""
        self._events: Events = {}

    @property
    def viewport(self) -> Viewport:
        return self.display.viewport

    def say(self, text: str, ink: Ink = "bad") -> None:
        """Shows `text` above the prompt, until the next answer. For good news, ink is "good"."""
        self._notice = Note(choosing_for_typing(text) if self.viewport.is_touch else text, ink)

    def clear_notice(self) -> None:
        self._notice = None

    @property
    def typed(self) -> str:
        """The half-typed answer, after news has cut a prompt short."""
        return self._keyboard.typed

    def drop_typing(self) -> None:
        """Throws a half-typed answer away."""
        self._keyboard.typed = ""

    def show_info(self, info: InfoText) -> None:
        """Shows `info` in place of the page's body, until the next answer."""
        self._info = InfoPager(info, self.bookmark.info_line if self.is_repeating else 0)
        self._last_printed = []

    def tell_host(self, kind: str, /, **fields: object) -> None:
        if self.host:
            self.host.tell(kind, **fields)

    def has_been_seen(self, topic: str) -> bool:
        """Whether the screen has been in the visitor's sight since `topic` was first asked about.

        If not, the screen's monitor is woken once the visitor has seen it.
        """
        return self.host is None or self.host.ask("receipt", topic=topic).get("is_seen") is True

    def was_typed_after_seeing(self, topic: str, answer: str) -> bool:
        """Whether all of an answer, and its Enter, was typed once `has_been_seen` was true."""
        if self.host is None:
            return True
        typed_since: int = self.host.ask("receipt", topic=topic).get("typed_since", 0)
        return typed_since > len(answer)

    # Showing a page.

    def show(self, page: Page, *, is_asking: bool = False) -> None:
        shown = page._replace(shows_more=self.bookmark.shows_more)
        if self._notice:
            shown = shown._replace(notices=[*shown.notices, self._notice])
        if self._info:
            shown = self._info.cover(shown, self.viewport)
        top, notices, commands = compose(shown, self.viewport)
        self._has_more_button = has_more_button(top + commands)
        if not self.viewport.plain:
            self.display.paint(top + notices + commands, hides_past=page.hides_past)
        elif top == self._last_printed:
            self.display.paint(notices)  # A screen reader need not hear the board again.
        else:
            self.display.paint([[], *top, *notices, *commands], hides_past=page.hides_past)
        self._last_printed = top if self.viewport.plain else []
        self._announce(page, top[1:], page.prompt if is_asking else "")

    def _announce(self, page: Page, body: list[Line], prompt: str) -> None:
        if not self._announcer:
            return
        replies = [self._notice.text] if self._notice else []
        if not self._info:
            self._announcer.body = body
        elif self._info.first_line == 0:  # It is heard whole, however many screens it fills.
            replies += [self._info.info.heading, *self._info.info.texts]
        self._announcer.announce(page, replies, prompt, self.viewport.is_touch)

    def announce_changes(self) -> None:
        """Tells a screen reader what has changed on the page. A signal handler may call this."""
        if self._announcer:
            self._announcer.refresh()

    def redraw_if_resized(self, make_page: Callable[[], Page]) -> None:
        """For a page that is shown with no prompt, as while the computer thinks."""
        if not self.display.plain and self.display.follow_size():
            self.show(make_page())

    def pause(self, seconds: float) -> None:
        """Waits, except with --fast or a pipe. Keys that are pressed meanwhile are kept."""
        if self._has_pauses and seconds > 0:
            time.sleep(seconds)

    def tell_story(self, title: str, texts: Sequence[str]) -> bool:
        """Shows a line at a time, until a key is pressed. Returns False if there are no pauses."""
        if not self._has_pauses or self.bookmark.is_resuming or self._announcer:
            return False
        with pausing() as pause:
            self.show(Page(title, lambda rows: [], buttons=[Button("", "Any key skips", "Skip")]))
            for line in paragraphs(texts, self.viewport.prose_width):
                self.display.append(with_margin(line, self.viewport))
                if pause(SECONDS_A_LINE):
                    break
        return True

    @contextmanager
    def watching_for_keys(self, *, needs_visitor: bool = False) -> Iterator[Callable[[], bool]]:
        """For long work. Gives a function, to call often, that says whether a key was pressed.

        With `needs_visitor`, the work stalls while the visitor is away, so this may raise Parked.
        """
        if not self.bookmark.is_resuming:
            self.tell_host("bookmark", bookmark=self._bookmark_data(typed=""))
        # The answer that woke a parked screen is for that screen, and is no key to stop its work.
        keeps_typing = not self._has_pauses or (self.bookmark.is_resuming and is_answer_waiting())
        with nullcontext(checking_for_keys()) if keeps_typing else pausing() as pause:

            def was_key_pressed() -> bool:
                self._collect_events(None)
                if self._events.pop("park", None):
                    if needs_visitor and not self.visitor_is_here:
                        self._park()
                    self.tell_host("busy")
                self._follow_display(self._events)
                return pause(0)

            yield was_key_pressed

    # Waiting for an answer.

    def ask(
        self,
        make_page: Callable[[], Page],
        monitor: Monitor | None = None,
        is_pasted: Callable[[str], bool] = lambda answer: False,
    ) -> str | None:
        """Shows the page, and returns the player's answer, or None when `monitor` has news.

        An answer that `is_pasted` may be of any length.
        """
        while True:
            line = self._next_line(make_page, monitor)
            if line is None:
                self._info = None
                return None
            answer = line.strip()
            if self._has_more_button and answer.lower() == MORE.answer:
                self.bookmark.shows_more = not self.bookmark.shows_more
                continue
            if self.bookmark.shows_more and not self.is_repeating:
                self.bookmark.shows_more = False
                if answer.lower() == GO_BACK:
                    continue
            self._notice = None
            if self._info and not answer and not self.viewport.plain:
                # This Enter belongs to the text that is being read, and not to the screen.
                if not self._info.turn():
                    self._info = None
                continue
            if self._info and answer.lower() == GO_BACK:
                self._info = None
                continue
            self._info = None
            if len(answer) <= MAX_ANSWER_LENGTH or is_pasted(answer):
                self._last_answer = answer
                return answer
            self.say(f"That is too long: an answer has at most {MAX_ANSWER_LENGTH} letters.")

    def _next_line(self, make_page: Callable[[], Page], monitor: Monitor | None) -> str | None:
        """A line from the bookmark or from the keyboard, or None when `monitor` has news."""
        bookmark = self.bookmark
        self.is_repeating = bool(bookmark.to_repeat)
        if self.is_repeating:
            return bookmark.to_repeat.pop(0)
        self._notice = self._notice or bookmark.notice
        bookmark.notice = None
        while True:
            self.tell_host("bookmark", bookmark=self._bookmark_data(typed=""))
            page = make_page()
            self.show(page, is_asking=True)
            bookmark.is_resuming = False
            prompt = self.display.safe(f"{' ' * self.viewport.margin}{printable(page.prompt)} > ")
            self._keyboard.let_arrows_answer(page.has_arrow_keys and not self._info)
            line, has_news = self._wait(prompt, monitor)
            if line is not None and self._keyboard.undo_arrow(line):
                continue
            if line is not None:
                self._acknowledge(line)
                return line
            if self.viewport.plain:
                self.display.write("\n")
            if has_news:
                return None

    def _acknowledge(self, line: str) -> None:
        if self._announcer:
            self._announcer.is_answered = True
        if not sys.stdin.isatty():  # No terminal echoes an answer that comes from a pipe.
            echo = clip(printable(line[:MAX_ANSWER_LENGTH]), MAX_ECHO_COLUMNS)
            self.display.write(f"{echo.rstrip()}\n")

    def _wait(self, prompt: str, monitor: Monitor | None) -> tuple[str | None, bool]:
        """Returns the line typed, or None to draw the page again, and whether there is news."""
        while True:
            interval = QUICK_CHECK_SECONDS if monitor and monitor.is_urgent else SLOW_CHECK_SECONDS
            line = self._keyboard.read(prompt, lambda: self._collect_events(monitor), interval)
            if line is not None:
                return line, False
            events, self._events = self._events, {}
            needs_redraw = self._follow_display(events)
            has_news = bool(monitor and "changed" in events and monitor.catch_up())
            if "park" in events:
                if needs_redraw or "changed" in events:
                    self.tell_host("busy")
                else:
                    self._park()
            is_wrapped = width(prompt + self._keyboard.typed) >= self.viewport.columns
            if has_news or needs_redraw or is_wrapped:
                return None, has_news
            # Nothing changed. On a terminal, overwrite the prompt. On a pipe, do not repeat it.
            if self.display.is_terminal:
                self.display.write("\r")
            else:
                prompt = ""

    def _park(self) -> None:
        self.is_parked = True
        self.tell_host("parked", bookmark=self._bookmark_data(self._keyboard.typed))
        raise Parked

    def _collect_events(self, monitor: Monitor | None) -> bool:
        """Runs in a signal handler while the prompt waits. Returns whether to end the wait."""
        for event in self.host.events() if self.host else ():
            kind = event["type"]
            if kind == "visitor":
                self.visitor_is_here = event["here"]
            elif kind == "park" and monitor and not monitor.may_park(is_idle=event["is_idle"]):
                self.tell_host("busy")
            elif monitor or kind != "changed":
                self._events[kind] = event
        if self.display.measure() != (self.display.columns, self.display.rows):
            self._events["resize"] = {}
        if monitor and monitor.is_due():
            self._events["changed"] = {}
        return bool(self._events)

    def _follow_display(self, events: Events) -> bool:
        """Applies a new size or the web page's new settings. Returns whether to draw again."""
        before = (self.viewport, self._announcer)
        self.display.follow_size()
        if settings := events.get("view"):
            self.display.plain = settings["plain"]
            self.display.follow_page(settings)
            self._set_screen_reader(settings["reader"])
        needs_redraw = "redraw" in events or (self.viewport, self._announcer) != before
        if needs_redraw:
            self._last_printed = []
        return needs_redraw

    def _set_screen_reader(self, is_on: bool) -> None:
        if not is_on:
            self._announcer = None
        elif not self._announcer:
            from .announcer import Announcer

            self._announcer = Announcer(self.display.write)

    def _bookmark_data(self, typed: str) -> dict[str, Any]:
        info = (self._last_answer, self._info.first_line) if self._info else None
        return self.bookmark.data(self._notice, info, typed)
