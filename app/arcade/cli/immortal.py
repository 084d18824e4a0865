"""Stops forked visitors from copying the warm parent's memory just by looking at it.

Using an object writes its reference count, and so copies its page. Python 3.12 leaves the count
of an immortal object alone (PEP 683), but has no call to make one, so the count is set directly.
"""

import gc
import sys
from types import CodeType

IMMORTAL = {(3, 12): 0xFFFF_FFFF, (3, 13): 0xFFFF_FFFF, (3, 14): 3 << 30 | 1 << 48}
"""The first eight bytes of an immortal object. From 3.14 on they hold a flag beside the count."""
FLAG_BITS = 0xFFFF_FFFF_0000_0000


def immortalise() -> None:
    """Makes every object that exists now immortal, on a Python whose layout has been checked."""
    if not (
        sys.implementation.name == "cpython"
        and (mark := IMMORTAL.get(sys.version_info[:2]))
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
        header = ctypes.c_uint64.from_address(address)
        header.value = (header.value & FLAG_BITS) | mark
