"""Tells a damaged save from one that a server merely could not read, and gives the second back.

The first release marks any save that it cannot read as damaged. During a deploy that includes
every save of a later release.
"""

import json
from typing import Any
from zlib import crc32

from .models import YOUR_MOVE
from .sql import Runner

RESTORED = -1
"""In the column `waiting_for`, until the referee has looked at a restored match.

Only the first release puts anything else in that column, and no release minds this value.
"""


def checksum(record: Any) -> int:
    return crc32(json.dumps(record).encode())


def is_damaged(document: str) -> bool:
    """Whether a stored document holds no record, or one that fails its checksum."""
    try:
        data = json.loads(document)
        record = data["record"]
    except (ValueError, KeyError, TypeError, RecursionError):
        return True
    if not isinstance(record, dict):
        return True
    return "check" in data and data["check"] != checksum(record)  # The first release wrote none.


def marked_ids(run: Runner, code: str | None = None) -> list[str]:
    """The matches that are marked damaged: all, or those with one invitation code."""
    query = "SELECT id FROM parlour_matches WHERE status = 'damaged'"
    if code:
        query += " AND code = :code"
    [rows] = run(query, code=code)
    return [match_id for (match_id,) in rows]


def restore(run: Runner, match_id: str) -> None:
    """Takes the mark off a match that is sound, and stops its clock."""
    [rows] = run(
        """SELECT document, glances, EXISTS (SELECT 1 FROM parlour_results WHERE match_id = id)
        FROM parlour_matches WHERE id = :id AND status = 'damaged'""",
        id=match_id,
    )
    if not rows:
        return
    [(document, summaries, has_result)] = rows
    if is_damaged(str(document)):
        return
    is_finished = _looks_finished(json.loads(document), summaries, has_result)
    run(
        f"""UPDATE parlour_matches SET status = :status, waiting_for = {RESTORED}
        WHERE id = :id AND status = 'damaged'""",
        "UPDATE parlour_members SET since = NULL WHERE match_id = :id",
        id=match_id,
        status="finished" if is_finished else "playing",
    )


def _looks_finished(document: dict[str, Any], summaries: str, has_result: bool) -> bool:
    """Goes by what was written beside the record, since the store cannot play through it.

    The referee does that when the match is next listed or opened, and saves the true status.
    """
    if document["record"].get("ending"):
        return True
    if "check" not in document:
        return bool(has_result)  # The first release wrote no summaries.
    try:
        return json.loads(summaries)[0]["state"] not in ("", YOUR_MOVE)
    except (ValueError, LookupError, TypeError):
        return False
