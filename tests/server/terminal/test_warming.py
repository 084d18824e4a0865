"""What visitors get while the warm parent is still starting."""

from app.server.terminal.launcher import COLD_WHILE_WARMING
from tests.support.projects import write_files

SLOW_MODULE = """
import os, time
while not os.path.exists("go"):
    time.sleep(0.01)
PARLOUR_WARNINGS = ["The rehearsal of\\nnim failed."]
"""


def test_the_first_visitors_start_cold_and_a_crowd_waits_for_the_warm_parent(serve, tmp_path):
    folder = write_files(tmp_path / "slow", {"run.py": "input('> ')", "slow.py": SLOW_MODULE})
    server = serve(folder, PARLOUR_PRELOAD="slow")
    for _ in range(COLD_WHILE_WARMING):
        server.visit().await_prompt()
    late = server.visit()
    late.control("attached")
    (folder / "go").touch()
    late.await_prompt()
    assert server.log.count("started (cold") == COLD_WHILE_WARMING
    assert server.log.count("started (warm") == 1
    assert "The rehearsal of nim failed." in server.log
