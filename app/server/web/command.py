"""`parlour serve`, `prepare` and `sheets`. Each checks all that it can before it starts."""

import argparse
import logging
import os
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..programs.project import BadConfig
from . import vendor

if TYPE_CHECKING:
    from ..programs.finding import Location

CANNOT_RUN = 2
INTERRUPTED = 130
DESCRIPTIONS = {
    "serve": "Put a terminal program, or a folder of them, at a URL.",
    "prepare": "Build the environments that projects need, and say how each fared.",
    "sheets": "Save each shared book of the stand-in for Google Sheets, as an .xlsx file.",
}

log = logging.getLogger("parlour")


def main(command: str, words: list[str]) -> int:
    parser = argparse.ArgumentParser(f"parlour {command}", description=DESCRIPTIONS[command])
    parser.add_argument(
        "program",
        nargs="?",
        default=os.environ.get("PARLOUR_PROGRAM", "").strip(),
        help="a Python file, a project's folder or a folder of projects "
        "(default: PARLOUR_PROGRAM, or else ./run.py)",
    )
    if command == "sheets":
        where = "the folder to save in (default: %(default)s)"
        parser.add_argument("--to", default="saved-sheets", metavar="FOLDER", help=where)
    arguments = parser.parse_args(words)
    named = arguments.program
    if sys.platform == "win32":
        print("The server needs Linux or macOS. On Windows, run it in WSL.", file=sys.stderr)
        return CANNOT_RUN
    log.addHandler(logging.StreamHandler(sys.stdout))
    log.setLevel(logging.INFO)
    try:
        if command == "sheets":
            return _export_sheets(named, arguments.to)
        return _serve(named) if command == "serve" else _prepare(named)
    except ModuleNotFoundError as error:
        print(f"The server needs {error.name}: pip install -r requirements.txt", file=sys.stderr)
    except BadConfig as error:
        print(error, file=sys.stderr)
    except KeyboardInterrupt:
        return INTERRUPTED
    return CANNOT_RUN


def _prepare(named: str) -> int:
    from ..programs.building import prepare_all
    from ..programs.finding import locate

    location = locate(named or ".", os.environ)
    _check_sandbox(location)
    return prepare_all(location, os.environ)


def _check_sandbox(location: "Location") -> None:
    from ...store.database import data_folder
    from ..programs.reading import LeftOut, read_project
    from ..programs.sandboxing import check_protection, sandbox_mode

    projects = []
    if sandbox_mode(os.environ) != "off":
        for place in location.folders():
            with suppress(LeftOut):
                projects.append(read_project(place))
    check_protection(projects, os.environ, data_folder(os.environ), is_class=location.is_class)


def _export_sheets(named: str, destination: str) -> int:
    from ..programs.exporting import export_books
    from ..programs.finding import locate

    return export_books(locate(named or ".", os.environ), Path(destination))


def _serve(named: str) -> int:
    from ..programs.finding import locate
    from ..programs.preparation import check_config_vars
    from ..programs.reading import read_project
    from .config import read_config
    from .workers import Server

    config = read_config(os.environ)
    location = locate(named, os.environ)
    listeners = _listen(config.host, config.port)
    _check_sandbox(location)
    if not location.is_class:
        check_config_vars(read_project(location.folders()[0]))
    if not vendor.fetch(vendor.FOLDER):
        log.warning("xterm.js could not be fetched, so the page will load it from a CDN.")
    Server(config, location, [listener.detach() for listener in listeners]).run()
    return 0


def _listen(host: str, port: int) -> list[socket.socket]:
    """Opens the listening sockets. gunicorn would retry a port that is taken for five seconds."""

    def bind(address: str) -> socket.socket:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        return socket.create_server((address, port), family=family, backlog=1024)

    try:
        listeners = [bind(host)]
    except (OSError, TypeError) as error:
        # Keeps the middle of "[Errno 98] Address already in use (while attempting to bind...)".
        cause = str(error).partition(" (while")[0].rpartition("] ")[2]
        raise BadConfig(f"Cannot listen on HOST {host or 'any'}, PORT {port}: {cause}.") from None
    if not host:
        with suppress(OSError):  # Some platforms' routers use IPv6, and some machines have none.
            listeners.append(bind("::"))
    return listeners
