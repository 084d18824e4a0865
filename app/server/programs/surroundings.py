"""What a program finds when it starts: its variables, its creds.json and its terminal's size."""

import json
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from ..terminal.program import COLUMNS, ROWS
from .project import PACKAGE, BadConfig, Project

SIZE = re.compile(r"(\d{1,9})\s*(?:[x\N{MULTIPLICATION SIGN}*, ]|by)\s*(\d{1,9})", re.IGNORECASE)
SMALLEST, LARGEST = (20, 5), (500, 200)
TEMPLATE_FILE = "controllers/default.js"
JS_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)


def variables_for(project: Project, python: str) -> dict[str, str]:
    kept = {
        name: value
        for name, value in project.variables.items()
        if not name.startswith("PARLOUR_") and name not in ("COLUMNS", "LINES")
    }
    if project.is_arcade:
        kept.pop("DATABASE_URL", None)  # The server makes its store calls.
        if engine := project.setting("PARLOUR_ENGINE"):
            kept["PARLOUR_ENGINE"] = engine
    elif project.name:
        # By default the server's saved games are in the user's data folder.
        kept.setdefault("XDG_DATA_HOME", str(project.store / "data" / project.name))
    if python != sys.executable:
        kept.pop("PYTHONHOME", None)  # Heroku sets it, for the server's Python.
        kept["VIRTUAL_ENV"] = str(Path(python).parents[1])
    if "PYTHONPATH" in kept:
        entries = kept["PYTHONPATH"].split(os.pathsep)
        kept["PYTHONPATH"] = os.pathsep.join(e for e in entries if not _would_hide(e, project))
    # The page's terminal is UTF-8, whatever the server's is.
    if "utf" not in (kept.get("LC_ALL") or kept.get("LC_CTYPE") or kept.get("LANG", "")).lower():
        name = next((name for name in ("LC_ALL", "LC_CTYPE") if kept.get(name)), "LANG")
        kept[name] = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
    path = kept.get("PATH", os.defpath)
    if path.split(os.pathsep)[0] != (first := os.path.dirname(python)):
        path = first + os.pathsep + path
    return kept | {"PATH": path, "PWD": str(project.folder), "TERM": "xterm-256color"}


def _would_hide(entry: str, project: Project) -> bool:
    """Heroku puts a fork's root on the path, where app/ beats any folder with no __init__.py."""
    root = Path(entry).resolve()
    if root != PACKAGE.parent or root == project.folder.resolve():
        return False
    return any((project.folder / path.parent.name).is_dir() for path in root.glob("*/__init__.py"))


def terminal_size(project: Project) -> tuple[int, int]:
    if text := project.setting("PARLOUR_SIZE"):
        if not (found := SIZE.fullmatch(text)) or not _fits(size := (int(found[1]), int(found[2]))):
            bounds = "from {}x{} to {}x{}".format(*SMALLEST, *LARGEST)
            raise BadConfig(f"PARLOUR_SIZE must be like 120x30, {bounds}, not {text[:40]!r}.")
        return size
    with suppress(OSError):
        script = JS_COMMENT.sub("", read_text(project.folder / TEMPLATE_FILE))
        columns, rows = (
            re.search(rf"\b{key}\W*:\W*(\d{{1,9}})", script) for key in ("cols", "rows")
        )
        size = (int(columns[1]) if columns else COLUMNS, int(rows[1]) if rows else ROWS)
        if _fits(size):
            return size
    return COLUMNS, ROWS


def _fits(size: tuple[int, int]) -> bool:
    return all(low <= n <= high for low, n, high in zip(SMALLEST, size, LARGEST, strict=True))


def read_text(path: Path) -> str:
    """PowerShell's `>` writes UTF-16, and Notepad may add a byte-order mark."""
    data = path.read_bytes()
    return data.decode(json.detect_encoding(data), errors="replace")


def write_creds(project: Project) -> None:
    if not (creds := project.variables.get("CREDS")):
        return
    path = project.folder / "creds.json"
    if not creds.lstrip().startswith(("{", "[")) and _holds_json(path):
        raise BadConfig(f"CREDS must hold the JSON itself. It would have replaced {path.name}.")
    try:
        with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(os.fsencode(creds))
    except OSError as error:
        raise BadConfig(f"CREDS cannot be written to {path.name}: {error.strerror}.") from None


def _holds_json(path: Path) -> bool:
    try:
        return isinstance(json.loads(path.read_bytes()), dict)
    except (OSError, ValueError):
        return False
