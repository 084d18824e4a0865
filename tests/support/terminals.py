"""A person at a terminal: on a pty here, or at the far end of a socket."""

import json
import re
import subprocess
import sys
import time

import pexpect
import pyte
import websocket

from . import PATIENCE, ROOT, Onlooker, clean_environment

ESCAPE_CODES = re.compile(r"\x1b\].*?\x07|\x1b\[[?\d;]*[a-zA-Z]|\x1b[78]")
RETOUCH = re.compile(r"\x1b7.*?\x1b8")
ENTERED_LINE = re.compile(rb"> (?:(?!\x1b\[2J).)*\n")
CLEAR_SCREEN = b"\x1b[H\x1b[2J"
MODES = re.compile(rb"\x1b\[\?[\d;]+[hl]")
# Colours and the codes for the page change no text, and pyte stops at a variation selector.
UNSEEN = re.compile(rb"\x1b\[[\d;]*m|\x1b\]777\d;[^\x07]*\x07|" + "\ufe0e".encode())


class Terminal(Onlooker):
    """Keeps all that a program wrote in `raw`, and shows its text on an emulated `screen`."""

    def __init__(self, columns=80, rows=24):
        self.screen = pyte.Screen(columns, rows)
        self.raw = bytearray()
        self.is_closed = False
        self._stream = pyte.ByteStream(self.screen)
        self._drawn = self._answered = 0
        self._lines = []

    @property
    def lines(self):
        self._draw_new_output()
        if self.screen.dirty:
            self.screen.dirty.clear()
            self._lines = [self._line(row) for row in range(self.screen.lines)]
        return list(self._lines)

    def _line(self, row):
        """As in pyte's `display`, which is ten times as slow."""
        cells = self.screen.buffer[row]
        width = min(max(cells, default=-1) + 1, self.screen.columns)
        return "".join([cells[column].data for column in range(width)]).rstrip()

    def _draw_new_output(self):
        """Emulating is slow, so of a screen that has been cleared since, only its modes count."""
        output = bytes(self.raw[self._drawn :])
        self._drawn = len(self.raw)
        cleared, clear, shown = output.rpartition(CLEAR_SCREEN)
        if clear:
            self._stream = pyte.ByteStream(self.screen)  # The last may be inside an escape code.
            self._stream.feed(b"".join(MODES.findall(cleared)) + clear)
        self._stream.feed(UNSEEN.sub(b"", shown))

    @property
    def prompt(self):
        return self.lines[self.screen.cursor.y].strip()

    def wait(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert not self.is_closed, f"It ended before {what}:\n{self.text}"
            assert time.monotonic() < deadline, f"Gave up on {what}:\n{self.text}"
            self.receive()
        return self

    def await_prompt(self, containing=""):
        def is_there():
            news = RETOUCH.sub("", self.raw[self._answered :].decode(errors="replace"))
            return ESCAPE_CODES.sub("", news).endswith("> ") and (
                not containing or containing in self.prompt
            )

        return self.wait(is_there, f"the prompt {containing!r}")

    def await_prompt_or_end(self):
        return self.wait(lambda: self.is_closed or self.raw.endswith(b"> "), "a prompt or its end")

    def await_end(self):
        return self.wait(lambda: self.is_closed, "its end")

    def type(self, text):
        self._answered = len(self.raw)
        self.send(text.encode() if isinstance(text, str) else text)
        return self

    def answer(self, *answers):
        for answer in answers:
            self.wait(lambda: " >" in self.prompt, "a prompt to answer")
            self._enter(answer).await_prompt()
        return self

    def _enter(self, answer):
        """A resize or a friend's news writes a prompt too, so the reply starts after the echo."""
        line_start = self.raw.rfind(b"\n") + 1
        self.type(f"{answer}\r")
        self.wait(lambda: ENTERED_LINE.search(self.raw, line_start), f"the echo of {answer!r}")
        self._answered = ENTERED_LINE.search(self.raw, line_start).end()
        return self


class Pty(Terminal):
    def __init__(self, arguments, environment, columns=80, rows=24, cwd=ROOT):
        super().__init__(columns, rows)
        self.process = pexpect.spawn(
            sys.executable,
            [str(ROOT / "run.py"), *map(str, arguments)],
            env=environment,
            dimensions=(rows, columns),
            cwd=cwd,
        )
        self.process.delaybeforesend = None
        self.process.ptyproc.delayafterclose = 0.02

    def send(self, data):
        self.process.send(data)

    def receive(self):
        try:
            self.raw += self.process.read_nonblocking(65536, timeout=0.2)
        except pexpect.TIMEOUT:
            pass
        except pexpect.EOF:
            self.is_closed = True

    def status(self):
        self.await_end()
        return self.process.wait()

    def close(self):
        self.process.close(force=True)


class Socket(Terminal):
    def __init__(self, port, start=None, path="/ws", **handshake):
        super().__init__((start or {}).get("cols", 80))
        self.controls = []
        self.close_code = None
        handshake.setdefault("suppress_origin", "origin" not in handshake)
        self.socket = websocket.create_connection(
            f"ws://127.0.0.1:{port}{path}",
            timeout=PATIENCE,
            http_no_proxy=["127.0.0.1"],
            **handshake,
        )
        if start is not None:
            self.tell(**{"type": "start", "cols": 80, "rows": 24, **start})

    def tell(self, **message):
        self.socket.send(json.dumps(message))

    def send(self, data):
        self.socket.send_binary(data)

    def receive(self):
        self.socket.settimeout(0.2)
        try:
            frame = self.socket.recv_frame()
        except websocket.WebSocketTimeoutException:
            return
        except (websocket.WebSocketConnectionClosedException, ConnectionError):
            self.is_closed = True
            return
        finally:
            self.socket.settimeout(PATIENCE)
        if frame.opcode == websocket.ABNF.OPCODE_BINARY:
            self.raw += frame.data
        elif frame.opcode == websocket.ABNF.OPCODE_TEXT:
            self.controls.append(json.loads(frame.data))
        elif frame.opcode == websocket.ABNF.OPCODE_PING:
            self.controls.append({"type": "keep-alive"})
        elif frame.opcode == websocket.ABNF.OPCODE_CLOSE:
            self.is_closed, self.close_code = True, int.from_bytes(frame.data[:2])

    def control(self, kind, **fields):
        """The latest such message, once one has come."""
        wanted = {"type": kind, **fields}.items()

        def latest():
            return next((m for m in reversed(self.controls) if wanted <= m.items()), None)

        self.wait(latest, f"the message {kind} {fields}")
        return latest()

    def close(self):
        self.socket.shutdown()


def piped(arguments, answers, data, python=(sys.executable,), cwd=ROOT, **environment):
    typed = answers if isinstance(answers, bytes) else "".join(f"{a}\n" for a in answers).encode()
    result = subprocess.run(
        [*python, str(ROOT / "run.py"), *map(str, arguments)],
        input=typed,
        capture_output=True,
        env=clean_environment(PARLOUR_DATA=data, **environment),
        cwd=cwd,
        timeout=2 * PATIENCE,
    )
    result.stdout, result.stderr = (
        s.decode(errors="replace") for s in (result.stdout, result.stderr)
    )
    return result
