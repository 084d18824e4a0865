"""The server as the Procfile starts it, and a proxy that can cut its connections."""

import http.client
import os
import select
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from urllib.parse import quote, urlencode

import psutil

from . import ROOT, clean_environment, free_port, skip_if_quick, wait_until
from .terminals import Socket

PROCFILE_LINE = (ROOT / "Procfile").read_text().removeprefix("web:").strip()


class Server:
    """A running server, with its log and data in `folder`. The keywords are its config vars."""

    def __init__(self, folder, command=PROCFILE_LINE, cwd=ROOT, **environment):
        skip_if_quick()
        folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        path = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
        defaults = {"PORT": self.port, "PARLOUR_DATA": folder / "data", "PATH": path}
        self.environment = clean_environment(**defaults | environment)
        self._command, self._cwd = command, cwd
        self._log = folder / f"server-{self.port}.log"
        self._sockets = []
        self.start()

    def start(self):
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                ["sh", "-c", f"exec {self._command}"],
                cwd=self._cwd,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        wait_until(self._is_up, lambda: f"the server:\n{self.log}", seconds=60)

    def _is_up(self):
        assert self.process.poll() is None, self.log
        with suppress(OSError):
            return self.get("/healthz").status == 200
        return False

    def await_warm(self):
        """The server answers before its warm parent is ready."""
        wait_until(lambda: "Sessions start warm." in self.log, lambda: self.log, seconds=60)
        return self

    @property
    def log(self):
        return self._log.read_text()

    @property
    def worker(self):
        return psutil.Process(self.process.pid).children()[0]

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def programs(self):
        """The pids of the sessions that are running, oldest first."""
        pids = {}
        for words in map(str.split, self.log.splitlines()):
            if words[:1] == ["Session"]:
                pids.pop(words[1], None)
                if words[2] == "started":
                    pids[words[1]] = int(words[-1].rstrip(")."))
        return [pid for pid in pids.values() if is_running(pid)]

    def await_reading(self):
        """Waits for the newest program to go from showing its prompt to reading.

        Python's input() does not notice a Ctrl-C that lands between the two.
        """
        program = psutil.Process(self.programs()[-1])
        wait_until(lambda: program.status() == psutil.STATUS_SLEEPING, "it to read")

    def get(self, path, form=None, **headers):
        """With a `form`, it posts."""
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if form:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    def cookie(self):
        return self.get("/").getheader("Set-Cookie").partition(";")[0]

    def connect(self, start=None, **handshake):
        self._sockets.append(Socket(self.port, start, **handshake))
        return self._sockets[-1]

    def visit(self, cookie=None, **start):
        return self.connect(start, cookie=cookie)

    def visit_project(self, name, cookie=None, **start):
        return self.connect(start, cookie=cookie, path=f"/p/{quote(name)}/ws")

    def stop(self, number=signal.SIGTERM):
        if self.process.poll() is None:
            family = self.descendants()
            if number == signal.SIGKILL:
                self.process.send_signal(signal.SIGSTOP)  # Or it could start another worker.
                family[0].kill()
            self.process.send_signal(number)
            self.process.wait(15)
            wait_until(lambda: not any(is_running(p.pid) for p in family), "its processes to end")

    def close(self):
        for client in self._sockets:
            client.close()
        self.stop()


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Proxy:
    """The network between a visitor and a server, which a test can cut or stall."""

    def __init__(self, port, silence=None):
        """Like Heroku's router, it cuts a connection that is silent for `silence` seconds."""
        self._target, self._silence = port, silence
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.is_down = False
        self.swallows = False
        """Takes bytes and passes none on, as a dead radio does."""
        self.downloaded = self.swallowed = self.cuts_for_silence = 0
        self._open = set()
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        for connection in list(self._open):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def close(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._carry, args=(client,), daemon=True).start()

    def _carry(self, client):
        with (
            suppress(OSError),
            client,
            socket.create_connection(("127.0.0.1", self._target)) as far,
        ):
            self._open.add(client)
            while not self.is_down:
                if not (ready := select.select([client, far], [], [], self._silence)[0]):
                    self.cuts_for_silence += 1
                    break
                if not (data := ready[0].recv(65536)):
                    break
                if self.swallows:
                    self.swallowed += len(data)
                    continue
                self.downloaded += len(data) * (ready[0] is far)
                (client if ready[0] is far else far).sendall(data)
        self._open.discard(client)
