"""2,000 sessions, rude ones among them, leave the server as they found it."""

import socket
import struct
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from tests.support import wait_until
from tests.support.terminals import Socket

SESSIONS, WARM_UP = 2000, 200
SCRATCH_LOCKS = 1
"""From its first visitor on, the server holds its scratch folder open."""


def await_output(client):
    client.wait(lambda: client.raw.endswith(b"> "), "a prompt")


def quits(client):
    await_output(client)
    client.type("quit\r").await_end()


def plays(client):
    client.type("battleship\r\rrandom\r44\r").wait(lambda: b"fired at 44" in client.raw, "a shot")


def vanishes(client):
    client.control("attached")


def resets(client):
    await_output(client)
    client.socket.sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def babbles(client):
    await_output(client)
    client.socket.sock.sendall(b"\xff" * 64)
    client.await_end()


def sends_bad_json(client):
    await_output(client)
    client.socket.send("{")
    client.await_end()


def pastes_too_much(client):
    await_output(client)
    with suppress(OSError):
        client.type(b"x" * 140_000).await_end()


def interrupts(client):
    await_output(client)
    client.type("\x03\x03\x03").await_end()


MANNERS = (quits, plays, vanishes, resets, babbles, sends_bad_json, pastes_too_much, interrupts)


@pytest.mark.timeout(500)
def test_a_soak_leaks_no_process_descriptor_or_memory(serve):
    server = serve(warm=True, PARLOUR_STARTS_PER_MINUTE=100_000, PARLOUR_RECONNECT_SECONDS=0.2)

    def visit(number):
        with closing(Socket(server.port, {"page": number % 3 == 0})) as client:
            MANNERS[number % len(MANNERS)](client)

    def holdings():
        return len(server.descendants()), server.worker.num_fds()

    def soak(numbers):
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(visit, numbers))
        wait_until(lambda: server.log.count(" ended (") == server.log.count(" started ("))

    wait_until(lambda: any(p.children() for p in server.worker.children()), "the spare process")
    processes, descriptors = holdings()
    soak(range(WARM_UP))
    memory = server.worker.memory_info().rss
    soak(range(WARM_UP, SESSIONS))

    def is_as_it_began():
        store = [file for file in server.worker.open_files() if ".sqlite3" in file.path]
        now = holdings()
        return now[0] == processes and now[1] - len(store) - SCRATCH_LOCKS <= descriptors

    wait_until(is_as_it_began, lambda: f"{holdings()} to return to {processes, descriptors}")
    assert server.worker.memory_info().rss <= 1.1 * memory
    assert server.log.count(" started (") >= SESSIONS * 0.99
    assert "Traceback" not in server.log
