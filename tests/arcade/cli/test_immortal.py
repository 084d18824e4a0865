import os
import subprocess
import sys
from pathlib import Path

import pytest

from app.arcade.cli.immortal import IMMORTAL
from tests.support import ROOT, clean_environment, missing

COUNTING = """
import sys
from app.arcade.cli.immortal import immortalise

def is_counted(item):
    before = sys.getrefcount(item)
    more = [item] * 3
    return sys.getrefcount(item) != before

early = [str(10**30), {str(10**31): None}]
immortalise()
late = [str(10**32)]
print(*map(is_counted, [early, early[0], *early[1], is_counted.__code__, late, late[0]]))
"""

COPYING = """
import gc, os, sys
from app.arcade.cli import immortal

if sys.argv[1] == "mortal":
    immortal.immortalise = lambda: None
import app.arcade.cli.rehearsal

def own_kilobytes():
    with open("/proc/self/smaps_rollup") as lines:
        return next(int(line.split()[1]) for line in lines if line.startswith("Private_Dirty"))

shared = gc.get_objects()
gc.freeze()
if os.fork():
    os.wait()
else:
    before = own_kilobytes()
    for item in shared:
        pass
    print(own_kilobytes() - before, flush=True)
os._exit(0)
"""


def printed_by(python, program, *arguments):
    command = [python, "-c", program, *arguments]
    result = subprocess.run(
        command, cwd=ROOT, env=clean_environment(), capture_output=True, text=True
    )
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.split()


@pytest.fixture(scope="module")
def newer_python():
    """One that has immortal objects, whichever Python runs the tests."""
    if sys.version_info[:2] in IMMORTAL:
        return sys.executable
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    folders = [*pyenv.glob("versions/*/bin"), *map(Path, os.get_exec_path())]
    for major, minor in sorted(IMMORTAL, reverse=True):
        for folder in folders:
            python = folder / f"python{major}.{minor}"
            # A shim of pyenv's is there even for a Python that is not in use.
            if python.exists() and folder.name != "shims":
                return python
    return missing("This needs Python 3.12, 3.13 or 3.14, on the PATH or from pyenv.")


def test_only_what_the_warm_parent_made_stops_being_counted(newer_python):
    assert printed_by(newer_python, COUNTING) == ["False"] * 4 + ["True"] * 2


@pytest.mark.skipif(sys.version_info[:2] in IMMORTAL, reason="Needs another Python.")
def test_a_python_that_has_not_been_checked_is_left_alone():
    assert printed_by(sys.executable, COUNTING) == ["True"] * 6


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux tells which pages are shared.")
@pytest.mark.slow
def test_after_the_rehearsal_a_visitor_uses_the_parents_objects_without_copying_them(newer_python):
    (immortal,) = printed_by(newer_python, COPYING, "immortal")
    (mortal,) = printed_by(newer_python, COPYING, "mortal")
    assert int(immortal) < int(mortal) / 4
