"""Prepares a project in a process of its own, the preparer.

However long an install takes, the server only waits on a socket. When the preparer is done, or
that socket closes, it kills whatever the install has left running.
"""

import ctypes
import logging
import os
import pickle
import signal
import socket
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress

import psutil

from .preparation import Prepared, cannot_run, is_instant, prepare
from .project import Project
from .running import kill_all
from .sandboxed_preparer import enter_sandbox

AT_ONCE = 3
"""How many projects are prepared at a time."""
NICENESS = 5
PR_SET_CHILD_SUBREAPER = 36
# With our own sys.path, a project's secrets.py or click.py cannot replace a module that we use.
START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import main; main()"


def prepare_apart(project: Project, environ: Mapping[str, str], *, is_build: bool) -> Prepared:
    """Does what `prepare` does, in a preparer. If this call is interrupted, the preparer stops."""
    if is_instant(project):
        return prepare(project, environ, is_build=is_build)
    try:
        ours, theirs = socket.socketpair()
        with ours, ours.makefile("rb") as replies:
            with theirs:
                _start_preparer(theirs)
            ours.sendall(pickle.dumps((project, dict(environ), is_build)))
            prepared: Prepared = pickle.loads(replies.read())
            return prepared
    except (OSError, EOFError, pickle.UnpicklingError):
        return cannot_run(project, "Preparing it was cut short. The server may be out of memory.")


def _start_preparer(connection: socket.socket) -> None:
    os.posix_spawn(
        sys.executable,
        [sys.executable, "-c", START, *map(os.path.abspath, sys.path)],
        os.environ,
        file_actions=[(os.POSIX_SPAWN_DUP2, connection.fileno(), 0)],
    )


def main() -> None:
    """Runs in the preparer. Its standard input is the socket to the server."""
    log = logging.getLogger("parlour")
    log.addHandler(logging.StreamHandler(sys.stdout))
    log.setLevel(logging.INFO)
    # So that no package can reach the server's terminal. conda's posix_spawn cannot do this.
    os.setsid()
    os.nice(NICENESS)
    if sys.platform == "linux":
        # A process whose parent ends becomes our child, so none can slip away.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    server = socket.socket(fileno=0)
    server.setblocking(True)
    try:
        project, environ, is_build = pickle.load(server.makefile("rb"))
    except EOFError:
        return
    signal.signal(signal.SIGTERM, _stop)
    threading.Thread(target=_stop_when_closed, args=(server,), daemon=True).start()
    prepared = _prepare_in_sandbox(project, environ, is_build)
    _kill_descendants()
    with suppress(OSError):
        server.sendall(pickle.dumps(prepared))
    os._exit(0)


def _prepare_in_sandbox(project: Project, environ: Mapping[str, str], is_build: bool) -> Prepared:
    if project.sandbox:
        try:
            for folder in [*project.own_folders, project.pythons_folder]:
                project.make_folder(folder)
            enter_sandbox(project)
        except OSError as error:
            return cannot_run(project, f"Its sandbox cannot be set up: {error}.")
    return prepare(project, environ, is_build=is_build)


def _stop_when_closed(server: socket.socket) -> None:
    with suppress(OSError):
        server.recv(1)  # The server says no more, so this returns when the socket closes.
    os.kill(os.getpid(), signal.SIGTERM)


def _stop(*_: object) -> None:
    _kill_descendants()
    os._exit(1)


def _kill_descendants() -> None:
    """Kills every process under this one. It repeats, as one may start another as it dies."""
    while descendants := psutil.Process().children(recursive=True):
        kill_all(descendants)
        with suppress(ChildProcessError):
            os.wait()
