"""Reads the config vars. docs/hosting.md lists them."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from ..programs.project import BadConfig
from ..terminal.usage import MEGABYTE
from ..visits.limits import Limits
from .platforms import HEROKU, Platform, codespace_hosts, find_platform

SITE = re.compile(
    r"(https?://)?((?:\*\.)?[a-z\d][a-z\d.-]*(?::\d{1,5})?)(?:[/?#].*)?", re.ASCII | re.IGNORECASE
)
LARGEST_NUMBER = 1e9
SMALLEST_DYNO_MB = 512
DYNO_TASKS_PER_MB = 0.5
"""Heroku allows 256 processes and threads with 512 MB, and 512 with 1 GB."""
PROGRAM_SHARE_OF_DYNO_TASKS = 0.25
PROGRAM_TASKS = 512


@dataclass(frozen=True)
class Config:
    """The server's settings, checked and with their defaults filled in."""

    title: str
    host: str
    """Empty for every interface."""
    port: int
    platform: Platform | None
    behind_proxy: bool
    address_header: str
    codespace_hosts: frozenset[str]
    embedders: tuple[str, ...]
    """The origins whose pages may frame ours."""
    limits: Limits
    password: str = field(repr=False)
    environ: Mapping[str, str] = field(repr=False)


def read_config(environ: Mapping[str, str]) -> Config:
    def number(name: str, default: float, *, whole: bool = True, most: float = math.inf) -> float:
        if not (text := environ.get(name, "").strip()):
            return default
        try:
            value = int(text) if whole else float(text)
        except ValueError:
            value = 0
        if not 0 < value <= min(most, LARGEST_NUMBER):
            kind = "a whole number" if whole else "a number"
            bounds = "above 0" if most == math.inf else f"from 1 to {most}"
            raise BadConfig(f"{name} must be {kind} {bounds}, not {text[:40]!r}.")
        return value

    platform = find_platform(environ)
    on_heroku = platform is HEROKU
    megabytes = number(
        "PARLOUR_MEMORY_MB", number("DYNO_RAM", SMALLEST_DYNO_MB if on_heroku else math.inf)
    )
    task_budget, program_tasks = math.inf, PROGRAM_TASKS
    if on_heroku:
        task_budget = max(megabytes, SMALLEST_DYNO_MB) * DYNO_TASKS_PER_MB
        program_tasks = int(task_budget * PROGRAM_SHARE_OF_DYNO_TASKS)
    per_address = int(number("PARLOUR_MAX_PER_ADDRESS", 80))
    idle_seconds = number("PARLOUR_IDLE_SECONDS", 900, whole=False)
    header = environ.get("PARLOUR_ADDRESS_HEADER", "").strip()
    if not re.fullmatch(r"[A-Za-z\d-]*", header):
        raise BadConfig(f"PARLOUR_ADDRESS_HEADER must name one header, not {header[:40]!r}.")
    proxy = environ.get("PARLOUR_BEHIND_PROXY", "").strip() or ("1" if platform or header else "0")
    if proxy not in ("0", "1"):
        raise BadConfig(f"PARLOUR_BEHIND_PROXY must be 0 or 1, not {proxy[:40]!r}.")
    memory_limit = int(number("PARLOUR_PROGRAM_MB", 160)) * MEGABYTE
    header = header or (platform.address_header if platform else "")
    port = int(number("PORT", 8000, most=65535))
    return Config(
        title=environ.get("PARLOUR_TITLE", "").strip() or "Parlour",
        host=environ.get("HOST", "").strip() or ("" if platform else "127.0.0.1"),
        port=port,
        platform=platform,
        behind_proxy=proxy == "1",
        address_header=header if proxy == "1" else "",
        codespace_hosts=codespace_hosts(environ, port),
        embedders=tuple(map(_origin, environ.get("PARLOUR_EMBED", "").replace(",", " ").split())),
        password=environ.get("PARLOUR_PASSWORD", "").strip(),
        limits=Limits(
            max_sessions=int(number("PARLOUR_MAX_SESSIONS", 230)),
            max_per_address=per_address,
            starts_per_minute=number("PARLOUR_STARTS_PER_MINUTE", max(4 * per_address, 60)),
            idle_seconds=idle_seconds,
            reconnect_seconds=min(
                number("PARLOUR_RECONNECT_SECONDS", 300, whole=False), idle_seconds
            ),
            memory_budget=megabytes * MEGABYTE,
            task_budget=task_budget,
            program_memory=memory_limit,
            program_tasks=int(number("PARLOUR_PROGRAM_TASKS", program_tasks)),
        ),
        environ=dict(environ),
    )


def _origin(text: str) -> str:
    """The origin in one of PARLOUR_EMBED's entries, which may be a whole URL or only a host."""
    if text == "*":
        return text
    if not (found := SITE.fullmatch(text.strip("'\""))):
        example = "https://ann.github.io"
        raise BadConfig(f"PARLOUR_EMBED must list sites, like {example}, not {text[:40]!r}.")
    return f"{found[1] or ''}{found[2]}".lower()
