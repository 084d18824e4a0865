"""Stops forked visitors from copying the warm parent's memory just by looking at it.

Using an object writes its reference count, and so copies its page. Python 3.12 leaves the count
of an immortal object alone (PEP 683), but has no call to make one, so the count is set directly.
"""

import gc
import sys
from types import CodeType

KNOWN_VERSIONS = ((3, 12), (3, 13))
IMMORTAL = 0xFFFF_FFFF


def immortalise() -> None:
    """Does nothing on a Python whose object layout has not been checked."""
    if not (
        sys.implementation.name == "cpython"
        and sys.version_info[:2] in KNOWN_VERSIONS
        and (sys.byteorder, sys.maxsize) == ("little", 2**63 - 1)
        and not sys.abiflags
    ):
        return
    import ctypes

    gc.collect()
    pending = gc.get_objects()
    found: dict[int, object] = {}
    while pending:
        item = pending.pop()
        if id(item) in found or item is pending or item is found:
            continue
        found[id(item)] = item
        pending += gc.get_referents(item)
        # The collector does not look inside code, nor at a dictionary's string keys.
        if type(item) is CodeType:
            pending += [item.co_consts, item.co_names, item.co_name, item.co_qualname]
        elif type(item) is dict:
            pending += item
    for address in found:
        ctypes.c_uint32.from_address(address).value = IMMORTAL
