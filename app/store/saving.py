"""Writing one match. A save is one batch of statements, so all of it happens or none."""

import json

from .damage import RESTORED
from .errors import Refused
from .matches import IS_MEMBER, READ, stored_match
from .models import SaveRequest, StoredMatch
from .sql import Runner

MAX_DOCUMENT_BYTES = 256_000

# A new match is first made empty, at revision 0. Then it is written like any other.
CREATE_MATCH = """INSERT INTO parlour_matches
    (id, code, game, caption, status, moves, revision, writer, created, updated, size, document)
    SELECT :id, :code, :game, '', 'playing', 0, 0, :writer, :now, :now, 0, ''"""
IS_EMPTY = "EXISTS (SELECT 1 FROM parlour_matches WHERE id = :id AND revision = 0)"
CREATE_GAME = (
    f"{CREATE_MATCH} WHERE TRUE ON CONFLICT DO NOTHING",
    f"""INSERT INTO parlour_members (match_id, role, player, present_until)
    SELECT :id, 0, :player, 0 WHERE {IS_EMPTY}""",
)
CREATE_REMATCH = (
    f"""{CREATE_MATCH}
    WHERE EXISTS (SELECT 1 FROM parlour_members WHERE match_id = :rematch_of AND player = :player)
    ON CONFLICT DO NOTHING""",
    f"""INSERT INTO parlour_members (match_id, role, player, present_until, host)
    SELECT :id, role, player, 0, host FROM parlour_members
    WHERE match_id = :rematch_of AND {IS_EMPTY}""",
)

# A writer may follow its own last write, even if the answer to that one was lost.
WRITE_MATCH = f"""UPDATE parlour_matches
    SET caption = :caption, status = :status, moves = :moves, glances = :summaries,
        revision = :revision, writer = :writer, updated = :now, size = :size, document = :document,
        waiting_for = CASE
            WHEN :restores THEN NULL WHEN status = 'damaged' THEN {RESTORED} ELSE waiting_for END
    WHERE id = :id AND revision < :revision AND (revision = :base OR writer = :writer)
        AND {IS_MEMBER}"""

# The rest take effect only if WRITE_MATCH did.
WAS_WRITTEN = """EXISTS (SELECT 1 FROM parlour_matches
    WHERE id = :id AND revision = :revision AND writer = :writer AND updated = :now)"""
WRITE_MEMBERS = f"""UPDATE parlour_members
    SET time_left = :seconds_left,
        since = CASE
            WHEN role = :running_role AND (:restarts OR since IS NULL) THEN :now
            WHEN role = :running_role THEN since END,
        knows_end = CASE WHEN :finished THEN knows_end ELSE 0 END
    WHERE match_id = :id AND {WAS_WRITTEN}"""
FREE_SEAT = f"DELETE FROM parlour_members WHERE match_id = :id AND role = 1 AND {WAS_WRITTEN}"
DELETE_RESULTS = f"DELETE FROM parlour_results WHERE match_id = :id AND {WAS_WRITTEN}"


def save(run: Runner, player: str, request: SaveRequest) -> StoredMatch:
    """Writes the match unless the store is ahead, and returns what the store then holds."""
    if len(request["document"]) > MAX_DOCUMENT_BYTES:
        raise Refused("The game has grown too long to save.")
    values = _values(player, request)
    write = _writing_statements(request)
    create = CREATE_REMATCH if request["rematch_of"] else CREATE_GAME
    if request["base"] == 0:
        rows = run(*create, *write, READ, **values)[-1]
    else:
        rows = run(*write, READ, **values)[-1]
    if not rows and request["code"] is None:
        # It was pruned. A game for one can be made again, but friends might get the wrong seats.
        rows = run(*create, *write, READ, **values)[-1]
    stored = stored_match(rows, player)
    if stored["role"] is None:
        raise Refused("That is not your game.")
    return stored


def _writing_statements(request: SaveRequest) -> list[str]:
    statements = [WRITE_MATCH]
    if request["code"]:
        statements.append(WRITE_MEMBERS)
    if request["frees_seat"]:
        statements.append(FREE_SEAT)
    if not request["results"]:
        statements.append(DELETE_RESULTS)
    for number in range(len(request["results"])):
        statements.append(_write_result(number))
    return statements


def _write_result(number: int) -> str:
    """The SQL for one result. A batch shares its values, so their names end in `number`."""
    return f"""INSERT INTO parlour_results
        (match_id, player, game, division, assisted, result, score, rank, finished)
        SELECT :id, player, :game, :division{number}, :assisted{number}, :result{number},
            CAST(:score{number} AS INTEGER), :rank{number}, :now
        FROM parlour_members WHERE match_id = :id AND role = :role{number} AND {WAS_WRITTEN}
        ON CONFLICT (match_id, player) DO UPDATE SET result = excluded.result"""


def _values(player: str, request: SaveRequest) -> dict[str, object]:
    """The value of each `:name` in the statements."""
    clock = request["running"]
    values: dict[str, object] = {
        **request,
        "player": player,
        "status": "finished" if request["finished"] else "playing",
        "size": len(request["document"]),
        # The length comes after the roles, so that a role's number is still its index.
        "summaries": json.dumps(
            [
                *request["summaries"],
                {"length": request["length"], "time_left": request["time_left"]},
            ]
        ),
        "running_role": clock["role"] if clock else None,
        "seconds_left": clock["seconds_left"] if clock else None,
        "restarts": clock["restarts"] if clock else False,
    }
    for number, result in enumerate(request["results"]):
        for name, value in result.items():
            values[f"{name}{number}"] = value
        values[f"assisted{number}"] = int(result["assisted"])
    return values
