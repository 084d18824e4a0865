import subprocess
import sys

from app.arcade.cli.immortal import IMMORTAL
from tests.support import ROOT, clean_environment

PROGRAM = """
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


def test_only_what_the_warm_parent_made_stops_being_counted():
    command = [sys.executable, "-c", PROGRAM]
    result = subprocess.run(
        command, cwd=ROOT, env=clean_environment(), capture_output=True, text=True
    )
    early = str(sys.version_info[:2] not in IMMORTAL)
    assert (result.stdout.split(), result.stderr) == ([early] * 4 + ["True"] * 2, "")
    assert result.returncode == 0
