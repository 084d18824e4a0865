"""Shuts a process into a few folders, with Linux's Landlock, which needs no root.

A process can only ever enter a sandbox. It cannot leave, and whatever it starts is inside too.
"""

import ctypes
import os
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

import landlockpy
from landlockpy import AccessFS, AccessNet, Ruleset, Scope

FIRST_WITH_TRUNCATION, FIRST_WITH_SIGNALS = 3, 6
"""The versions of Landlock that began to cover emptying a file, and sending a signal."""

READ = AccessFS.READ_FILE | AccessFS.READ_DIR | AccessFS.EXECUTE
WRITE = landlockpy.fs_for_abi(landlockpy.flags.LATEST_ABI) & ~(
    AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK
)
USE_DEVICE = AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE | AccessFS.IOCTL_DEV
FOR_FILES = USE_DEVICE | AccessFS.EXECUTE
"""The rights that a file can have. Landlock refuses a rule that gives a file any other."""
DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty")
"""/dev/tty is a process's own terminal. /dev/pts, which has everybody's, is left out."""
SHARED_MEMORY = "/dev/shm"
"""multiprocessing keeps its locks here, under random names. So it may be used but not listed."""

CAPABILITIES_VERSION = 0x20080522
CAP_DAC_OVERRIDE = 1 << 1


class Sandbox(NamedTuple):
    """The folders and files that a process may use, with all that is in them."""

    readable: tuple[str, ...]
    writable: tuple[str, ...]
    variables: Mapping[str, str]
    """Environment variables, such as HOME, that point a program at those folders."""

    def enter(self, *, may_signal_others: bool = False) -> None:
        """Shuts the calling thread in, as far as the kernel can. A missing path is passed over."""
        if not landlock_version():
            return
        rules = [(path, READ) for path in self.readable]
        rules += [(path, WRITE) for path in self.writable]
        rules += [(path, USE_DEVICE) for path in DEVICES]
        rules.append((SHARED_MEMORY, WRITE & ~AccessFS.READ_DIR))
        scopes = Scope.NONE if may_signal_others else Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET
        with Ruleset(handled_net=AccessNet.NONE, scoped=scopes) as ruleset:
            for path, rights in rules:
                with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
                    ruleset.allow_path(path, rights if os.path.isdir(path) else rights & FOR_FILES)
            ruleset.restrict()
        if os.geteuid() == 0:
            _drop_capabilities()


def landlock_version() -> int:
    """0 if this machine has no Landlock, or its container does not allow it."""
    try:
        return landlockpy.abi_version()
    except OSError:
        return 0


def not_protected_by_kernel() -> list[str]:
    """What a process in a sandbox can still do here, because the kernel is too old to stop it."""
    version = landlock_version()
    if not version:
        return [
            "This machine has no Landlock, so a project can read and change the others' files and "
            "the server's code and data, read the server's config vars, and signal any process."
        ]
    gaps = []
    if version < FIRST_WITH_TRUNCATION:
        gaps.append("Before Linux 6.2, a project can empty any file of the server's user.")
    if version < FIRST_WITH_SIGNALS:
        gaps.append("Before Linux 6.12, a project can signal any process of the server's user.")
    return gaps


def _drop_capabilities() -> None:
    """Gives up root's special powers, with which the server's environment could still be read.

    It keeps the one that ignores who owns a file, so that a project's folder works as before.
    Landlock's rules hold in spite of that one. Starting a program does not bring the rest back.
    """
    libc = ctypes.CDLL(None, use_errno=True)
    header = (ctypes.c_uint32 * 2)(CAPABILITIES_VERSION, 0)
    # Three sets of bits (effective, permitted, inheritable), and then the upper half of each.
    sets = (ctypes.c_uint32 * 6)()
    libc.capget(header, sets)
    kept = sets[0] & CAP_DAC_OVERRIDE
    if libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)) != 0:
        raise OSError(ctypes.get_errno(), "Root's capabilities could not be dropped")
