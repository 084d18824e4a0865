"""Whatever a program starts ends with it, and no program has more than its share of processes."""

import signal
import sys

import pytest

from tests.support import wait_until
from tests.support.projects import write_files
from tests.support.servers import is_running

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can mark a process.")

DETACHES = """
import subprocess
line = "trap '' HUP; sleep 100 >/dev/null 2>&1 & echo $!"
print(int(subprocess.check_output(["sh", "-c", line], start_new_session=True, env={})))
input("> ")
"""


@pytest.mark.parametrize("preload", ["off", "json"])
def test_a_detached_process_ends_with_its_own_session_or_with_the_server(serve, tmp_path, preload):
    folder = write_files(tmp_path / "project", {"run.py": DETACHES})
    server = serve(folder, PARLOUR_PRELOAD=preload)
    wait_until(lambda: preload == "off" or "start warm" in server.log)
    leaving, staying = server.visit().await_prompt(), server.visit().await_prompt()
    first, second = (int(client.words.split()[0]) for client in (leaving, staying))
    leaving.type("\r").await_end()
    assert (is_running(first), is_running(second)) == (False, True)
    server.stop(signal.SIGKILL)
    wait_until(lambda: not is_running(second))
