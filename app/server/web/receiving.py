"""Takes in a piece of a visitor's file."""

import gevent
from flask import Response, abort, request

from ..visits.uploads import MAX_FILE_BYTES, MAX_PIECE_BYTES, UPLOADS, OutOfStep
from ..visits.visit import Visit
from .protocol import WORD

PIECE_SECONDS = 60
BLOCK_BYTES = 64 * 1024
DISK_FULL = 507
"""Flask's `abort` does not know this status."""


def receive_piece(visit: Visit) -> Response:
    """Answers 204, or 409 if the page should send the file again from its start."""
    file_id = request.args.get("id", "")
    size, offset = (request.args.get(name, -1, type=int) for name in ("size", "offset"))
    if not (file_id and WORD.fullmatch(file_id) and 0 <= offset <= size):
        abort(400, "A piece needs its file's id and size, and its own offset.")
    request.max_content_length = MAX_PIECE_BYTES + 1  # Werkzeug refuses a read at the limit.
    if size > MAX_FILE_BYTES:
        abort(413)
    if not visit.wants_file:
        abort(409, "The program is not asking for a file.")
    stream = request.stream
    try:
        with gevent.Timeout(PIECE_SECONDS, OutOfStep):
            # A block at a time, so that many slow senders hold little memory.
            while (block := stream.read(BLOCK_BYTES)) or not size:
                UPLOADS.add(visit.token, file_id, size, offset, block)
                offset += len(block)
                if offset == size:
                    break
    except OutOfStep:
        abort(409, "That piece does not follow the last.")
    except OSError:
        return Response("The server has no room for the file.\n", DISK_FULL, mimetype="text/plain")
    if offset == size:
        visit.wake_and_tell("changed")
    return Response(status=204)
