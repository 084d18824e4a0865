"""gunicorn with one gevent worker: Heroku allows 256 processes and threads in all."""

import gc
import logging
import resource
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import TYPE_CHECKING, Any

import gevent
from gevent import monkey, socket
from gunicorn.app.base import BaseApplication
from gunicorn.workers.ggevent import GeventWorker

from .config import Config

if TYPE_CHECKING:
    from flask import Flask

MAX_CONNECTIONS = 2000
DESCRIPTORS = 8192

log = logging.getLogger("parlour")


class Worker(GeventWorker):  # type: ignore[misc]
    def patch(self) -> None:
        # gevent's `os` defers close(), which hangs pexpect.spawn, and would reap our children.
        monkey.patch_all(os=False, subprocess=False, signal=False)
        self.sockets: list[Any] = [socket.socket(fileno=s.sock.detach()) for s in self.sockets]

    def handle_exit(self, number: int, frame: FrameType | None) -> None:
        super().handle_exit(number, frame)
        gevent.get_hub().loop.run_callback_threadsafe(gevent.spawn, self.app.close)

    handle_quit = handle_exit  # Ctrl-C tells the visitors too.


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, config: Config, listener: int) -> None:
        self._closers: list[Callable[[], None]] = []
        self._config = config
        self._listener = listener
        super().__init__()

    def close(self) -> None:
        for closer in self._closers:
            closer()

    def load_config(self) -> None:
        settings = {
            "bind": f"fd://{self._listener}",
            "workers": 1,
            "worker_class": Worker,
            "worker_connections": MAX_CONNECTIONS,
            "keepalive": 5,
            "graceful_timeout": 6,
            "loglevel": "warning",
            "control_socket_disable": True,
        }
        for name, value in settings.items():
            self.cfg.set(name, value)

    def load(self) -> "Flask":
        """Runs in the worker, once gevent has patched what these modules import."""
        from ...store.database import postgres_url
        from ..programs.hosted import Hosted
        from ..visits.lobby import Lobby
        from .application import create_application

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = DESCRIPTORS if hard == resource.RLIM_INFINITY else min(DESCRIPTORS, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
        config = self._config
        if config.on_heroku and config.is_arcade and not postgres_url(config.environ):
            log.warning(
                "Saved games last only until the next restart. To keep them, add PostgreSQL: "
                "heroku addons:create heroku-postgresql:essential-0"
            )
        hosted = Hosted(config.program)
        lobby = Lobby(config.limits, config.environ, lambda: hosted.own_processes)
        self._closers = [lobby.close, hosted.stop]
        application = create_application(config, lobby, hosted)
        gc.freeze()
        host = f"[{config.host}]" if ":" in config.host else config.host
        program = config.program.command[-1]
        if config.is_arcade and program != "run.py":
            program = "the arcade, since there is no run.py here,"
        log.info("Serving %s at http://%s:%d", program, host, config.port)
        return application
