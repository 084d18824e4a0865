"""Tells the store who is at which game, and keeps outages off their clocks.

Each running clock is in the care of one host: that of the player to move. A host writes a
heartbeat to the store every second. A gap in them is an outage, of the host or of the store, and
the clocks in its care get that time back.
"""

from collections.abc import Collection
from typing import NamedTuple

from .models import LAPSE_SECONDS
from .sql import Rows, Runner

GIVEN_UP_SECONDS = 30
"""A host that has been silent for this long, while another was in reach, is not coming back."""
WATCHED_PAST_ZERO_SECONDS = 30
"""Heartbeats go on for this long after a clock runs out, so the loss on time is seen."""


def _update_members(change: str, condition: str) -> str:
    """A statement that changes players' rows. It passes over a locked row, and never waits."""
    return f"""UPDATE parlour_members SET {change} WHERE (match_id, role) IN (
        SELECT match_id, role FROM parlour_members WHERE {condition} :skip_locked)"""


def _update_clocks(change: str, condition: str) -> str:
    """The same, for only those players whose clock is running."""
    return _update_members(change, f"since IS NOT NULL AND {condition}")


# These are about one clock: a row of parlour_members, whose turn began at `since`.
LAST_BEAT = "(SELECT seen FROM parlour_hosts WHERE id = host)"
HOST_IS_CUT_OFF = f"{LAST_BEAT} < :now - :lapse"
TABS_AT_GAME = """SELECT 1 FROM parlour_matches m JOIN parlour_presence p ON p.code = m.code
    WHERE m.id = match_id"""
PLAYERS_TABS = f"{TABS_AT_GAME} AND p.player = parlour_members.player"
PLAYER_IS_ONLY_HERE = f"""host != :host AND EXISTS ({PLAYERS_TABS} AND p.host = :host)
    AND ({HOST_IS_CUT_OFF} OR NOT EXISTS ({PLAYERS_TABS} AND p.host = parlour_members.host))"""


def _refund_outage(condition: str) -> str:
    """Moves the start of a turn later, so that only the time up to the last heartbeat counts."""
    time_used = f"CASE WHEN {LAST_BEAT} > since THEN {LAST_BEAT} - since ELSE 0 END"
    had_time_left = f"since + time_left > {LAST_BEAT}"
    return _update_clocks(
        f"since = :now - {time_used}",
        f"{HOST_IS_CUT_OFF} AND since < :now - :lapse AND {had_time_left} AND {condition}",
    )


IS_KNOWN = "SELECT 1 FROM parlour_hosts WHERE id = :host"
BEAT = (
    _refund_outage("host = :host"),
    """INSERT INTO parlour_hosts VALUES (:host, :now, :now) ON CONFLICT (id) DO UPDATE
    SET seen = :now, steady_since = CASE
        WHEN parlour_hosts.seen < :now - :lapse THEN :now ELSE parlour_hosts.steady_since END""",
)
ADOPT_CLOCKS_WITH_NO_HOST = _update_clocks(
    "host = :host", f"{LAST_BEAT} IS NULL AND EXISTS ({TABS_AT_GAME} AND p.host = :host)"
)
REFUND_WAIT_FOR_SAVE = _update_clocks(
    f"since = since + :now - {LAST_BEAT}",
    f"match_id IN :unsaved AND host = :host AND since <= {LAST_BEAT} AND NOT {HOST_IS_CUT_OFF}",
)
DEAD_HOSTS = """SELECT id FROM parlour_hosts WHERE seen < :now - :given_up
    AND (SELECT steady_since FROM parlour_hosts WHERE id = :host) < :now - :given_up"""
TAKE_OVER_FROM_DEAD_HOSTS = (
    _refund_outage(f"host IN ({DEAD_HOSTS})"),
    _update_clocks("host = :host", f"host IN ({DEAD_HOSTS})"),
    f"DELETE FROM parlour_hosts WHERE id IN ({DEAD_HOSTS})",
)
MATCHES_OPEN_HERE = """SELECT m.id FROM parlour_presence p JOIN parlour_matches m ON m.code = p.code
    WHERE p.host = :host"""
# A clock that is stopped moves too: by the time that it starts, this host may be cut off.
FOLLOW_TABS_THAT_ARE_LEFT = (
    _refund_outage(PLAYER_IS_ONLY_HERE),
    _update_members("host = :host", f"match_id IN ({MATCHES_OPEN_HERE}) AND {PLAYER_IS_ONLY_HERE}"),
)
CLOCK_NEEDS_THIS_HOST = f"""SELECT 1 FROM parlour_members JOIN parlour_hosts ON id = host
    WHERE since IS NOT NULL AND (id = :host OR seen < :now - :lapse)
        AND since + time_left + {WATCHED_PAST_ZERO_SECONDS} > seen
    LIMIT 1"""


class Presence(NamedTuple):
    """A player who has a game between friends open."""

    match_id: str
    code: str
    """The store goes by the invitation code, so that presence carries over into a rematch."""
    player: str


class Heartbeat:
    """One host's reports to the store. Its methods may raise Unavailable."""

    def __init__(self, run: Runner, host: str) -> None:
        self.host = host
        """This host's id in the store."""
        self.is_beating = False
        self.reported: set[Presence] = set()
        """Who the store knows to be at this host."""
        self._runner = run
        self._has_clocks = False

    def beat(self, unsaved: Collection[str]) -> None:
        """Writes one heartbeat. The clocks wait in the `unsaved` matches, whose moves are late."""
        is_known, *_, clocks = self._run(
            IS_KNOWN,
            ADOPT_CLOCKS_WITH_NO_HOST,
            REFUND_WAIT_FOR_SAVE,
            *BEAT,
            *FOLLOW_TABS_THAT_ARE_LEFT,
            *TAKE_OVER_FROM_DEAD_HOSTS,
            CLOCK_NEEDS_THIS_HOST,
            unsaved=list(unsaved),
        )
        self._has_clocks = bool(clocks)
        if not is_known:  # Another host gave this one up for dead, and its players with it.
            self.reported = set()

    def arrive(self, presence: Presence) -> None:
        """Takes the player's clock into this host's care, and the friend's if it has no host."""
        is_known, *_ = self._run(
            IS_KNOWN,
            *BEAT,
            _refund_outage("match_id = :match_id AND player = :player"),
            f"""UPDATE parlour_members SET host = :host
            WHERE match_id = :match_id AND (player = :player OR {LAST_BEAT} IS NULL)""",
            """INSERT INTO parlour_presence VALUES (:code, :player, :host, :now)
            ON CONFLICT DO NOTHING""",
            **presence._asdict(),
        )
        if not is_known:
            self.reported = set()
        self.reported.add(presence)
        self.is_beating = True

    def report(self, here: set[Presence]) -> None:
        """Tells the store who has come and who has gone."""
        gone = self.reported - here  # Worked out first: others may arrive while the store answers.
        for presence in here - self.reported:
            self.arrive(presence)
        still_here = {(presence.code, presence.player) for presence in here}
        for presence in gone:
            if (presence.code, presence.player) not in still_here:
                self._run(
                    """DELETE FROM parlour_presence
                    WHERE code = :code AND player = :player AND host = :host""",
                    **presence._asdict(),
                )
            self.reported.discard(presence)

    def stop_if_idle(self) -> None:
        """Lets the database rest while no player and no clock depends on this host."""
        if not (self.reported or self._has_clocks):
            self.stop()

    def stop(self) -> None:
        """Nobody is here any more, and their clocks run on."""
        self.is_beating = False
        self._run(*BEAT, "DELETE FROM parlour_hosts WHERE id = :host")

    def suspend(self) -> None:
        """Nobody is here any more, and their clocks wait, as they do in an outage."""
        self._run("DELETE FROM parlour_presence WHERE host = :host")

    def _run(self, *statements: str, **values: object) -> list[Rows]:
        return self._runner(
            *statements, host=self.host, lapse=LAPSE_SECONDS, given_up=GIVEN_UP_SECONDS, **values
        )
