"""Runs gunicorn with one gevent worker, as Heroku allows only 256 processes and threads."""

import gc
import logging
import os
import resource
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import TYPE_CHECKING, Any

import gevent
from gevent import monkey, socket
from gevent.lock import Semaphore
from gunicorn.app.base import BaseApplication
from gunicorn.workers.ggevent import GeventWorker

from ... import channel
from ..programs.finding import Location
from ..programs.project import Project
from ..terminal.program import CHANNEL_DESCRIPTOR
from .config import Config

if TYPE_CHECKING:
    from flask import Flask

MAX_CONNECTIONS = 2000
DESCRIPTORS = 8192
KEEP_ALIVE_SECONDS, PROXY_KEEP_ALIVE_SECONDS = 5, 95
"""Heroku's router reuses a connection for 90 s. gunicorn waits as long for a request's headers,
so with no proxy in front the time stays short."""

log = logging.getLogger("parlour")


class Worker(GeventWorker):  # type: ignore[misc]
    """gunicorn's gevent worker, changed to suit pexpect and to tell visitors when it stops."""

    def patch(self) -> None:
        # gevent's `os` defers close(), which hangs pexpect.spawn, and would reap our children.
        monkey.patch_all(os=False, subprocess=False, signal=False)
        self.sockets: list[Any] = [socket.socket(fileno=s.sock.detach()) for s in self.sockets]

    def handle_exit(self, number: int, frame: FrameType | None) -> None:
        super().handle_exit(number, frame)
        gevent.get_hub().loop.run_callback_threadsafe(gevent.spawn, self.app.close)

    handle_quit = handle_exit  # Ctrl-C tells the visitors too.

    def run(self) -> None:
        super().run()
        # gunicorn waits only for open sockets, and a run whose page has gone has none.
        self.app.close()


class Server(BaseApplication):  # type: ignore[misc]
    """Runs gunicorn on sockets that are listening already, and builds the app in its worker."""

    def __init__(self, config: Config, location: Location, listeners: list[int]) -> None:
        self._closers: list[Callable[[], None]] = []
        self._closing = Semaphore()
        self._config = config
        self._location = location
        self._listeners = listeners
        super().__init__()

    def close(self) -> None:
        """Ends every visit and program. A second call waits until the first is done."""
        with self._closing:
            while self._closers:
                self._closers.pop(0)()

    def load_config(self) -> None:
        behind_proxy = self._config.behind_proxy
        settings = {
            "bind": [f"fd://{listener}" for listener in self._listeners],
            "workers": 1,
            "worker_class": Worker,
            "worker_connections": MAX_CONNECTIONS,
            "keepalive": PROXY_KEEP_ALIVE_SECONDS if behind_proxy else KEEP_ALIVE_SECONDS,
            "graceful_timeout": 6,
            "loglevel": "warning",
            "control_socket_disable": True,
        }
        for name, value in settings.items():
            self.cfg.set(name, value)

    def load(self) -> "Flask":
        """Runs in the worker, once gevent has patched what these modules import."""
        from ..programs.hosted import Host
        from ..programs.hosted_programs import HostedPrograms
        from ..terminal.launcher import Supervisors
        from ..terminal.reaper import Reaper
        from ..terminal.scratch import remove_abandoned_folders
        from ..terminal.watchdog import Watchdog

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = DESCRIPTORS if hard == resource.RLIM_INFINITY else min(DESCRIPTORS, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
        remove_abandoned_folders()
        config, supervisors = self._config, Supervisors(Reaper(), Watchdog())
        variables = {channel.VARIABLE: str(CHANNEL_DESCRIPTOR)}
        host = Host(supervisors, config.limits.program_memory, variables, config.environ)
        programs = HostedPrograms(self._location, host)
        # These are slow to import, and meanwhile the first projects are being prepared.
        from ..visits.lobby import Lobby
        from .application import create_application

        def own_processes() -> list[int]:
            return [supervisors.watchdog.pid, *programs.own_processes()]

        limits = config.limits._replace(count_programs=lambda: max(len(programs), 1))
        lobby = Lobby(limits, config.environ, own_processes)
        self._closers = [lobby.close, programs.stop]
        application = create_application(config, lobby, programs)
        gc.freeze()
        self._announce([hosted.project for hosted in programs])
        return application

    def _announce(self, projects: list[Project]) -> None:
        from ...store.database import postgres_url

        config = self._config
        has_saves = any(project.is_arcade for project in projects)
        if config.platform and has_saves and not postgres_url(config.environ):
            is_on_volume = config.platform.has_volumes and config.environ.get("PARLOUR_DATA")
            if not is_on_volume:
                fix = config.platform.how_to_keep_saves
                log.warning("Saved games last only until the next restart. To keep them, %s", fix)
        if self._location.is_class:
            what = "1 project" if len(projects) == 1 else f"{len(projects)} projects"
        elif has_saves and not os.path.exists("run.py"):
            what = "the arcade, since there is no run.py here,"
        else:
            what = projects[0].command.shown.removeprefix("python3 ").removeprefix("-m ")
        host = f"[{config.host}]" if ":" in config.host else config.host or "0.0.0.0"
        log.info("Serving %s at http://%s:%d", what, host, config.port)
