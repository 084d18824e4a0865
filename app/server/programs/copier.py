"""Copies a project's folder for one visitor, and then runs the program in the copy.

This script is run by the project's own Python, 3.8 or later, in the visitor's process. So copying
holds up nobody else, and the process can still be forked from a warm parent. It imports only what
Python has loaded already, since any other name may be that of one of the program's modules.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import TracebackType

NOT_COPIED = (".git", ".heroku", ".parlour", "node_modules")
"""Heroku keeps the Python and its packages in .heroku, inside the project."""
CHUNK_BYTES = 1024 * 1024


def is_left_out(path: str) -> bool:
    is_environment = os.path.exists(os.path.join(path, "pyvenv.cfg"))
    return is_environment or os.path.basename(path) in NOT_COPIED


def entries_to_copy(folder: str) -> Iterator[os.DirEntry[str]]:
    """All that is in the folder, at any depth. A folder comes before what is in it."""
    with os.scandir(folder) as listing:
        entries = list(listing)
    for entry in entries:
        if not is_left_out(entry.path):
            yield entry
            if entry.is_dir(follow_symlinks=False):
                yield from entries_to_copy(entry.path)


def path_in_copy(path: str, original: str, copy: str) -> str:
    """Where `path` is in the copy. A path to something that is not copied stays as it is."""
    real = place = os.path.realpath(path)
    while place.startswith(original + os.sep) and not is_left_out(place):
        place = os.path.dirname(place)
    if place == original:
        return copy + real[len(original) :]
    return path


def copy_folder(original: str, copy: str) -> None:
    os.mkdir(copy, 0o700)
    for entry in entries_to_copy(original):
        target = copy + entry.path[len(original) :]
        if entry.is_symlink():
            os.symlink(path_in_copy(os.path.realpath(entry.path), original, copy), target)
        elif entry.is_dir():
            os.mkdir(target)
        elif entry.is_file():
            copy_file(entry, target)


def copy_file(entry: os.DirEntry[str], target: str) -> None:
    with open(entry.path, "rb") as source, open(target, "wb") as destination:
        while chunk := source.read(CHUNK_BYTES):
            destination.write(chunk)
    status = entry.stat()
    os.chmod(target, status.st_mode)
    # With the same times, Python can use the compiled files in __pycache__.
    os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))


def move_into(copy: str, original: str) -> None:
    """Makes all that pointed into the project's folder point into the copy."""
    sys.path[1:] = [path_in_copy(place, original, copy) for place in sys.path[1:]]
    sys.path_importer_cache.clear()
    if "PYTHONPATH" in os.environ:
        places = os.environ["PYTHONPATH"].split(os.pathsep)
        os.environ["PYTHONPATH"] = os.pathsep.join(path_in_copy(p, original, copy) for p in places)
    os.chdir(path_in_copy(os.getcwd(), original, copy))
    os.environ["PWD"] = os.getcwd()


def show_traceback(
    kind: type[BaseException], error: BaseException, traceback: TracebackType | None
) -> None:
    """Prints a traceback as Python would, but without this script's own frames."""
    while traceback and traceback.tb_frame.f_globals is globals():
        traceback = traceback.tb_next
    sys.__excepthook__(kind, error.with_traceback(traceback), traceback)


def run_python(words: list[str]) -> None:
    """Does what `python WORDS` would, in this process."""
    sys.excepthook = show_traceback
    program = sys.modules["__main__"] = type(sys)("__main__")
    if words[0] == "-c":
        sys.argv = ["-c", *words[2:]]
        exec(compile(words[1], "<string>", "exec", dont_inherit=True), vars(program))
    elif words[0] == "-m":
        import runpy  # As `python -m` itself does.

        sys.argv, sys.path[0] = words[1:], os.getcwd()
        runpy.run_module(words[1], run_name="__main__", alter_sys=True)
    else:
        path = os.path.abspath(words[0])
        if os.path.isdir(path):
            path = os.path.join(path, "__main__.py")
        sys.argv, sys.path[0], program.__file__ = words, os.path.dirname(path), path
        with open(path, "rb") as file:
            source = file.read()
        exec(compile(source, path, "exec", dont_inherit=True), vars(program))


def main(original: str, copies: str, first_word: str, *words: str) -> None:
    # The server knows the session's id, and deletes the copy of that name when the run ends.
    copy = os.path.join(copies, str(os.getsid(0)))
    try:
        copy_folder(original, copy)
    except OSError as error:
        sys.exit(f"The program's files could not be copied for you: {error.strerror}.")
    move_into(copy, original)
    if first_word == "python":
        run_python(list(words))
    else:
        os.execvp(first_word, [first_word, *words])


if __name__ == "__main__":
    main(*sys.argv[2:])
