"""The warm parent. Python imports this as it starts, before it turns to the program.

The parent stays here for good, and forks on request. Each child simply returns, so Python itself
goes on to run the program: its arguments, `__main__`, tracebacks and exit are a cold start's.
"""

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

CHANNEL = 3
POOL_BYTES = 16 * 1024
LARGE_BLOCKS = (4096, 2048, 1024, 544)
MAX_BATCHES = 100


class Unfit(Exception):
    pass


def cover_tracks() -> list[str]:
    """Undoes what brought Python here, and returns the modules to preload."""
    here = os.path.dirname(__file__)
    sys.path.remove(here)
    sys.path_importer_cache.pop(here, None)
    _, had_path, original = os.environ.pop("PYTHONPATH").partition(os.pathsep)
    if had_path:
        os.environ["PYTHONPATH"] = original
    return os.environ.pop("PARLOUR_PRELOAD").split(",")


def unseen(name: str) -> Any:
    """Imports a module for our own use, leaving the name free for one of the program's."""
    known = set(sys.modules)
    module = import_module(name)
    for added in set(sys.modules) - known:
        del sys.modules[added]
    return module


def preload(names: list[str]) -> list[Any]:
    """Imports as the program would, and returns the generators that each child must reseed."""
    import random

    unseeded: dict[random.Random, object] = {}
    seed, shared_state, descriptors = random.Random.seed, random.getstate(), open_descriptors()

    def noting_seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, a, version)
        unseeded.pop(self, None)
        if a is None:
            unseeded[self] = self.getstate()

    random.Random.seed = noting_seed  # type: ignore[method-assign]
    sys.path.insert(0, os.getcwd())
    try:
        for name in names:
            import_module(name)
    except BaseException as error:
        raise Unfit(f"fails: {error!r}") from None
    finally:
        sys.path.remove(os.getcwd())
        random.Random.seed = seed  # type: ignore[method-assign]
    sys.stdout.flush()
    if random.getstate() != shared_state or any(g.getstate() != s for g, s in unseeded.items()):
        raise Unfit("seeds or draws random numbers as it is imported")
    if len(sys._current_frames()) > 1:
        raise Unfit("starts a thread")
    if open_descriptors() - descriptors:
        raise Unfit("leaves a file or a connection open")
    numpy_random = sys.modules.get("numpy.random")
    return [*unseeded, *([numpy_random] if numpy_random else [])]


def open_descriptors() -> set[int]:
    found = set()
    for descriptor in range(256):
        with suppress(OSError):
            if not os.isatty(descriptor) and os.fstat(descriptor):
                found.add(descriptor)
    return found


def plug_holes() -> list[object]:
    """Fills the gaps in Python's memory pools.

    A child's new objects would go into those gaps first, and each would cost it a copy of a page.
    """
    plugs: list[object] = []
    for size in (*LARGE_BLOCKS, *range(512, 0, -16)):
        count = max(POOL_BYTES // size, 8)
        for _ in range(MAX_BATCHES):
            plugs.append(batch := [block(size) for _ in range(count)])
            # Blocks that lie close together come from fresh memory, so the gaps are used up.
            if len({id(plug) // POOL_BYTES for plug in batch}) <= count * size // POOL_BYTES + 2:
                break
    return plugs


def block(size: int) -> object:
    """An object that takes `size` bytes."""
    if size > 32:
        return b"." * (size - sys.getsizeof(b""))
    return complex(size) if size == 32 else object()


def serve_forks(signal: Any, select: Any, socket: Any) -> None:
    """Returns only in a child, which by then has its own terminal and channel."""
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
            with suppress(ChildProcessError):
                while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                    os.write(CHANNEL, b"ended %d %d\n" % ended)
        if CHANNEL not in ready:
            continue
        request, attached, _, _ = control.recvmsg(1, socket.CMSG_SPACE(8))
        if not request:
            os._exit(0)
        terminal, channel = memoryview(attached[0][2]).cast("i")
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
    os.login_tty(terminal)
    os.dup2(channel, control.detach())
    for descriptor in (channel, woken, waker):
        os.close(descriptor)


def main() -> None:
    names, this_module = cover_tracks(), sys.modules.pop(__name__)
    with suppress(ModuleNotFoundError):
        import_module(__name__)  # The installation's own, if it has one.
    tools = unseen("_signal"), unseen("select"), unseen("_socket")
    try:
        generators = preload(names)
    except Unfit as cause:
        os.write(CHANNEL, f"unfit {cause}\n".encode(errors="replace"))
        os._exit(1)
    gc.collect()
    # Freeing any of this in a child would write to shared pages, so it is never freed.
    keep: list[object] = [this_module, tools, plug_holes()]
    keep.append(keep)
    gc.freeze()
    serve_forks(*tools)
    for generator in generators:
        generator.seed()
    # A child may be forked ahead of need, so it waits to hear that its visitor has come.
    if not os.read(CHANNEL, 1):
        os._exit(0)
    if __name__ not in sys.modules:
        raise ModuleNotFoundError(name=__name__)  # What `site` takes to mean that there is none.


main()
