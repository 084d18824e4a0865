"""Shows a page and gets an answer. The words that work everywhere are handled here."""

import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from ...engine.picture import Ink, Note
from ...engine.text import clip, printable
from ..draw.page import Page, compose, inset
from ..draw.spans import Line, Span, button, paragraphs
from ..draw.viewport import Viewport
from .bookmark import Bookmark
from .display import Display
from .keyboard import Prompt, pauses

if TYPE_CHECKING:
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

    @property
    def is_saved(self) -> bool: ...

    @property
    def is_live(self) -> bool:
        """A clock or a friend would notice if this process left."""

    def has_news(self, events: set[str]) -> bool: ...


class Console:
    def __init__(
        self, screen: Display, saves: Any, host: "Host | None" = None, *, fast: bool = False
    ) -> None:
        self.display = screen
        self.host = host
        self.saves = saves
        self.topics: dict[str, Reading] = {}
        """What `help` and `rules` show here."""
        self.visitor_is_here = True
        self.is_repeating = False
        """The last answer came from the bookmark, and not from the keyboard."""
        welcome = host.welcome if host else {}
        self.bookmark = Bookmark(welcome.get("bookmark"))
        screen.plain = screen.plain or bool(welcome.get("plain"))
        screen.is_on_page, screen.owns_scrollback = bool(welcome.get("page")), host is not None
        screen.rows_to_keep = welcome.get("rows_used", 0)
        self._prompt = Prompt()
        self._prompt.typed = self.bookmark.typed
        self._has_pauses = not fast and sys.stdin.isatty() and screen.is_terminal
        self._notice: Note | None = None
        self._reading: Reading | None = None
        self._read_from = self._read_to = 0
        self._shown: list[Line] = []
        self._has_news = self._must_park = False

    @property
    def screen(self) -> Viewport:
        return self.display.viewport

    def say(self, text: str, ink: Ink = "bad") -> None:
        """Shows `text` above the prompt, until the next answer."""
        self._notice = Note(text, ink)

    def drop_typing(self) -> None:
        self._prompt.typed = ""

    def read(self, reading: Reading) -> None:
        self._reading, self._read_from = reading, 0

    def show(self, page: Page) -> None:
        if self._notice:
            page = page._replace(notices=[*page.notices, self._notice])
        if self._reading:
            page = self._with_reading(page, self._reading)
        if page.bar:
            self.display.rows_to_keep = 0  # A bar is retouched on a row that it must be sure of.
        top, notices, commands = compose(page, self.screen)
        if self.screen.plain and top == self._shown:
            self.display.paint(notices)  # A screen reader need not hear the board again.
        else:
            gap: list[Line] = [[]] if self.screen.plain else []
            self.display.paint(gap + top + notices + commands, hides_past=page.hides_past)
        self._shown = top if self.screen.plain else []

    def tell_story(self, title: str, texts: Sequence[str]) -> bool:
        """Shows a line at a time until a key is pressed, if there are pauses at all."""
        if not self._has_pauses or self.bookmark.is_resuming:
            return False
        with pauses() as pause:
            self.show(Page(title, lambda rows: [[], [button("", "Any key skips")]]))
            for line in paragraphs(texts, self.screen.room):
                self.display.append(inset(line, self.screen))
                if pause(SECONDS_A_LINE):
                    break
        return True

    def retouch_bar(self, bar: Line) -> None:
        self.display.retouch(1, inset(bar, self.screen))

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
            self.bookmark.note(answer)
            if was_reading and not answer and self._read_to:
                self._read_from = self._read_to
                continue
            self._reading, word = None, answer.lower()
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

    def read_line(self, prompt: str, watch: Watch | None) -> str | None:
        """None if something cut the prompt short."""
        line = self._prompt.read(
            self.display.safe(f"{' ' * self.screen.margin}{printable(prompt)} > "),
            lambda: self._has_happened(watch),
            QUICK_CHECK_SECONDS if watch and watch.is_urgent else SLOW_CHECK_SECONDS,
        )
        if line is not None and not sys.stdin.isatty():
            self.display.write(f"{clip(printable(line[:80]), 40).rstrip()}\n")
        return line

    def _next_line(self, draw: Callable[[], Page], watch: Watch | None) -> str | None:
        self.is_repeating = bool(self.bookmark.to_repeat)
        if self.is_repeating:
            return self.bookmark.to_repeat.pop(0)
        self.bookmark.is_resuming = False
        while True:
            if self.host:
                self.host.tell("bookmark", bookmark=self.bookmark.data())
            page = draw()
            self.show(page)
            if (line := self.read_line(page.prompt, watch)) is not None:
                return line
            if self._must_park and self.host:
                self.host.tell("parked", bookmark=self.bookmark.data(self._prompt.typed))
                raise Parked
            self.display.write("\n" * self.screen.plain)
            if self._has_news:
                return None

    def _has_happened(self, watch: Watch | None) -> bool:
        """Runs in a signal handler, while the prompt waits."""
        screen, kinds, is_idle = self.display, set(), False
        before = (screen.columns, screen.rows, screen.plain)
        for event in self.host.events() if self.host else ():
            kinds.add(event["type"])
            if event["type"] == "view":
                screen.plain = event["plain"]
            elif event["type"] == "park":
                is_idle = event["is_idle"]
            elif event["type"] == "visitor":
                self.visitor_is_here = event["here"]
        screen.columns, screen.rows = screen.measure()
        self._has_news = watch is not None and watch.has_news(kinds)
        if self.host and "park" in kinds:
            self._must_park = watch is None or (watch.is_saved and (is_idle or not watch.is_live))
            if not self._must_park:
                self.host.tell("busy")
        is_stale = "redraw" in kinds or before != (screen.columns, screen.rows, screen.plain)
        if is_stale:
            self._shown = []
        return self._has_news or self._must_park or is_stale

    def _with_reading(self, page: Page, reading: Reading) -> Page:
        lines = paragraphs(reading.texts, self.screen.room)

        def body(rows: int) -> list[Line]:
            end = self._read_from + max(rows - 4, 1)
            self._read_to = end if end < len(lines) else 0
            shown = [[], [Span(reading.heading, "strong")], *lines[self._read_from : end]]
            if self.screen.plain:
                return shown
            return [*shown, [], [button("", "Enter: more" if self._read_to else "Enter: back")]]

        return page._replace(body=body, buttons=())
