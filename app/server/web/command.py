"""`parlour serve`: checks everything that can be checked, then starts the server."""

import argparse
import logging
import os
import socket
import sys

log = logging.getLogger("parlour")


def serve(words: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "parlour serve", description="Put a terminal program at a URL."
    )
    parser.add_argument("program", nargs="?", help="default: ./run.py, or else the arcade")
    arguments = parser.parse_args(words)
    if sys.platform == "win32":
        print("The server needs Linux or macOS. On Windows, run it in WSL.", file=sys.stderr)
        return 2
    from . import vendor
    from .config import BadConfig, read_config, write_creds

    try:
        from .workers import Server

        config = read_config(os.environ, arguments.program)
        write_creds(config)
        listener = _listen(config.host, config.port)
    except ModuleNotFoundError as error:
        print(f"The server needs {error.name}: pip install -r requirements.txt", file=sys.stderr)
        return 2
    except (BadConfig, CannotListen) as error:
        print(error, file=sys.stderr)
        return 2
    log.addHandler(logging.StreamHandler(sys.stdout))
    log.setLevel(logging.INFO)
    if not vendor.fetch(vendor.FOLDER):
        log.warning("xterm.js could not be fetched, so the page will load it from a CDN.")
    Server(config, listener.detach()).run()
    return 0


class CannotListen(Exception):
    pass


def _listen(host: str, port: int) -> socket.socket:
    """gunicorn would try a taken port for five seconds, and say so six times."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        cause = str(error).partition(" (while")[0].rpartition("] ")[2]
        raise CannotListen(f"Cannot listen on HOST {host}, PORT {port}: {cause}.") from None
