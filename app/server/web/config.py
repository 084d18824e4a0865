"""Reads the config vars. docs/hosting.md lists them."""

import json
import math
import os
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ... import channel
from ..terminal.program import CHANNEL_DESCRIPTOR, Program
from ..terminal.usage import MEGABYTE
from ..visits.limits import Limits

PACKAGE = Path(__file__).resolve().parents[2]
PRELOAD_OFF = ("", "off", "none", "0")
FIND_MODULES = """
import importlib.util, sys
for name in sys.argv[1:]:
    try:
        assert importlib.util.find_spec(name)
    except (AssertionError, ModuleNotFoundError):
        sys.exit(name)
"""


class BadConfig(Exception):
    pass


@dataclass(frozen=True)
class Config:
    program: Program
    is_arcade: bool
    title: str
    host: str
    port: int
    on_heroku: bool
    behind_proxy: bool
    limits: Limits
    environ: Mapping[str, str]


def read_config(environ: Mapping[str, str], program_path: str | None = None) -> Config:
    def number(name: str, default: float, *, whole: bool = True, most: float = math.inf) -> float:
        if not (text := environ.get(name, "").strip()):
            return default
        try:
            value = int(text) if whole else float(text)
        except ValueError:
            value = 0
        if not 0 < value <= min(most, 1e9):
            kind = "a whole number" if whole else "a number"
            bounds = "above 0" if most == math.inf else f"from 1 to {most}"
            raise BadConfig(f"{name} must be {kind} {bounds}, not {text[:40]!r}.")
        return value

    on_heroku = "DYNO" in environ
    megabytes = number("PARLOUR_MEMORY_MB", number("DYNO_RAM", 512 if on_heroku else math.inf))
    per_address = int(number("PARLOUR_MAX_PER_ADDRESS", 80))
    idle_seconds = number("PARLOUR_IDLE_SECONDS", 900, whole=False)
    proxy = environ.get("PARLOUR_BEHIND_PROXY", "").strip().lower() or ("1" if on_heroku else "0")
    if proxy not in ("0", "1"):
        raise BadConfig(f"PARLOUR_BEHIND_PROXY must be 0 or 1, not {proxy[:40]!r}.")
    memory_limit = int(number("PARLOUR_PROGRAM_MB", 160)) * MEGABYTE
    arguments, folder, is_arcade = _locate(program_path or environ.get("PARLOUR_PROGRAM"))
    command = (sys.executable, *arguments)
    program = Program(command, str(folder), _inherited(environ, folder), memory_limit)
    preload: tuple[str, ...] = (f"{PACKAGE.name}.arcade.cli.rehearsal",) if is_arcade else ()
    if "PARLOUR_PRELOAD" in environ:
        preload = _preload(environ["PARLOUR_PRELOAD"], program)
    return Config(
        program=program._replace(preload=preload),
        is_arcade=is_arcade,
        title=environ.get("PARLOUR_TITLE", "").strip() or "Parlour",
        host=environ.get("HOST", "").strip() or ("0.0.0.0" if on_heroku else "127.0.0.1"),
        port=int(number("PORT", 8000, most=65535)),
        on_heroku=on_heroku,
        behind_proxy=proxy == "1",
        limits=Limits(
            max_sessions=int(number("PARLOUR_MAX_SESSIONS", 230)),
            max_per_address=per_address,
            starts_per_minute=number("PARLOUR_STARTS_PER_MINUTE", max(4 * per_address, 60)),
            idle_seconds=idle_seconds,
            reconnect_seconds=min(
                number("PARLOUR_RECONNECT_SECONDS", 300, whole=False), idle_seconds
            ),
            memory_budget=megabytes * MEGABYTE,
            task_budget=max(megabytes, 512) / 2 if on_heroku else math.inf,
            program_memory=memory_limit,
        ),
        environ=dict(environ),
    )


def write_creds(config: Config) -> None:
    if not config.environ.get("CREDS"):
        return
    path = os.path.join(config.program.folder, "creds.json")
    if not config.environ["CREDS"].lstrip().startswith(("{", "[")) and _holds_json(path):
        raise BadConfig(f"CREDS must hold the JSON itself. It would have replaced {path}.")
    try:
        with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(os.fsencode(config.environ["CREDS"]))
    except OSError as error:
        raise BadConfig(f"CREDS cannot be written to {path}: {error.strerror}.") from None


def _holds_json(path: str) -> bool:
    try:
        return isinstance(json.loads(Path(path).read_bytes()), dict)
    except (OSError, ValueError):
        return False


def _locate(named: str | None) -> tuple[list[str], Path, bool]:
    """Python's arguments, the folder to run in, and whether that is the arcade."""
    path = Path(named or "run.py").absolute()
    path = path / "run.py" if path.is_dir() else path
    if path.is_file() and os.access(path, os.R_OK):
        return [path.name], path.parent, path.resolve() == PACKAGE.parent / "run.py"
    if named:
        raise BadConfig(f"The program {named} was not found, or cannot be read: looked at {path}.")
    return ["-m", PACKAGE.name], Path.cwd(), True


def _inherited(environ: Mapping[str, str], folder: Path) -> dict[str, str]:
    kept = {
        name: value
        for name, value in environ.items()
        if not name.startswith("PARLOUR_") and name not in ("COLUMNS", "LINES")
    }
    # The page's terminal is UTF-8, whatever the server's is.
    if "utf" not in (kept.get("LC_ALL") or kept.get("LC_CTYPE") or kept.get("LANG", "")).lower():
        name = next((name for name in ("LC_ALL", "LC_CTYPE") if kept.get(name)), "LANG")
        kept[name] = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
    path = kept.get("PATH", os.defpath)
    if path.split(os.pathsep)[0] != (ours := os.path.dirname(sys.executable)):
        path = ours + os.pathsep + path
    return kept | {
        "PATH": path,
        "PWD": str(folder),
        "TERM": "xterm-256color",
        channel.VARIABLE: str(CHANNEL_DESCRIPTOR),
    }


def _preload(text: str, program: Program) -> tuple[str, ...]:
    if text.strip().lower() in PRELOAD_OFF:
        return ()
    names = tuple(text.replace(",", " ").split())
    for name in names:
        if not all(part.isidentifier() for part in name.split(".")):
            raise BadConfig(
                f"PARLOUR_PRELOAD must list module names, and {name[:40]!r} is not one."
            )
    check = subprocess.run(
        [sys.executable, "-c", FIND_MODULES, *names],
        cwd=program.folder,
        env=program.environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if check.returncode:
        cause = check.stderr.strip().rpartition("\n")[2]
        raise BadConfig(f"PARLOUR_PRELOAD names a module that cannot be found: {cause}.")
    return names
