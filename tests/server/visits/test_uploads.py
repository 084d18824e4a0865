import http.client
import os
import resource
import signal
from contextlib import closing

import pytest

from app.server.visits import uploads
from app.server.visits.uploads import OutOfStep, Uploads
from tests.support import FIXTURES, wait_until

SAMPLE = FIXTURES / "pgn" / "three-sites.pgn"
GAME = b"1. e4 e5 2. Nf3 *"


class Sender:
    def __init__(self, server, **start):
        self.port, self.cookie = server.port, server.cookie()
        self.screen = server.visit(self.cookie, page=True, **start).await_prompt()
        self.session = self.screen.control("attached")["session"]

    def put(self, body, size=None, offset=0, **headers):
        headers = {"Cookie": self.cookie, "X-Session": self.session, **headers}
        path = f"/file?id=one&size={len(body) if size is None else size}&offset={offset}"
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)) as line:
            line.request("PUT", path, body, headers)
            return line.getresponse().status


def test_a_file_is_taken_only_from_its_visitor_in_order_and_within_the_limits(server):
    sender = Sender(server)
    assert sender.put(GAME) == 409, "The menu wants no file."
    sender.screen.answer("open").control("wants_file", limit=uploads.MAX_FILE_BYTES)
    assert sender.put(GAME, Cookie=server.cookie()) == 404
    assert sender.put(GAME, size=uploads.MAX_FILE_BYTES + 1) == 413
    assert sender.put(b"", size=10**6, **{"Content-Length": "600000"}) == 413
    assert sender.put(GAME, size=3) == sender.put(GAME, size=99, offset=5) == 409
    assert sender.put(GAME, size="many") == 400
    assert sender.put(b"") == 204
    sender.screen.see("The file is empty")


def test_a_file_that_comes_while_the_program_is_parked_is_opened_and_kept(serve):
    sender = Sender(server := serve(PARLOUR_IDLE_SECONDS=0.5))
    screen = sender.screen.answer("open")
    wait_until(lambda: not server.programs(), "parking")
    assert sender.put(GAME[:5], len(GAME)) == sender.put(GAME[5:], len(GAME), offset=5) == 204
    screen.see("Move 0 of 3")
    wait_until(lambda: not server.programs(), "parking")
    screen.type("review\r").see("misses deep plans")
    wait_until(lambda: not server.programs(), "parking")
    screen.type("moves\r").see("Move 2, White: Nf3")


def test_an_answer_given_while_a_lost_file_is_sent_again_is_obeyed(server):
    sender = Sender(server, bookmark={"place": {"file": "one", "number": 1}})
    sender.screen.see("no longer has your file").answer("last")
    assert sender.put(GAME) == 204
    sender.screen.see("Move 3 of 3")


def test_a_bookmark_cannot_name_a_file_of_the_servers(server):
    screen = Sender(server, bookmark={"place": {"file": str(SAMPLE), "number": 1}}).screen
    assert "The server no longer has your file" in screen.words
    assert "Choose a file" in screen.answer("menu", f"open {SAMPLE}", str(SAMPLE)).words
    assert "first_player" not in screen.raw.decode()


def test_the_oldest_file_makes_room(monkeypatch):
    monkeypatch.setattr(uploads, "MAX_TOTAL_BYTES", 10)
    kept = Uploads()
    kept.add("first", "a", 8, 0, b"1234")
    for token in ("second", "third"):
        kept.add(token, "a", 4, 0, b"1234")
    with pytest.raises(OutOfStep):
        kept.add("first", "a", 8, 4, b"5678")
    assert len(os.listdir(kept.folder)) == 2
    kept.drop("second")
    assert [kept.describe(token).get("file") for token in ("second", "third")] == [None, "a"]
    assert len(os.listdir(kept.folder)) == 1


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Needs Linux.")
def test_a_full_disk_gets_a_plain_answer_and_leaves_no_part_of_the_file(serve, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    sender = Sender(server := serve(TMPDIR=temporary))
    sender.screen.answer("open").control("wants_file", limit=uploads.MAX_FILE_BYTES)
    resource.prlimit(server.worker.pid, resource.RLIMIT_FSIZE, (100_000, resource.RLIM_INFINITY))
    assert sender.put(b" " * 110_000) == 507
    assert not list(temporary.glob("*/uploads/*"))
    assert sender.put(GAME) == 204
    sender.screen.see("Move 0 of 3")
    assert "Traceback" not in server.log


def test_a_start_removes_the_uploads_of_dead_servers_and_no_others(serve, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    (temporary / "parlour-notes").mkdir()

    def kept():
        return sorted(path.read_bytes() for path in temporary.glob("*/uploads/*"))

    doomed, living = serve(TMPDIR=temporary), serve(TMPDIR=temporary)
    for server, game in ((doomed, b"1. a3 *"), (living, b"1. b3 *")):
        sender = Sender(server)
        sender.screen.answer("open").control("wants_file", limit=uploads.MAX_FILE_BYTES)
        assert sender.put(game) == 204
    doomed.stop(signal.SIGKILL)
    assert kept() == [b"1. a3 *", b"1. b3 *"]
    doomed.start()
    assert kept() == [b"1. b3 *"]
    living.stop()
    assert [path.name for path in temporary.iterdir()] == ["parlour-notes"]
