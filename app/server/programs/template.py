"""Reads what a project says in its copy of Code Institute's mock terminal template."""

import re
from pathlib import Path

from ..terminal.program import COLUMNS, ROWS
from .files import read_text

SERVER_FILE = "controllers/default.js"
PAGE_FILE = "views/index.html"
COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/|<!--.*?-->", re.DOTALL)
SPAWN = re.compile(r"""spawn\(\s*["'`]python[\d.]*["'`]\s*,\s*\[([^\]]*)\]""")
QUOTED = re.compile(r"""["'`]([^"'`]*)["'`]""")


def template_arguments(folder: Path) -> list[str]:
    """What the template gives to Python, such as `["main.py"]`. Empty with no template."""
    found = SPAWN.search(_read_code(folder / SERVER_FILE))
    return QUOTED.findall(found[1]) if found else []


def template_size(folder: Path) -> tuple[tuple[int, int], str] | None:
    """The columns and rows, and the file that gives them. None if neither file was changed."""
    for name in (SERVER_FILE, PAGE_FILE):
        code = _read_code(folder / name)
        size = (_number(code, "cols", default=COLUMNS), _number(code, "rows", default=ROWS))
        if size != (COLUMNS, ROWS):
            return size, name
    return None


def _number(code: str, key: str, default: int) -> int:
    found = re.search(rf"\b{key}\W*:\W*(\d{{1,9}})", code)
    return int(found[1]) if found else default


def _read_code(path: Path) -> str:
    return COMMENT.sub("", read_text(path))
