"""A person at the page, who knows only what it shows."""

import math
import re
import time
from functools import cached_property

from app.arcade.draw.controls import NEEDS_SECOND_TAP

from . import PATIENCE, Onlooker

DESKTOP = {"viewport": {"width": 1000, "height": 640}}
PHONE = {
    "viewport": {"width": 360, "height": 740},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}
DOUBLE_TAP_MS, DOUBLE_TAP_PIXELS = 400, 24
READ_ROWS = """() => [...document.querySelectorAll('.xterm-rows > div')]
    .map(row => row.textContent.replaceAll('\\u00a0', ' ').replaceAll('\\ufe0e', '').trimEnd())"""
READ_CURSOR_ROW = """() => document.querySelector('.xterm-rows > div:has(.xterm-cursor)')
    ?.textContent.replaceAll('\\u00a0', ' ').trimEnd() ?? ''"""
LOCATE = """([row, start, end]) => {
    const line = document.querySelectorAll('.xterm-rows > div')[row];
    line.scrollIntoView({block: 'nearest'});
    const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT), range = new Range();
    for (let node, at = 0; (node = walker.nextNode()); ) {
        for (const {0: character, index} of node.data.matchAll(/[^\\ufe0e]/gu)) {
            if (at === start) range.setStart(node, index);
            if (++at === end) range.setEnd(node, index + character.length);
        }
    }
    const box = range.getBoundingClientRect(), whole = line.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, whole.y + whole.height / 2];
    return {x, y, width: box.width, height: whole.height};
}"""

LOCATE_BUTTON = """answer => {
    const button = [...document.querySelectorAll('.button')].find(b => b.dataset.answer === answer);
    const box = button?.getBoundingClientRect();
    return box?.width ? {x: box.x + box.width / 2, y: box.y + box.height / 2} : null;
}"""
LOCATE_FIRST_BUTTON = f"""answers =>
    answers.map(answer => [answer, ({LOCATE_BUTTON})(answer)]).find(([, place]) => place)"""
SET_HIDDEN = """value => {
    Object.defineProperty(document, 'hidden', {value, configurable: true});
    document.dispatchEvent(new Event('visibilitychange'));
}"""
SETTLE = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
SHOWS = """element => new Promise(tell =>
    new IntersectionObserver(([entry]) => tell(entry.intersectionRatio > 0.97)).observe(element))"""


class Tab(Onlooker):
    def __init__(self, page, is_phone):
        self.page, self.is_phone = page, is_phone
        self.errors = []
        self._last_tap = None
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_policy_violation)

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    @property
    def lines(self):
        return self.page.evaluate(READ_ROWS)

    @property
    def prompt(self):
        return self.text.rpartition("\n")[2].strip()

    @property
    def is_at_prompt(self):
        """An answered prompt stays in sight until the reply comes, but the cursor has left it."""
        return self.page.evaluate(READ_CURSOR_ROW).endswith(" >")

    @property
    def status(self):
        return self.page.text_content("#status")

    @cached_property
    def devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def box(self, selector):
        return self.page.locator(selector).first.bounding_box()

    def shows(self, selector):
        """Whether all of an element is in sight."""
        return self.page.locator(selector).first.evaluate(SHOWS)

    def shows_prompt(self):
        rows = len(self.text.splitlines())  # There are none in the middle of a redraw.
        return rows > 0 and self.shows(f".xterm-rows > div:nth-child({rows})")

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.wait(lambda: self.box("main")["height"] == height).page.evaluate(SETTLE)
        return self

    def set_hidden(self, is_hidden):
        """As when another tab comes to the front, or this one comes back."""
        self.page.evaluate(SET_HIDDEN, is_hidden)
        return self

    def finger(self, *places):
        """Puts a finger on the first place, and lifts it from the last."""
        for number, place in enumerate(places):
            points = [{"x": place["x"], "y": place["y"]}]
            kind = "touchMove" if number else "touchStart"
            self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            self.page.evaluate(SETTLE)
        self.devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return self

    def wait(self, condition, what="the condition"):
        began = time.monotonic()
        while not condition():
            waited = time.monotonic() - began
            assert waited < PATIENCE, f"Gave up on {what}:\n{self.text}\n{self.status}"
            self.page.wait_for_timeout(min(15 + 100 * waited, 100))  # Looking takes the cores too.
        return self

    def see_status(self, words):
        return self.wait(lambda: words in self.status, f"the status {words!r}")

    def await_prompt(self, containing=""):
        pattern = re.compile(f".*{re.escape(containing)}.* >")
        return self.wait(lambda: pattern.fullmatch(self.prompt), f"the prompt {containing!r}")

    def type(self, text):
        if self.is_phone:
            self.page.focus("#line")
        self.page.keyboard.type(text)
        return self

    def compose(self, text, caret):
        """Shows `text` as an input method's draft, which inserted text then replaces."""
        draft = {"text": text, "selectionStart": caret, "selectionEnd": caret}
        self.devtools.send("Input.imeSetComposition", draft)

    def answer(self, *answers):
        for answer in answers:
            self._changing(lambda answer=answer: self.type(f"{answer}\n"))
        return self

    def locate(self, row, start, end):
        return self.page.evaluate(LOCATE, [row, start, end])

    def find(self, pattern):
        """Where the first match of `pattern`, or of its group, is."""
        self.wait(lambda: any(re.search(pattern, line) for line in self.lines), pattern)
        for row, line in enumerate(self.lines):
            if found := re.search(pattern, line):
                return self.locate(row, *found.span(found.lastindex or 0))
        raise AssertionError(f"{pattern} has gone from the screen")

    def touch(self, place):
        (self.page.touchscreen.tap if self.is_phone else self.page.mouse.click)(
            place["x"], place["y"]
        )
        return self

    def tap(self, target, confirm=False, is_button=False):
        """Taps a pattern or a place, and waits for the next prompt."""
        place = self.find(target) if isinstance(target, str) else target
        point = (place["x"], place["y"])
        if self._last_tap and math.dist(point, self._last_tap) < DOUBLE_TAP_PIXELS + 1:
            self.page.wait_for_timeout(DOUBLE_TAP_MS)  # Any sooner, and it would be a double tap.
        self._last_tap = point
        # A mouse need not confirm a cell.
        is_cell = not (is_button or isinstance(target, str))
        if confirm and (self.is_phone or not is_cell):
            self.touch(place).see_status("again to confirm")
        return self._changing(lambda: self.touch(place))

    def button(self, answer):
        """The middle of the drawn button that types `answer`, or None if there is none."""
        return self.page.evaluate(LOCATE_BUTTON, answer)

    def press(self, *answers):
        """Presses the buttons that type these answers, looking behind `more` where it must."""
        for answer in answers:
            found, place = self._await_button(answer, "more")
            if found != answer:
                found, place = self.tap(place)._await_button(answer)
            self.tap(place, confirm=answer in NEEDS_SECOND_TAP, is_button=True)
        return self

    def _await_button(self, *answers):
        """The first of these answers that has a button, and its middle.

        All are looked for at one moment, since a redraw may come between two looks.
        """
        sightings = []

        def look():
            sightings.append(self.page.evaluate(LOCATE_FIRST_BUTTON, list(answers)))
            return sightings[-1]

        self.wait(look, f"the button {answers[0]!r}")
        return sightings[-1]

    def _changing(self, action):
        before = self.text
        action()
        return self.wait(lambda: self._has_new_prompt(before), "a new prompt")

    def _has_new_prompt(self, text_before):
        text = self.text
        return text != text_before and text.endswith(" >") and self.is_at_prompt
