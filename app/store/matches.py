"""Reading and writing one match. Each call is for one player, and reaches only what is theirs."""

import json
from collections.abc import Collection
from itertools import groupby
from typing import NamedTuple

from .codes import read_code
from .errors import NotFound, Refused
from .models import SaveRequest, StoredMatch, Timing
from .sql import Rows, Runner

MAX_DOCUMENT_BYTES = 256_000
PRESENCE_SECONDS = 8

VISITS = (
    "FROM parlour_presence p JOIN parlour_hosts h ON h.id = p.host"
    " WHERE p.code = m.code AND p.player = s.player"
)
SEATS = (
    "SELECT m.id, revision, since,"
    f" EXISTS (SELECT 1 {VISITS} AND seen > :now - {PRESENCE_SECONDS}){{}}"
    " FROM parlour_matches m JOIN parlour_members s ON match_id = m.id "
    "WHERE m.id {} ORDER BY m.id, role"
)
DETAILS = (
    f", player, (SELECT seen FROM parlour_hosts WHERE id = s.host), (SELECT MIN(arrived) {VISITS}),"
    " code, created, :now, CASE WHEN role = 0 THEN document END"
)
NEWEST = (
    "(SELECT id FROM parlour_matches WHERE code = :code AND status != 'damaged'"
    " ORDER BY created DESC LIMIT 1)"
)
READ = SEATS.format(DETAILS, "= :id")
IS_MEMBER = "EXISTS (SELECT 1 FROM parlour_members WHERE match_id = {} AND player = :player)"
IS_NEW = "EXISTS (SELECT 1 FROM parlour_matches WHERE id = :id AND revision = 0)"
WAS_WRITTEN = (
    "EXISTS (SELECT 1 FROM parlour_matches"
    " WHERE id = :id AND revision = :revision AND writer = :writer AND updated = :now)"
)


class MatchVersion(NamedTuple):
    """All that could change on the screen of a match's reader."""

    revision: int
    present: list[bool]
    since: float | None

    @classmethod
    def of(cls, saved: StoredMatch) -> "MatchVersion":
        timing = saved["timing"]
        return cls(saved["revision"], saved["present"], timing["since"] if timing else None)


def save(run: Runner, player: str, draft: SaveRequest, *, creates: bool = False) -> StoredMatch:
    """Writes the draft unless it is stale, and returns what the store then holds."""
    if len(draft["document"]) > MAX_DOCUMENT_BYTES:
        raise Refused("The game has grown too long to save.")
    creates = creates or draft["base"] == 0
    values: dict[str, object] = {
        **{name: value for name, value in draft.items() if not isinstance(value, list | dict)},
        **(draft["running"] or {"role": None, "seconds_left": None, "restarts": False}),
        "player": player,
        "status": "finished" if draft["finished"] else "playing",
        "size": len(draft["document"]),
        "glances": json.dumps(draft["glances"]),
    }
    for index, result in enumerate(draft["results"]):
        values |= {f"{name}{index}": value for name, value in result.items()}
        values[f"assisted{index}"] = int(result["assisted"])
    rows = run(*(_creation(draft) if creates else []), *_writing(draft), READ, **values)[-1]
    if not rows and not creates and draft["code"] is None:
        # A game with one seat can be made again. One with two might come back with them swapped.
        return save(run, player, draft, creates=True)
    saved = _saved(rows, player)
    if saved["role"] is None:
        raise Refused("That is not your game.")
    return saved


def read(run: Runner, player: str, match_id: str, code: str | None = None) -> StoredMatch:
    """For the match's players, and for anyone who holds its code."""
    if not match_id.isprintable():
        raise NotFound
    saved = _saved(run(READ, id=match_id)[0], player)
    if saved["role"] is None and not (code and code == saved["code"]):
        raise NotFound
    return saved


def join(run: Runner, player: str, code: str) -> StoredMatch:
    """Takes the free seat of the newest match with that code, or else watches."""
    _, rows = run(
        "INSERT INTO parlour_members (match_id, role, player, present_until, knows_end)"
        f" SELECT id, 1, :player, 0, 0 FROM parlour_matches WHERE id = {NEWEST}"
        f" AND status = 'playing' AND NOT {IS_MEMBER.format('id')} ON CONFLICT DO NOTHING",
        SEATS.format(DETAILS, f"= {NEWEST}"),
        code=read_code(code),
        player=player,
    )
    if not rows:
        raise Refused("No game has that code. Check it, or ask for a new one.")
    return _saved(rows, player)


def note_end_seen(run: Runner, player: str, match_id: str) -> None:
    statement = "UPDATE parlour_members SET knows_end = 1 WHERE match_id = :id AND player = :player"
    run(statement, id=match_id, player=player)


def set_aside(run: Runner, player: str, match_id: str) -> None:
    """Keeps a damaged match, but offers it no more."""
    statement = "UPDATE parlour_matches SET status = 'damaged' WHERE id = :id AND "
    run(statement + IS_MEMBER.format(":id"), id=match_id, player=player)


def pulses(run: Runner, ids: Collection[str]) -> dict[str, MatchVersion]:
    [rows] = run(SEATS.format("", "IN :ids"), ids=list(ids))
    return {key: _pulse(list(seats)) for key, seats in groupby(rows, lambda row: row[0])}


def _creation(draft: SaveRequest) -> list[str]:
    match = (
        "INSERT INTO parlour_matches (id, code, game, caption, status, moves, revision, writer,"
        " created, updated, size, document)"
        " SELECT :id, :code, :game, '', 'playing', 0, 0, :writer, :now, :now, 0, ''"
        " WHERE {} ON CONFLICT DO NOTHING"
    )
    members = (
        "INSERT INTO parlour_members (match_id, role, player, present_until, host) SELECT :id,"
    )
    if draft["sequel_of"] is None:
        return [match.format("TRUE"), f"{members} 0, :player, 0, NULL WHERE {IS_NEW}"]
    return [
        match.format(IS_MEMBER.format(":sequel_of")),
        f"{members} role, player, 0, host FROM parlour_members"
        f" WHERE match_id = :sequel_of AND {IS_NEW}",
    ]


def _writing(draft: SaveRequest) -> list[str]:
    statements = [
        "UPDATE parlour_matches SET caption = :caption, status = :status, moves = :moves,"
        " glances = :glances, revision = :revision, writer = :writer, updated = :now,"
        " size = :size, document = :document WHERE id = :id AND revision < :revision"
        # A writer may follow its own last write, even if the answer to that one was lost.
        f" AND (revision = :base OR writer = :writer) AND {IS_MEMBER.format(':id')}"
    ]
    if draft["code"]:
        statements.append(
            "UPDATE parlour_members SET time_left = :seconds_left,"
            " since = CASE WHEN role = :role"
            " THEN CASE WHEN :restarts OR since IS NULL THEN :now ELSE since END END,"
            " knows_end = CASE WHEN :finished THEN knows_end ELSE 0 END"
            f" WHERE match_id = :id AND {WAS_WRITTEN}"
        )
    if draft["frees_seat"]:
        statements.append(
            f"DELETE FROM parlour_members WHERE match_id = :id AND role = 1 AND {WAS_WRITTEN}"
        )
    if not draft["results"]:
        statements.append(f"DELETE FROM parlour_results WHERE match_id = :id AND {WAS_WRITTEN}")
    return statements + [
        "INSERT INTO parlour_results"
        " (match_id, player, game, division, assisted, result, score, rank, finished)"
        f" SELECT :id, player, :game, :division{n}, :assisted{n}, :result{n},"
        f" CAST(:score{n} AS INTEGER), :rank{n}, :now FROM parlour_members"
        f" WHERE match_id = :id AND role = :role{n} AND {WAS_WRITTEN}"
        " ON CONFLICT (match_id, player) DO UPDATE SET result = excluded.result"
        for n in range(len(draft["results"]))
    ]


def _pulse(rows: Rows) -> MatchVersion:
    since = next((row[2] for row in rows if row[2] is not None), None)
    return MatchVersion(rows[0][1], [bool(row[3]) for row in rows], since)


def _saved(rows: Rows, player: str) -> StoredMatch:
    if not rows:
        raise NotFound
    role = timing = None
    for number, (_, _, since, _, member, contact, arrived, *_) in enumerate(rows):
        role = number if member == player else role
        timing = (
            timing if since is None else Timing(since=since, contact=contact, here_since=arrived)
        )
    match_id, *_, code, created, now, document = rows[0]
    revision, present, _ = _pulse(rows)
    return StoredMatch(
        id=match_id,
        revision=revision,
        code=code,
        role=role,
        present=present,
        timing=timing,
        now=now,
        created=created,
        document=str(document),
        unsaved=[],
    )
