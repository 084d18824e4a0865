"""Kills the programs that a server leaves behind, even when the server is killed outright.

This file is also the watchdog's script. It reads from a pipe which sessions exist, and kills
them all when the pipe closes, which the kernel does for a server that has died.
"""

import os
import resource
import signal
import sys
from collections.abc import Collection
from contextlib import suppress

RLIMIT_LOCKS = 10
FIRST_MARK = 1 << 40
"""Far above any limit that a person would set, so that only our own processes have a mark."""
KILL_ROUNDS = 5


def mark_session(leader: int) -> None:
    """Marks a session's first process, in a way that all that it starts will inherit.

    A process that detaches itself leaves its Unix session and loses its parent, but it keeps its
    resource limits. Linux has long ignored the limit on file locks, so that holds the mark.
    """
    if sys.platform == "linux":
        with suppress(OSError, ValueError):
            resource.prlimit(leader, RLIMIT_LOCKS, (FIRST_MARK + leader, resource.RLIM_INFINITY))


def _marked_leader(pid: int) -> int | None:
    if sys.platform != "linux":
        return None
    mark, _ = resource.prlimit(pid, RLIMIT_LOCKS)
    return mark - FIRST_MARK


def session_members(leaders: Collection[int]) -> dict[int, list[int]]:
    """The pids in each session, detached or not, by the pid of the process that began it."""
    import psutil  # The watchdog needs it only at the end, and is lighter without it until then.

    found: dict[int, list[int]] = {leader: [] for leader in leaders}
    for pid in psutil.pids():
        with suppress(OSError):
            leader = os.getsid(pid) if pid else None
            if pid and leader not in found:
                leader = _marked_leader(pid)
            if leader in found:
                found[leader].append(pid)
    return found


def signal_session(leader: int, number: int) -> bool:
    """Signals every process of a session. Returns whether there was any."""
    was_sent = False
    process_group = -leader
    for pid in session_members([leader])[leader] or [process_group]:
        with suppress(ProcessLookupError, PermissionError):
            os.kill(pid, number)
            was_sent = True
    return was_sent


class Watchdog:
    """Starts the watchdog's process, and tells it which sessions to kill if the server dies."""

    def __init__(self) -> None:
        theirs, self._pipe = os.pipe()
        self.pid = os.posix_spawn(
            sys.executable,
            [sys.executable, "-I", "-S", __file__, *sys.path],
            os.environ,
            file_actions=[(os.POSIX_SPAWN_DUP2, theirs, 0)],
            setpgroup=0,
            # Heroku sends SIGTERM to every process, and this one must be the last to go.
            setsigmask=[signal.SIGTERM, signal.SIGINT, signal.SIGHUP],
        )
        os.close(theirs)

    def watch(self, leader: int) -> None:
        self._tell(f"watch {leader}\n")

    def forget(self, leader: int) -> None:
        self._tell(f"forget {leader}\n")

    def _tell(self, line: str) -> None:
        with suppress(BrokenPipeError):
            os.write(self._pipe, line.encode())


def _kill_sessions_when_input_ends() -> None:
    leaders = set()
    for line in sys.stdin:
        order, leader = line.split()
        if order == "watch":
            leaders.add(int(leader))
        else:
            leaders.discard(int(leader))
    for _ in range(KILL_ROUNDS):  # A process may start another just as it is killed.
        for pids in session_members(leaders).values():
            for pid in pids:
                with suppress(OSError):
                    os.kill(pid, signal.SIGKILL)


if __name__ == "__main__":
    sys.path += sys.argv[1:]
    _kill_sessions_when_input_ends()
