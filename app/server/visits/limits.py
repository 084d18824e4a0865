"""What a server allows its visitors. docs/hosting.md gives each one's config var."""

from typing import NamedTuple


class Limits(NamedTuple):
    max_sessions: int
    max_per_address: int
    starts_per_minute: float
    idle_seconds: float
    reconnect_seconds: float
    memory_budget: float
    task_budget: float
    program_memory: int
    programs: int = 1
    """How many share the rest."""
