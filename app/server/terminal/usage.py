"""How much memory processes use, and how much is left."""

import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

MEGABYTE = 1024 * 1024
NO_LIMIT = 1 << 60
REMEASURE_SECONDS = 20


class CgroupLayout(NamedTuple):
    """Where one version of Linux's control groups, which cap a container, keeps its figures."""

    controller: str
    root: str
    limit_file: str
    usage_file: str
    statistic_prefix: str


CGROUP_LAYOUTS = (
    CgroupLayout("", "/sys/fs/cgroup", "memory.max", "memory.current", ""),
    CgroupLayout(
        "memory",
        "/sys/fs/cgroup/memory",
        "memory.limit_in_bytes",
        "memory.usage_in_bytes",
        "total_",
    ),
)


class UsageMeter:
    """Measures the memory and counts the threads of a set of processes.

    Memory is the proportional set size (PSS): a page that three processes share counts as a third.
    """

    def __init__(self) -> None:
        self.memory = 0
        self.tasks = 1
        """Processes and threads together."""
        self.is_busy = False
        """One of the processes was running, or waiting to, at the last update."""
        self._processes: dict[int, psutil.Process] = {}
        self._activity: list[object] = []
        self._measured_at = 0.0

    def update(self, pids: list[int]) -> None:
        known, self._processes = self._processes, {}
        activity: list[object] = []
        self.is_busy = False
        for pid in pids:
            with suppress(psutil.Error):
                process = known.get(pid) or psutil.Process(pid)
                with process.oneshot():
                    if process.status() == psutil.STATUS_RUNNING:
                        self.is_busy = True
                    times = process.cpu_times()
                    activity += [times.user, times.system, process.memory_info().rss]
                self._processes[pid] = process
        # PSS is slow to read, and cannot grow much in a process that has neither run nor grown.
        if activity != self._activity or time.monotonic() - self._measured_at > REMEASURE_SECONDS:
            self._activity, self._measured_at = activity, time.monotonic()
            self._measure()

    def _measure(self) -> None:
        self.memory = self.tasks = 0
        for process in self._processes.values():
            with suppress(psutil.Error):
                self.tasks += process.num_threads()
                self.memory += _memory_of(process)


def _memory_of(process: psutil.Process) -> int:
    """The process's PSS in bytes, or its resident size (never less) where PSS cannot be read."""
    with suppress(psutil.AccessDenied, AttributeError):
        return int(process.memory_full_info().pss)
    return int(process.memory_info().rss)


def memory_left() -> float:
    """The least that the machine, or any control group that holds this process, can still give."""
    left = [float(psutil.virtual_memory().available)]
    # psutil knows nothing of control groups.
    groups = {}
    for line in _read("/proc/self/cgroup").splitlines():
        _, controller, group = line.split(":", 2)
        groups[controller] = Path(group.lstrip("/"))
    for layout in CGROUP_LAYOUTS:
        own = groups.get(layout.controller, Path())
        left += [_left_in_group(layout, f"{layout.root}/{path}") for path in (own, *own.parents)]
    return min(left)


def _left_in_group(layout: CgroupLayout, folder: str) -> int:
    limit = _read(f"{folder}/{layout.limit_file}").strip()
    if not limit.isdigit() or int(limit) >= NO_LIMIT:
        return NO_LIMIT
    used = int(_read(f"{folder}/{layout.usage_file}") or 0)
    # Cached files count as used, but the kernel drops them when memory is short.
    for line in _read(f"{folder}/memory.stat").splitlines():
        name, _, size = line.partition(" ")
        if name in [layout.statistic_prefix + kind for kind in ("active_file", "inactive_file")]:
            used -= int(size)
    return int(limit) - used


def _read(path: str) -> str:
    with suppress(OSError), open(path, "rb", buffering=0) as file:
        return file.read(8192).decode(errors="replace")
    return ""
