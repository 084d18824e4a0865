"""The warm parent. Python imports this as it starts, before it turns to the program.

The parent stays here for good, and forks on request. Each child simply returns, so Python itself
goes on to run the program: its arguments, `__main__`, tracebacks and exit are a cold start's.

It runs in the program's Python, 3.8 or later. Any module that it imported could stand in the way
of one of the program's, so it takes only those that are built in or loaded already.
"""

from __future__ import annotations

import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CHANNEL = 3
TWO_DESCRIPTORS_BYTES = 8
TOOLS = ("_signal", "select", "_socket", "fcntl", "termios")


class CannotPreload(BaseException):
    """Importing a module ahead of time would change how the program behaves.

    It is no Exception, so that the module's own `except Exception` cannot catch it.
    """


class OwnModuleGuard:
    """An import hook that stops the import of anything from the program's folder."""

    def __init__(self, folder: str) -> None:
        self.folder = folder

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        finder = sys.modules["_frozen_importlib_external"].PathFinder
        spec = path is None and finder.find_spec(name, [self.folder])
        if spec and spec.has_location and name not in sys.builtin_module_names:
            raise CannotPreload(f"would import the program's own {name}")


def restore_environment() -> list[str]:
    """Undoes the settings that brought Python here, and returns the words of the server's request.

    The first is "any" if the program's own modules may be imported. The rest name modules.
    """
    here = os.path.dirname(__file__)
    sys.path.remove(here)
    sys.path_importer_cache.pop(here, None)
    _, had_path, original = os.environ.pop("PYTHONPATH").partition(os.pathsep)
    if had_path:
        os.environ["PYTHONPATH"] = original
    return os.environ.pop("PARLOUR_PRELOAD").split()


def import_privately(name: str) -> Any:
    """Imports a module for our own use, leaving the name free for one of the program's."""
    known, path = set(sys.modules), sys.path
    # PYTHONPATH may name the program's folder.
    sys.path = sorted(path, key=lambda place: "lib-dynload" not in place)
    module = __import__(name)
    sys.path = path
    for added in set(sys.modules) - known:
        del sys.modules[added]
    return module


def preload(names: list[str], may_be_own: bool, termios: Any) -> list[Any]:
    """Imports as the program would, and returns the generators that each child must reseed."""
    folder = os.path.dirname(os.path.realpath(sys.argv[0]))
    sys.path.insert(0, folder)
    sys.meta_path.insert(0, guard := OwnModuleGuard(folder))
    import random

    if may_be_own:
        sys.meta_path.remove(guard)
    unseeded: dict[random.Random, object] = {}
    seed = random.Random.seed
    shared_state = random.getstate()
    descriptors = open_descriptors()
    modes = termios.tcgetattr(0)

    def noting_seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, a, version)
        unseeded.pop(self, None)
        if a is None:
            unseeded[self] = self.getstate()

    random.Random.seed = noting_seed  # type: ignore[method-assign]
    for name in names:
        # The server answers once it has read the terminal, and so knows which module printed.
        os.write(CHANNEL, f"importing {name}\n".encode())
        if not os.read(CHANNEL, 1):
            os._exit(0)
        try:
            __import__(name)
        except (Exception, SystemExit) as error:
            raise CannotPreload(f"fails: {error!r}") from None
        sys.stdout.flush()
        sys.stderr.flush()
        # A module that printed would not be preloaded, so this is its way to the server's log.
        for warning in getattr(sys.modules.get(name), "__dict__", {}).get("PARLOUR_WARNINGS", []):
            os.write(CHANNEL, f"warning {' '.join(warning.split())}\n".encode(errors="replace"))
        if random.getstate() != shared_state or any(g.getstate() != s for g, s in unseeded.items()):
            raise CannotPreload("seeds or draws random numbers as it is imported")
        if len(sys._current_frames()) > 1:
            raise CannotPreload("starts a thread")
        if open_descriptors() - descriptors:
            raise CannotPreload("leaves a file or a connection open")
        if termios.tcgetattr(0) != modes:
            raise CannotPreload("changes the terminal's modes")
    random.Random.seed = seed  # type: ignore[method-assign]
    sys.path.remove(folder)
    if not may_be_own:
        sys.meta_path.remove(guard)
    numpy_random = sys.modules.get("numpy.random")
    return [*unseeded, numpy_random] if numpy_random else list(unseeded)


def open_descriptors() -> set[int]:
    # Listing the folder opens a descriptor too, which is closed again by the time of the check.
    return {int(name) for name in os.listdir("/dev/fd") if os.path.exists(f"/dev/fd/{name}")}


def report_ended_children() -> None:
    try:
        while True:
            pid, status = os.waitpid(-1, os.WNOHANG)
            if pid == 0:
                return
            os.write(CHANNEL, b"ended %d %d\n" % (pid, status))
    except ChildProcessError:
        pass


def take_terminal(terminal: int, fcntl: Any, termios: Any) -> None:
    """Makes the pty this process's terminal, as os.login_tty does from Python 3.11 on."""
    os.setsid()
    fcntl.ioctl(terminal, termios.TIOCSCTTY, 0)
    for descriptor in (0, 1, 2):
        os.dup2(terminal, descriptor)
    os.close(terminal)


def serve_forks(signal: Any, select: Any, socket: Any, fcntl: Any, termios: Any) -> None:
    """Forks at each request. Returns only in a child, which has its own terminal and channel."""
    control = socket.socket(fileno=CHANNEL)
    woken, waker = os.pipe()
    os.set_blocking(waker, False)
    handler = signal.signal(signal.SIGCHLD, lambda number, frame: None)
    signal.set_wakeup_fd(waker, warn_on_full_buffer=False)
    os.write(CHANNEL, b"ready\n")
    while True:
        ready = select.select([CHANNEL, woken], [], [])[0]
        if woken in ready:
            os.read(woken, 4096)
            report_ended_children()
        if CHANNEL not in ready:
            continue
        request, attached, _, _ = control.recvmsg(1, socket.CMSG_SPACE(TWO_DESCRIPTORS_BYTES))
        if not request:
            os._exit(0)
        _, _, descriptors = attached[0]
        terminal, channel = memoryview(descriptors).cast("i")
        try:
            pid = os.fork()
        except OSError:
            pid = -1
        if pid == 0:
            break
        os.close(terminal)
        os.close(channel)
        os.write(CHANNEL, b"started %d\n" % pid if pid > 0 else b"failed\n")
    signal.set_wakeup_fd(-1)
    signal.signal(signal.SIGCHLD, handler)
    take_terminal(terminal, fcntl, termios)
    os.dup2(channel, control.detach())
    for descriptor in (channel, woken, waker):
        os.close(descriptor)


def main() -> None:
    whose, *names = restore_environment()
    this_module = sys.modules.pop(__name__)
    try:  # noqa: SIM105
        __import__(__name__)  # The installation's own, if it has one.
    except ModuleNotFoundError:
        pass
    tools = [import_privately(name) for name in TOOLS]
    signal, select, socket, fcntl, termios = tools
    # Heroku sends SIGTERM to every process. This one ends when the server closes its channel.
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
    try:
        generators = preload(names, whose == "any", termios)
    except CannotPreload as cause:
        os.write(CHANNEL, f"unfit {cause}\n".encode(errors="replace"))
        os._exit(1)
    gc.collect()
    # Freeing any of this in a child would write to shared pages, so it is never freed.
    keep: list[object] = [this_module, tools]
    keep.append(keep)
    gc.freeze()
    serve_forks(signal, select, socket, fcntl, termios)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
    for generator in generators:
        generator.seed()
    # A child may be forked ahead of need, so it waits to hear that its visitor has come.
    if not os.read(CHANNEL, 1):
        os._exit(0)
    if __name__ not in sys.modules:
        raise ModuleNotFoundError(name=__name__)  # What `site` takes to mean that there is none.


main()
