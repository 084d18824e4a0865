"""What processes weigh, and how much memory is left."""

import time
from contextlib import suppress

import psutil

MEGABYTE = 1024 * 1024
NO_LIMIT = 1 << 60
REWEIGH_SECONDS = 20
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
        self._processes: dict[int, psutil.Process] = {}
        self._activity: list[object] = []
        self._weighed = 0.0

    def update(self, processes: list[int]) -> None:
        known, self._processes = self._processes, {}
        activity: list[object] = []
        self.is_busy = False
        for pid in processes:
            with (
                suppress(psutil.Error),
                (process := known.get(pid) or psutil.Process(pid)).oneshot(),
            ):
                self.is_busy |= process.status() == psutil.STATUS_RUNNING
                activity += [process.cpu_times()[:2], process.memory_info().rss]
                self._processes[pid] = process
        # PSS is slow to read, and cannot grow much in a process that has neither run nor swollen.
        if activity != self._activity or time.monotonic() - self._weighed > REWEIGH_SECONDS:
            self._activity, self._weighed = activity, time.monotonic()
            self._weigh()

    def _weigh(self) -> None:
        self.memory = self.tasks = 0
        for process in self._processes.values():
            with suppress(psutil.Error):
                self.tasks += process.num_threads()
                self.memory += _share(process)


def _share(process: psutil.Process) -> int:
    """Only Linux tells PSS, and not of every process. The resident size is never less."""
    with suppress(psutil.AccessDenied, AttributeError):
        return int(process.memory_full_info().pss)
    return int(process.memory_info().rss)


def memory_left() -> float:
    """The least that the machine, or any control group that holds this process, can still give."""
    left = [float(psutil.virtual_memory().available)]
    # psutil knows nothing of control groups.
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
