"""Shows a page and gets an answer. The words that work everywhere are handled here."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from ...engine.picture import Ink, Note
from ...engine.spelling import tidied
from ...engine.text import clip, printable, width
from ..draw.page import Page, compose, with_margin
from ..draw.spans import Line, Span, button, paragraphs
from ..draw.viewport import Viewport
from .bookmark import Bookmark
from .display import Display
from .keyboard import Keyboard, new_keys, pauses

if TYPE_CHECKING:
    from .announcer import Announcer
    from .host_link import Host

MAX_ANSWER_LENGTH = 200
QUICK_CHECK_SECONDS = 0.1
SLOW_CHECK_SECONDS = 0.5
SECONDS_A_LINE = 0.9


class Quit(Exception):
    pass


class ToMenu(Exception):
    pass


class Parked(Exception):
    """The host has let this process go, and keeps its bookmark."""


class Reading(NamedTuple):
    """Text that stands in for a page's body until Enter is pressed. The prompt stays the same."""

    heading: str
    texts: Sequence[str]


class Watch(Protocol):
    """Something besides the keyboard that can change the page."""

    @property
    def is_urgent(self) -> bool: ...

    def may_park(self, *, is_idle: bool) -> bool: ...

    def is_due(self) -> bool:
        """Whether to catch up now. A signal handler asks, so it must not call the store."""

    def catch_up(self) -> bool:
        """Returns whether the page has changed."""


class Console:
    def __init__(self, screen: Display, host: "Host | None" = None, *, fast: bool = False) -> None:
        self.display = screen
        self.host = host
        self.topics: dict[str, Reading] = {}
        """What `help` and `rules` show here."""
        self.is_repeating = False
        """The last answer came from the bookmark, and not from the keyboard."""
        welcome = host.welcome if host else {}
        self.visitor_is_here: bool = welcome.get("here", True)
        self.bookmark = Bookmark(welcome.get("bookmark"))
        screen.plain = screen.plain or bool(welcome.get("plain"))
        screen.is_on_page, screen.owns_scrollback = bool(welcome.get("page")), host is not None
        screen.rows_to_keep = welcome.get("rows_used", 0)
        screen.aspect = welcome.get("aspect", screen.aspect)
        self._announcer: Announcer | None = None
        self._follow_reader(bool(welcome.get("reader")))
        self._keyboard = Keyboard()
        self._keyboard.typed = self.bookmark.typed
        self._has_pauses = not fast and sys.stdin.isatty() and screen.is_terminal
        self._notice: Note | None = None
        self._reading: Reading | None = None
        self._last_answer = ""
        self._read_from = self._read_to = 0
        self._shown: list[Line] = []
        self._heard: dict[str, dict[str, Any]] = {}
        """What ended the wait, by kind: the host's messages, and a new size."""

    @property
    def screen(self) -> Viewport:
        return self.display.viewport

    def say(self, text: str, ink: Ink = "bad") -> None:
        """Shows `text` above the prompt, until the next answer."""
        self._notice = Note(text, ink)

    def hush(self) -> None:
        """Drops a notice that the game has moved past."""
        self._notice = None

    def drop_typing(self) -> None:
        self._keyboard.typed = ""

    def read(self, reading: Reading) -> None:
        self._reading, self._read_from = reading, self.bookmark.read_from * self.is_repeating

    def tell_host(self, kind: str, /, **fields: object) -> None:
        if self.host:
            self.host.tell(kind, **fields)

    def show(self, page: Page, *, is_asking: bool = False) -> None:
        bare = page
        if self._notice:
            page = page._replace(notices=[*page.notices, self._notice])
        if self._reading:
            page = self._with_reading(page, self._reading)
        top, notices, commands = compose(page, self.screen)
        if self.screen.plain and top == self._shown:
            self.display.paint(notices)  # A screen reader need not hear the board again.
        else:
            gap: list[Line] = [[]] if self.screen.plain else []
            self.display.paint(gap + top + notices + commands, hides_past=page.hides_past)
        self._shown = top if self.screen.plain else []
        if announcer := self._announcer:
            replies = [self._notice.text] if self._notice else []
            if not self._reading:
                announcer.body = top[1:]
            elif not self._read_from:  # It is heard whole, however many screens it fills.
                replies += [self._reading.heading, *self._reading.texts]
            announcer.announce(bare, replies, page.prompt * is_asking)

    def follow_size(self, draw: Callable[[], Page]) -> None:
        """For a page that is shown with no prompt: draws it again after a resize."""
        display = self.display
        if not display.plain and (size := display.measure()) != (display.columns, display.rows):
            display.columns, display.rows = size
            self.show(draw())

    def announce_changes(self) -> None:
        """Safe in a signal handler."""
        if self._announcer:
            self._announcer.refresh()

    def tell_story(self, title: str, texts: Sequence[str]) -> bool:
        """Shows a line at a time until a key is pressed, if there are pauses at all."""
        if not self._has_pauses or self.bookmark.is_resuming or self._announcer:
            return False
        with pauses() as pause:
            self.show(Page(title, lambda rows: [[], [button("", "Any key skips")]]))
            for line in paragraphs(texts, self.screen.prose_width):
                self.display.append(with_margin(line, self.screen))
                if pause(SECONDS_A_LINE):
                    break
        return True

    @contextmanager
    def working(self) -> Iterator[Callable[[], bool]]:
        """For long work. Gives a check, to make often, of whether a key has asked it to stop."""
        with pauses() if self._has_pauses else nullcontext(new_keys()) as pause:

            def is_stopped() -> bool:
                self._take_note(None)
                if self._heard.pop("park", None):
                    self.tell_host("busy")
                self._follow_host(self._heard)
                return pause(0)

            yield is_stopped

    def ask(self, draw: Callable[[], Page]) -> str:
        while (answer := self.ask_or_hear(draw, None)) is None:
            pass
        return answer

    def ask_or_hear(self, draw: Callable[[], Page], watch: Watch | None) -> str | None:
        """The player's answer, or None when `watch` has news."""
        while True:
            line = self._next_line(draw, watch)
            if line is None:
                self._reading = None
                return None
            answer, was_reading = line.strip(), self._reading and not self.screen.plain
            self._notice = None
            if was_reading and not answer and self._read_to:
                self._read_from = self._read_to
                continue
            self._reading, self._last_answer = None, answer[:MAX_ANSWER_LENGTH]
            word = tidied(self._last_answer).lower()
            if word in ("quit", "exit"):
                raise Quit
            if word == "menu":
                raise ToMenu
            if len(answer) > MAX_ANSWER_LENGTH:
                self.say(f"That is too long: an answer has at most {MAX_ANSWER_LENGTH} letters.")
            elif topic := self.topics.get("help" if word == "?" else word):
                self.read(topic)
                self._shown = []
            elif answer or not was_reading:
                return answer

    def _next_line(self, draw: Callable[[], Page], watch: Watch | None) -> str | None:
        bookmark = self.bookmark
        self.is_repeating = bool(bookmark.to_repeat)
        if self.is_repeating:
            return bookmark.to_repeat.pop(0)
        self._notice, bookmark.notice = self._notice or bookmark.notice, None
        while True:
            self.tell_host("bookmark", bookmark=self._marked(typed=""))
            page = draw()
            self.show(page, is_asking=True)
            bookmark.is_resuming = False
            prompt = self.display.safe(f"{' ' * self.screen.margin}{printable(page.prompt)} > ")
            line, has_news = self._wait(prompt, watch)
            if line is not None:
                if self._announcer:
                    self._announcer.is_answered = True
                if not sys.stdin.isatty():
                    self.display.write(f"{clip(printable(line[:80]), 40).rstrip()}\n")
                return line
            self.display.write("\n" * self.screen.plain)
            if has_news:
                return None

    def _wait(self, prompt: str, watch: Watch | None) -> tuple[str | None, bool]:
        """The line typed, or else None and whether the reason is the watch's news."""
        while True:
            interval = QUICK_CHECK_SECONDS if watch and watch.is_urgent else SLOW_CHECK_SECONDS
            line = self._keyboard.read(prompt, lambda: self._take_note(watch), interval)
            if line is not None:
                return line, False
            heard, self._heard = self._heard, {}
            is_stale = self._follow_host(heard)
            has_news = bool(watch and "changed" in heard and watch.catch_up())
            if "park" in heard:
                if not (is_stale or "changed" in heard):
                    self.tell_host("parked", bookmark=self._marked(self._keyboard.typed))
                    raise Parked
                self.tell_host("busy")
            is_wrapped = width(prompt + self._keyboard.typed) >= self.screen.columns
            if has_news or is_stale or is_wrapped:
                return None, has_news
            # Nothing has changed, so the prompt is written over itself, or into a pipe not again.
            prompt = prompt * self.display.is_terminal
            self.display.write("\r" * self.display.is_terminal)

    def _take_note(self, watch: Watch | None) -> bool:
        """Runs in a signal handler while the prompt waits. Returns whether to end the wait."""
        for event in self.host.events() if self.host else ():
            if (kind := event["type"]) == "visitor":
                self.visitor_is_here = event["here"]
            elif kind == "park" and watch and not watch.may_park(is_idle=event["is_idle"]):
                self.tell_host("busy")
            elif watch or kind != "changed":
                self._heard[kind] = event
        if self.display.measure() != (self.display.columns, self.display.rows):
            self._heard["resize"] = {}
        if watch and watch.is_due():
            self._heard["changed"] = {}
        return bool(self._heard)

    def _follow_host(self, heard: dict[str, dict[str, Any]]) -> bool:
        """Returns whether the screen must be drawn again."""
        display, before = self.display, (self.screen, self._announcer)
        display.columns, display.rows = display.measure()
        if view := heard.get("view"):
            display.plain, display.aspect = view["plain"], view["aspect"]
            self._follow_reader(view["reader"])
        if is_stale := "redraw" in heard or (self.screen, self._announcer) != before:
            self._shown = []
        return is_stale

    def _follow_reader(self, is_on: bool) -> None:
        if not (is_on and self.display.is_on_page):
            self._announcer = None
        elif not self._announcer:
            from .announcer import Announcer

            self._announcer = Announcer(self.display.write)

    def _marked(self, typed: str) -> dict[str, Any]:
        reading = (self._last_answer, self._read_from) if self._reading else None
        return self.bookmark.data(self._notice, reading, typed)

    def _with_reading(self, page: Page, reading: Reading) -> Page:
        lines = paragraphs(reading.texts, self.screen.prose_width)

        def body(rows: int) -> list[Line]:
            end = self._read_from + max(rows - 4, 1)
            self._read_to = end if end < len(lines) else 0
            shown = [[], [Span(reading.heading, "strong")], *lines[self._read_from : end]]
            if self.screen.plain:
                return shown
            return [*shown, [], [button("", "Enter: more" if self._read_to else "Enter: back")]]

        return page._replace(body=body, buttons=())
