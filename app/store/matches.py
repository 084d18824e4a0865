"""Reading one match, and joining it. Each call is for one player, and reaches only theirs."""

from collections.abc import Collection
from typing import NamedTuple

from . import damage
from .codes import read_code
from .errors import NotFound, Refused
from .models import StoredMatch, Timing
from .sql import Rows, Runner

PRESENCE_SECONDS = 8
"""A player counts as here until their host has been silent for this long."""

# In these queries `m` is a match, and `s` is one of its members.
OPEN_TABS = """parlour_presence p JOIN parlour_hosts h ON h.id = p.host
    WHERE p.code = m.code AND p.player = s.player"""
IS_PRESENT = f"EXISTS (SELECT 1 FROM {OPEN_TABS} AND h.seen > :now - {PRESENCE_SECONDS})"
MEMBERS = "parlour_matches m JOIN parlour_members s ON s.match_id = m.id"
SELECT_MEMBERS = f"""SELECT m.id, m.revision, m.code, m.created, m.status, m.waiting_for, :now,
    CASE WHEN s.role = 0 THEN m.document END,
    s.player, {IS_PRESENT}, s.since,
    (SELECT seen FROM parlour_hosts WHERE id = s.host),
    (SELECT MIN(p.arrived) FROM {OPEN_TABS})
    FROM {MEMBERS}"""
READ = f"{SELECT_MEMBERS} WHERE m.id = :id ORDER BY s.role"
IS_MEMBER = "EXISTS (SELECT 1 FROM parlour_members WHERE match_id = id AND player = :player)"
NEWEST_WITH_CODE = """(SELECT id FROM parlour_matches WHERE code = :code AND status != 'damaged'
    ORDER BY created DESC LIMIT 1)"""


class _MemberRow(NamedTuple):
    """A row of SELECT_MEMBERS: a match, and one of its players."""

    match_id: str
    revision: int
    code: str | None
    created: float
    status: str
    waiting_for: int | None
    now: float
    document: str | None
    """Only in the row of role 0, so that it is sent once."""
    player: str
    is_present: bool
    since: float | None
    last_heartbeat: float | None
    here_since: float | None


class MatchVersion(NamedTuple):
    """All that a match's screen depends on. When it changes, the screen is out of date."""

    revision: int
    present: list[bool]
    clock_since: float | None

    @classmethod
    def of(cls, stored: StoredMatch) -> "MatchVersion":
        timing = stored["timing"]
        return cls(stored["revision"], stored["present"], timing["since"] if timing else None)


def read(run: Runner, player: str, match_id: str, code: str | None = None) -> StoredMatch:
    """Gives a match to its players, and to anyone who holds its code."""
    if not match_id.isprintable():
        raise NotFound
    [rows] = run(READ, id=match_id)
    stored = stored_match(rows, player)
    has_code = bool(code) and code == stored["code"]
    if stored["role"] is None and not has_code:
        raise NotFound
    return stored


def join(run: Runner, player: str, code: str) -> StoredMatch:
    """Takes the free seat of the newest match with that code, or else watches."""
    code = read_code(code)
    for match_id in damage.marked_ids(run, code):
        damage.restore(run, match_id)
    _, rows = run(
        f"""INSERT INTO parlour_members (match_id, role, player, present_until, knows_end)
        SELECT id, 1, :player, 0, 0 FROM parlour_matches
        WHERE id = {NEWEST_WITH_CODE} AND status = 'playing' AND NOT {IS_MEMBER}
        ON CONFLICT DO NOTHING""",
        f"{SELECT_MEMBERS} WHERE m.id = {NEWEST_WITH_CODE} ORDER BY s.role",
        code=code,
        player=player,
    )
    if not rows:
        raise Refused("No game has that code. Check it, or ask for a new one.")
    return stored_match(rows, player)


def note_end_seen(run: Runner, player: str, match_id: str) -> None:
    statement = "UPDATE parlour_members SET knows_end = 1 WHERE match_id = :id AND player = :player"
    run(statement, id=match_id, player=player)


def set_aside(run: Runner, player: str, match_id: str) -> None:
    """Marks a match as damaged. It is kept, but listed no more."""
    statement = f"UPDATE parlour_matches SET status = 'damaged' WHERE id = :id AND {IS_MEMBER}"
    run(statement, id=match_id, player=player)


def versions(run: Runner, ids: Collection[str]) -> dict[str, MatchVersion]:
    """The version of each of those matches, by id."""
    [rows] = run(
        f"""SELECT m.id, m.revision, {IS_PRESENT}, s.since FROM {MEMBERS}
        WHERE m.id IN :ids ORDER BY s.role""",
        ids=list(ids),
    )
    found: dict[str, MatchVersion] = {}
    for match_id, revision, is_present, since in rows:
        so_far = found.get(match_id, MatchVersion(revision, [], None))
        present = [*so_far.present, bool(is_present)]
        found[match_id] = MatchVersion(revision, present, since or so_far.clock_since)
    return found


def stored_match(rows: Rows, player: str) -> StoredMatch:
    """Turns the rows of READ into the match as `player` sees it."""
    if not rows:
        raise NotFound
    members = [_MemberRow(*row) for row in rows]
    role = timing = None
    for number, member in enumerate(members):
        if member.player == player:
            role = number
        if member.since is not None:
            timing = Timing(
                since=member.since,
                last_heartbeat=member.last_heartbeat,
                here_since=member.here_since,
            )
    match = members[0]
    document = str(match.document)
    is_marked = match.status == "damaged" or match.waiting_for == damage.RESTORED
    return StoredMatch(
        id=match.match_id,
        revision=match.revision,
        code=match.code,
        role=role,
        present=[bool(member.is_present) for member in members],
        timing=timing,
        now=match.now,
        created=match.created,
        document=document,
        was_set_aside=is_marked and not damage.is_damaged(document),
        unsaved=[],
    )
