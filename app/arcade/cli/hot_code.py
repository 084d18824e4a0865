"""Gathers the code that visitors run onto fewer pages of the warm parent's memory.

Running a function writes counters into its code, so a forked visitor copies every page that holds
any code they run. Left where the imports put it, that code is spread among much that never runs.
"""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, FrameType, FunctionType

_originals: list[object] = []
"""Never freed, or the copies would be scattered into the gaps that they left."""


@contextmanager
def gathering() -> Iterator[None]:
    """Notes which functions run, and then gives them copies of their code, made in that order."""
    ran: dict[int, CodeType] = {}
    copies: dict[int, CodeType] = {}

    def note(frame: FrameType, event: str, argument: object) -> None:
        ran[id(frame.f_code)] = frame.f_code

    def copy(code: CodeType) -> CodeType:
        if id(code) not in copies:
            inner = tuple(copy(item) if id(item) in ran else item for item in code.co_consts)
            copies[id(code)] = code.replace(co_consts=inner)
        return copies[id(code)]

    tracer = sys.gettrace()
    sys.settrace(note)
    try:
        yield
    finally:
        sys.settrace(tracer)
    # Copying reads co_code, which is built on first use and would come between the copies.
    _originals.extend((code, code.co_code) for code in ran.values())
    functions = [item for item in gc.get_objects() if isinstance(item, FunctionType)]
    for code in ran.values():
        copy(code)
    for function in functions:
        if id(function.__code__) in copies:
            function.__code__ = copies[id(function.__code__)]
