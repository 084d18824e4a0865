import json
import os
import re
import time
import zlib
from pathlib import Path

import psutil
import pytest
import websocket

from tests.support import wait_until


def test_a_full_server_holds_a_place_for_30_seconds_and_lets_others_in_by_turn(serve):
    server = serve("run.py", PARLOUR_MAX_SESSIONS=2)
    playing, leaving = (server.visit(page=True).await_prompt() for _ in "ab")
    session = leaving.control("attached")["session"]
    ended = server.visit().control("ended")
    assert ("full" in ended["message"], ended["retry"]) == (True, True)
    first = server.visit(page=True).type("crash\r")
    first.control("line", place=1)
    second = server.visit(page=True)
    second.control("line", place=2)
    first.type("crash\r")
    leaving.close()
    left_at = time.monotonic()
    wait_until(
        lambda: (
            first.socket.pong()
            or second.socket.pong()
            or playing.socket.pong()
            or "evicted" in server.log
        ),
        seconds=60,
    )
    assert time.monotonic() - left_at >= 30
    assert "rolled" in first.await_prompt("trick").answer("dice").words
    second.control("line", place=1)
    assert server.visit(page=True, session=session).control("ended")["reason"] == "evicted"
    playing.type("\r")
    second.await_prompt("trick")


def test_on_a_full_server_a_visitor_keeps_their_place_when_they_start_again(serve):
    server = serve("run.py", PARLOUR_MAX_SESSIONS=1)
    ann_cookie, bob_cookie = server.cookie(), server.cookie()

    def run_again(visit, cookie):
        session = visit.control("attached")["session"]
        visit.close()
        return server.visit(cookie, page=True, replaces=session)

    ann = server.visit(ann_cookie, page=True).await_prompt()
    bob = server.visit(bob_cookie, page=True)
    bob.control("line", place=1)
    server.visit(page=True).control("line", place=2)
    ann = run_again(ann, ann_cookie).await_prompt()
    bob = run_again(bob, bob_cookie)
    bob.control("line", place=1)
    ann.close()  # She closes her tab, and opens another.
    server.visit(ann_cookie, page=True).await_prompt().type("\r")
    bob.await_prompt()


@pytest.mark.parametrize("behind_proxy", [0, 1])
def test_an_address_is_the_last_hop_and_only_behind_a_proxy(serve, behind_proxy):
    server = serve("run.py", PARLOUR_MAX_PER_ADDRESS=1, PARLOUR_BEHIND_PROXY=behind_proxy)

    def gets_in(forwarded):
        client = server.connect({}, header={"X-Forwarded-For": forwarded})
        return not client.await_prompt_or_end().is_closed

    assert gets_in("192.0.2.1")
    assert not gets_in("192.0.2.9, 192.0.2.1")
    assert gets_in("2001:db8::1") == bool(behind_proxy)
    assert not gets_in("2001:db8::2")


def test_a_class_of_sixty_fits_behind_one_address_on_the_smallest_dyno(serve):
    server = serve(warm=True, DYNO="web.1", DYNO_RAM=512, HOST="127.0.0.1")
    for client in [server.visit() for _ in range(60)]:
        client.await_prompt("game")


def test_heavy_programs_are_admitted_by_the_memory_left(serve, tmp_path):
    (tmp_path / "run.py").write_text("hoard = b'x' * 60_000_000\ninput('ready > ')")
    server = serve(tmp_path / "run.py", PARLOUR_MEMORY_MB=320)
    clients = [client.await_prompt_or_end() for client in [server.visit() for _ in range(8)]]
    refused = [client.control("ended")["reason"] for client in clients if client.is_closed]
    assert set(refused) == {"full"}
    assert 2 <= len(clients) - len(refused) <= 4
    assert sum(process.memory_full_info().pss for process in server.descendants()) < 320 * 2**20


def test_a_program_over_its_memory_is_ended_and_told_so(serve):
    client = serve("run.py", PARLOUR_PROGRAM_MB=40).visit().await_prompt().type("heavy\r")
    assert "too much memory" in client.control("ended")["message"]


def test_new_sessions_are_rate_limited(serve):
    server = serve("run.py", PARLOUR_STARTS_PER_MINUTE=2)
    server.visit().await_prompt()
    server.visit().await_prompt()
    assert server.visit().control("ended")["reason"] == "rate"


def test_an_idle_program_is_ended_and_the_log_never_holds_what_was_typed(serve):
    server = serve("run.py", PARLOUR_IDLE_SECONDS=1.5, PARLOUR_PRELOAD="off")
    # The program is prepared behind the server. This is the last thing logged about that.
    wait_until(lambda: "reads command-line arguments" in server.log)
    logged_before = len(server.log.splitlines())
    client = server.visit(page=True).await_prompt().type("name\rRumpelstiltskin\r")
    assert "idle" in client.control("ended")["message"]
    lines = server.log.splitlines()[logged_before:]
    assert [re.sub(r"\d+", "N", line) for line in lines] == [
        "Session N started (cold, pid N).",
        "Session N ended (idle, status -N, N s).",
    ]


def test_a_program_waits_only_so_long_for_its_visitor(serve):
    server = serve("run.py", PARLOUR_RECONNECT_SECONDS=1)
    client = server.visit(page=True).await_prompt()
    client.close()
    wait_until(lambda: "ended (left" in server.log)
    back = server.visit(page=True, session=client.control("attached")["session"])
    assert back.control("ended")["reason"] == "gone"


def test_a_socket_that_never_starts_is_closed(server):
    assert server.connect().await_end().close_code == 1008


@pytest.mark.parametrize(
    "text",
    [
        "{",
        "[]",
        "[" * 9000,
        '{"type": 5}',
        '{"type": "dance"}',
        '{"type": "start", "cols": "wide"}',
        '{"type": "start", "cols": 1e999}',
        '{"type": "start", "rows": -1}',
        '{"type": "start", "session": []}',
        '{"type": "view", "cols": 0}',
        '{"type": "ack"}',
        json.dumps({"type": "start", "game": "x" * 20_000}),
    ],
    ids=range(12),
)
def test_a_malformed_control_message_closes_only_that_socket(server, text):
    bystander = server.visit().await_prompt()
    for client in (server.connect(), server.visit().await_prompt()):
        client.socket.send(text)
        assert client.await_end().close_code == 1008
    assert "Help" in bystander.answer("help").text
    assert "Traceback" not in server.log


@pytest.mark.parametrize(
    "start",
    [
        {"game": "--help"},
        {"game": "\x1b[2J"},
        {"join": "../x"},
        {"bookmark": {"place": {"save": [], "code": 5}, "answers": [{}, None], "typed": "\x1b"}},
        {"bookmark": {"place": {"save": "\x00\ud800"}}},
        {"bookmark": {"place": {"replay": "x", "step": -1}}},
    ],
    ids=range(6),
)
def test_a_visitor_cannot_steer_the_arcade_anywhere_but_its_menu(server, start):
    assert server.visit(**start).await_prompt().prompt == "game >"


def test_an_oversized_frame_is_refused(server):
    assert server.visit().await_prompt().type(b"x" * 140_000).await_end().close_code == 1009


def test_compression_is_never_agreed_so_a_compressed_frame_cannot_swell(server):
    client = server.connect({}, header={"Sec-WebSocket-Extensions": "permessage-deflate"})
    assert "sec-websocket-extensions" not in client.socket.getheaders()
    frame = websocket.ABNF.create_frame(
        zlib.compress(b"x" * 9_000_000)[2:-4], websocket.ABNF.OPCODE_BINARY
    )
    frame.rsv1 = 1
    client.socket.send_frame(frame)
    assert client.await_end().close_code == 1002


def test_input_that_a_program_does_not_read_is_bounded(hosted):
    client = hosted.visit().await_prompt().type("spin\r").see("spinning")
    for _ in range(4):
        client.type("a line\r" * 14_000)
    assert "dropped" in client.control("notice")["message"]
    client.close()


@pytest.mark.parametrize("page", [False, True])
def test_a_flood_that_nobody_reads_waits_and_ctrl_c_still_ends_it(serve, page):
    server = serve("run.py")
    client = server.visit(page=page).await_prompt().type("flood\r").see("flood flood")
    program = psutil.Process(server.programs()[0])
    written = []

    def has_stalled():
        written.append(program.io_counters().write_chars)
        return written[-20:] == written[-1:] * 20

    wait_until(has_stalled)
    assert written[-1] < 8_000_000
    client.type("\x03")
    while not client.is_closed and b"KeyboardInterrupt" not in client.raw[-5000:]:
        client.tell(type="ack", received=len(client.raw))
        client.receive()
    assert b"KeyboardInterrupt" in client.raw[-5000:]
    assert len(client.raw) < written[-1] * 1.1 + 100_000


def test_wrong_codes_are_rate_limited_but_a_class_can_join(serve):
    server = serve()
    inviter = server.visit(game="connect4").await_prompt().answer("online", "")
    code = re.search(r"#join=(\w+)", inviter.words)[1]
    guesser = server.visit().await_prompt()
    for _ in range(25):
        guesser.answer(f"join {code}", "menu")
    assert "No game has that code" in guesser.answer(*["join 0000000000"] * 20).words
    assert "Too many wrong codes" in guesser.answer("join 0000000000", f"join {code}").words


def test_when_memory_is_short_quiet_players_give_up_their_process_and_lose_nothing(serve):
    server = serve(PARLOUR_MEMORY_MB=150, PARLOUR_PRELOAD="off")
    timed = server.visit(game="connect4").await_prompt().answer("clock 10", "")
    players = []
    while "ended (parked" not in server.log:
        assert len(players) < 30
        client = server.visit(game="twenty-bullets").await_prompt_or_end()
        players += [] if client.is_closed else [client.answer("", "A1")]
    for client in players:
        assert "Bullets left: 18" in client.type("B2\r").see("fired at B2").words
    assert "Session 1 ended" not in server.log
    assert "You dropped" in timed.answer("4").words


@pytest.mark.skipif(not os.path.exists("/proc/self/autogroup"), reason="Needs Linux autogroups.")
def test_busy_programs_go_to_the_back_only_when_there_are_several(serve, tmp_path):
    (tmp_path / "run.py").write_text("input('> ')\nwhile True: pass")
    server = serve(tmp_path)

    def nicenesses():
        groups = (Path(f"/proc/{pid}/autogroup").read_text() for pid in server.programs())
        return [int(group.split()[-1]) for group in groups]

    one, other = server.visit().await_prompt(), server.visit().await_prompt()
    one.type("\r")
    other.type("\r")
    wait_until(lambda: nicenesses() == [19, 19])
    other.type("\x03")
    wait_until(lambda: nicenesses() == [5])
