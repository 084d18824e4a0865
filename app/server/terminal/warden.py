"""Ends every process of a session, even when the server is killed outright.

Run as a script, it reads which sessions exist from a pipe, and kills them when the pipe closes.
"""

import os
import signal
import sys
from collections.abc import Collection
from contextlib import suppress


def members(leaders: Collection[int]) -> dict[int, list[int]]:
    """The processes of each session, in whichever process group."""
    import psutil  # The warden needs it only at the end, and is lighter without it until then.

    found: dict[int, list[int]] = {leader: [] for leader in leaders}
    for pid in psutil.pids():
        with suppress(OSError):
            if pid and (leader := os.getsid(pid)) in found:
                found[leader].append(pid)
    return found


def signal_session(leader: int, number: int) -> bool:
    """Returns whether any process was there to get the signal."""
    was_sent = False
    for process in members([leader])[leader] or [-leader]:
        with suppress(ProcessLookupError, PermissionError):
            os.kill(process, number)
            was_sent = True
    return was_sent


class Warden:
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

    def guard(self, leader: int) -> None:
        self._tell(leader)

    def release(self, leader: int) -> None:
        self._tell(-leader)

    def _tell(self, number: int) -> None:
        with suppress(BrokenPipeError):
            os.write(self._pipe, b"%d\n" % number)


def _keep_watch() -> None:
    leaders = set()
    for number in map(int, sys.stdin.buffer):
        if number > 0:
            leaders.add(number)
        else:
            leaders.discard(-number)
    for leader in leaders:
        signal_session(leader, signal.SIGKILL)


if __name__ == "__main__":
    sys.path += sys.argv[1:]
    _keep_watch()
