"""A hosted program that, at each Enter, says and prints what a file tells it to."""

import itertools
import json
import os
import threading

CHANNEL = int(os.environ["TERMINAL_CHANNEL_FD"])


def ignore_the_host():
    while os.read(CHANNEL, 65536):
        pass


threading.Thread(target=ignore_the_host, daemon=True).start()
os.write(CHANNEL, b'{"type": "hello", "id": 0}\n')
for number in itertools.count():
    input(f"\nready {number} > ")
    with open(os.environ["SCRIPT"]) as file:
        said, printed = json.load(file)
    os.write(CHANNEL, said.encode(errors="replace"))
    os.write(1, f"\x1b[H\x1b[2J{printed}".encode(errors="replace"))
