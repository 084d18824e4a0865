"""Parlour and its peers, each hosting the same run.py, and a visitor that can talk to any."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil
import websocket

from . import ROOT

PATIENCE = 120
POLL_SECONDS = 0.005
PROMPT = re.compile(rb"> (\x1b\[[?\d;]*[a-zA-Z])*$")
TERMINADO = """
import sys, terminado, tornado.ioloop, tornado.web
manager = terminado.UniqueTermManager(shell_command=[sys.executable, "run.py"])
routes = [("/ws", terminado.TermSocket, {"term_manager": manager})]
tornado.web.Application(routes).listen(int(sys.argv[1]), "127.0.0.1")
tornado.ioloop.IOLoop.current().start()
"""


class Host(NamedTuple):
    """A running server: Parlour, ttyd or terminado."""

    name: str
    port: int
    process: psutil.Process
    socket_path: str
    log: Path

    def tree(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    def memory(self) -> float:
        """The whole tree's PSS, in MiB."""
        return float(sum(process.memory_full_info().pss for process in self.tree()) / 2**20)

    def programs(self) -> int:
        """Not counting Parlour's warm parent and its spare."""
        return sum(process.cmdline()[1:] == ["run.py"] for process in self.tree()) - 2

    def tasks(self) -> int:
        return sum(process.num_threads() for process in self.tree())


def _command(name: str, port: int) -> list[str]:
    if name == "terminado":
        return [sys.executable, "-c", TERMINADO, str(port)]
    if name != "ttyd":
        return [sys.executable, "-m", "app", "serve"]
    if not (ttyd := shutil.which("ttyd")):
        raise SystemExit("This needs ttyd on the PATH: apt, brew or conda-forge have it.")
    return [ttyd, "-i", "127.0.0.1", "-p", str(port), "-W", sys.executable, "run.py"]


@contextmanager
def running(name: str, socket_path: str = "/ws", **settings: str) -> Iterator[Host]:
    """A host that has served one visitor, and has its warm parent ready if it is to have one."""
    with started(name, socket_path, **settings) as host:
        first_visitor(host).leave()
        if name == "parlour" and settings.get("PARLOUR_PRELOAD") != "off":
            _await_warm_parent(host)
        yield host


@contextmanager
def started(name: str, socket_path: str = "/ws", **settings: str) -> Iterator[Host]:
    """A host whose process has only just begun."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as data:
        environment = {k: v for k, v in os.environ.items() if k != "DATABASE_URL"}
        environment |= {"HOST": "127.0.0.1", "PORT": str(port), "PARLOUR_DATA": data} | settings
        # Every visitor comes from one address here.
        environment |= {"PARLOUR_MAX_PER_ADDRESS": "1000", "PARLOUR_STARTS_PER_MINUTE": "100000"}
        log = Path(data, "server.log")
        with log.open("wb") as output:
            process = psutil.Popen(
                _command(name, port),
                cwd=ROOT,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        host = Host(name, port, process, socket_path, log)
        try:
            yield host
        finally:
            family = host.tree()
            process.terminate()
            for survivor in psutil.wait_procs(family, 10)[1]:
                survivor.kill()


def first_visitor(host: Host) -> "Visitor":
    """Tries to connect until the host listens, and then waits for the first prompt."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(ConnectionError):
            return Visitor(host).await_prompt()
        time.sleep(POLL_SECONDS)
    raise TimeoutError(f"{host.name} did not start.")


def _await_warm_parent(host: Host) -> None:
    deadline = time.monotonic() + PATIENCE
    while "Sessions start warm." not in host.log.read_text("utf-8"):
        if time.monotonic() > deadline:
            raise TimeoutError(f"The warm parent did not start:\n{host.log.read_text('utf-8')}")
        time.sleep(POLL_SECONDS)


class Visitor:
    """A client of any host. To Parlour it speaks as the page does, with all that that costs."""

    def __init__(self, host: Host, **start: object) -> None:
        self.name = host.name
        self.screen = b""
        self._received = self._acknowledged = 0
        self.socket = websocket.create_connection(
            f"ws://127.0.0.1:{host.port}{host.socket_path}",
            timeout=PATIENCE,
            http_no_proxy=["127.0.0.1"],
            skip_utf8_validation=True,
            subprotocols=["tty"] if self.name == "ttyd" else None,
        )
        greetings: dict[str, object] = {
            "ttyd": {"AuthToken": "", "columns": 80, "rows": 24},
            "terminado": ["set_size", 24, 80],
        }
        ours = {"type": "start", "cols": 80, "rows": 24, "page": True, **start}
        self.socket.send(json.dumps(greetings.get(self.name, ours)))

    def type(self, text: str) -> None:
        self.screen = b""
        if self.name == "terminado":
            self.socket.send(json.dumps(["stdin", text]))
        else:
            self.socket.send_binary((b"0" if self.name == "ttyd" else b"") + text.encode())

    def receive(self) -> None:
        kind, data = self.socket.recv_data(control_frame=True)
        if kind == websocket.ABNF.OPCODE_CLOSE:
            raise EOFError(f"{self.name} closed the socket: {data[2:]!r}")
        if kind not in (websocket.ABNF.OPCODE_TEXT, websocket.ABNF.OPCODE_BINARY):
            return
        if self.name == "terminado":
            word, text = json.loads(data)
            self.screen += text.encode() if word == "stdout" else b""
        elif self.name == "ttyd":
            self.screen += data[1:] if data[:1] == b"0" else b""
        elif kind == websocket.ABNF.OPCODE_BINARY:
            self.screen += data
            self._received += len(data)
            if self._received - self._acknowledged >= 8192:
                self._acknowledged = self._received
                self.socket.send(json.dumps({"type": "ack", "received": self._received}))

    def await_prompt(self) -> "Visitor":
        while not PROMPT.search(self.screen[-40:]):
            self.receive()
        return self

    def answer(self, *answers: str) -> "Visitor":
        for answer in answers:
            self.type(f"{answer}\r")
            self.await_prompt()
        return self

    def stay(self) -> None:
        """Shows that the visitor is still there, as a browser's pongs do."""
        self.socket.pong()

    def echo_seconds(self) -> float:
        began = time.perf_counter()
        self.type("x")
        while b"x" not in self.screen:
            self.receive()
        seconds = time.perf_counter() - began
        self.type("\x7f")
        while b"\x08" not in self.screen:
            self.receive()
        return seconds

    def leave(self) -> None:
        self.type("\x15quit\r")
        with suppress(EOFError, ConnectionError, websocket.WebSocketException):
            while b"Thanks" not in self.screen:
                self.receive()
        self.socket.shutdown()  # type: ignore[no-untyped-call]
