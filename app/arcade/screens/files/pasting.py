"""Opens a game that was pasted at a terminal's prompt. Parlour's own page uploads it instead."""

import re
import sys

from ...console.console import Console
from .. import routes
from ..routes import Route

GAME_START = re.compile(r'\[\w+ "|\{\s*(?:"|$)|1\s*\.\s*[A-Za-z][a-h]?[1-8]')
"""A tag of PGN, a record's first brace, or a first move."""
GAME_END = re.compile(r"(?:1-0|0-1|1/2-1/2|\*)\s*$|^\}")
QUIET_SECONDS = 0.25
"""A paste is over once nothing has come for this long."""
READ_BYTES = 65_536


def starts_a_game(answer: str) -> bool:
    return bool(GAME_START.match(answer))


def open_pasted(console: Console, first_line: str) -> Route:
    """Reads the rest of the paste, so that none of it answers a later prompt."""
    import atexit
    import os
    import tempfile

    text = f"{first_line}\n{_rest_of_paste(first_line)}"
    if console.host:  # A visitor's files are uploads, which the server counts and clears away.
        console.say("That came as typing. Paste it into the box, or choose its file.")
        return routes.ChooseFile()
    try:
        with tempfile.NamedTemporaryFile(delete=False) as file:
            atexit.register(os.remove, file.name)
            file.write(text.encode(errors="replace"))
    except OSError as error:
        console.say(f"The game cannot be kept in a temporary file: {error.strerror}.")
        return routes.Menu()
    return routes.FileContents(file.name)


def _rest_of_paste(first_line: str) -> str:
    if sys.platform != "win32" and sys.stdin.isatty():
        import os
        import select

        pasted = b""
        while select.select([0], [], [], QUIET_SECONDS)[0] and (data := os.read(0, READ_BYTES)):
            pasted += data
        return pasted.decode(errors="replace")
    # A pipe has no pauses to tell by, so there a game runs up to its result.
    lines = [first_line]
    while not GAME_END.search(lines[-1]) and (line := sys.stdin.readline()):
        lines.append(line)
    return "".join(lines[1:])
