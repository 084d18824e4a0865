"""What processes weigh and how much memory is left, from /proc. Elsewhere it knows nothing."""

import os
import time
from contextlib import suppress

MEGABYTE = 1024 * 1024
PAGE = os.sysconf("SC_PAGE_SIZE")
NO_LIMIT = 1 << 60
REWEIGH_SECONDS = 20
REWEIGH_FAULTS = 50
CGROUP_FILES = (
    ("", "/sys/fs/cgroup", "memory.max", "memory.current", ""),
    ("memory", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"),
)


class Gauge:
    """The proportional memory (PSS) and the threads of a set of processes."""

    def __init__(self) -> None:
        self.memory = 0
        self.tasks = 1
        self.is_busy = False
        """They were running, or waiting to, when last looked at."""
        self._faults = 0
        self._weighed = 0.0

    def update(self, processes: list[int]) -> None:
        resident = tasks = faults = 0
        self.is_busy = False
        for process in processes:
            if fields := _read(f"/proc/{process}/stat").rpartition(")")[2].split():
                self.is_busy |= fields[0] == "R"
                faults += int(fields[7])
                tasks, resident = tasks + int(fields[17]), resident + int(fields[21]) * PAGE
        self.tasks, now = tasks, time.monotonic()
        # PSS is slow to read, and cannot grow much without page faults.
        if abs(faults - self._faults) > REWEIGH_FAULTS or now - self._weighed > REWEIGH_SECONDS:
            self._faults, self._weighed = faults, now
            shares = (_figure(f"/proc/{process}/smaps_rollup", "Pss:") for process in processes)
            self.memory = sum(shares) * 1024 or resident


def memory_left() -> float:
    """The least that the machine, or any control group that holds this process, can still give."""
    left = [_figure("/proc/meminfo", "MemAvailable:") * 1024 or float("inf")]
    groups = dict(line.split(":", 2)[1:] for line in _read("/proc/self/cgroup").splitlines())
    for controller, root, limit_file, usage_file, prefix in CGROUP_FILES:
        parts = groups.get(controller, "").rstrip("/").split("/")
        for depth in range(1, len(parts) + 1):
            folder = root + "/".join(parts[:depth])
            limit = _read(f"{folder}/{limit_file}").strip()
            if limit.isdigit() and int(limit) < NO_LIMIT:
                names = (f"{prefix}active_file ", f"{prefix}inactive_file ")
                cache = sum(_figure(f"{folder}/memory.stat", name) for name in names)
                left.append(int(limit) - int(_read(f"{folder}/{usage_file}") or 0) + cache)
    return min(left)


def _figure(path: str, label: str) -> int:
    lines = (line for line in _read(path).splitlines() if line.startswith(label))
    return next((int(line.split()[1]) for line in lines), 0)


def _read(path: str) -> str:
    with suppress(OSError), open(path, "rb", buffering=0) as file:
        return file.read(8192).decode(errors="replace")
    return ""
