"""What a server allows its visitors. docs/hosting.md gives each one's config var."""

from collections.abc import Callable
from typing import NamedTuple


class Limits(NamedTuple):
    """The caps on sessions, time and memory. Memory is in bytes."""

    max_sessions: int
    max_per_address: int
    starts_per_minute: float
    idle_seconds: float
    reconnect_seconds: float
    memory_budget: float
    task_budget: float
    """Processes and threads, for the server and all its programs."""
    program_memory: int
    program_tasks: int
    count_programs: Callable[[], int] = lambda: 1
    """How many projects are hosted, and share all this."""
