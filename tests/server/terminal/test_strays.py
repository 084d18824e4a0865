"""Whatever a program starts ends with it, and no program has more than its share of processes."""

import signal
import sys
from contextlib import suppress

import psutil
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


SPAWNS = """
import subprocess
count = int(input("how many > "))
children = [subprocess.Popen(["sleep", "100"], start_new_session=True) for _ in range(count)]
input("done > ")
"""


@pytest.fixture
def dyno(serve, tmp_path):
    folder = write_files(tmp_path / "class", {"ann/run.py": SPAWNS, "bo/run.py": "input('bo > ')"})
    return serve(folder, DYNO="web.1", HOST="127.0.0.1", PARLOUR_PRELOAD="off")


def sleepers(server):
    with suppress(psutil.NoSuchProcess):
        return [process for process in server.descendants() if process.name() == "sleep"]
    return sleepers(server)


def test_a_program_with_270_children_is_ended_and_shuts_nobody_out(dyno):
    ann = dyno.visit_project("ann").await_prompt().type("270\r")
    assert "too many processes" in ann.control("ended")["message"]
    assert not sleepers(dyno)
    dyno.visit_project("bo").await_prompt("bo")


def test_a_project_whose_runs_together_fill_the_server_gives_way_to_another(dyno):
    runs = [dyno.visit_project("ann").await_prompt() for _ in range(4)]
    for run, count in zip(runs, (60, 62, 60, 60), strict=True):
        run.type(f"{count}\r").see("done >")

    def has_made_room():
        dyno.visit_project("bo").await_prompt("bo").type("\r").await_end()
        return "ended (processes" in dyno.log

    wait_until(has_made_room)
    assert runs[1].control("ended")["reason"] == "processes"
    assert len(sleepers(dyno)) == 180
