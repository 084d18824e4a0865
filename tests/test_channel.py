"""What is not a message, from a page or from a program."""

import pytest

from app import channel

NO_MESSAGES = {
    "cut short": '{"type": "bookmark", "boo',
    "no type": '{"type": 1}',
    "not a number": '{"type": "start", "bookmark": {"step": NaN}}',
    "infinite": '{"type": "start", "bookmark": {"step": [1e999]}}',
    "deep": f'{{"type": "start", "address": {"[" * 500}{"]" * 500}}}',
    "too deep for Python": "[" * 9000,
}


@pytest.mark.parametrize("line", NO_MESSAGES.values(), ids=NO_MESSAGES)
def test_a_programs_bad_line_takes_no_other_with_it(line):
    data = channel.encode("hello") + f"{line}\n".encode() + channel.encode("busy")
    assert channel.Reader().feed(data) == [{"type": "hello"}, {"type": "busy"}]


@pytest.mark.parametrize("line", NO_MESSAGES.values(), ids=NO_MESSAGES)
def test_a_pages_bad_message_is_refused(server, line):
    client = server.connect()
    client.socket.send(line)
    assert (client.await_end().close_code, client.controls) == (1008, [])
