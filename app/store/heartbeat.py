"""Who is here, and whose clock must wait because the machinery has failed them.

Each host with players in a game for friends reports every second. A gap in its reports is an
outage, of the store or of the host, and the clocks that it answers for get that time back.
"""

from collections.abc import Collection
from typing import NamedTuple

from .models import LAPSE_SECONDS
from .sql import Runner

GIVEN_UP_SECONDS = 30
"""A host that has been silent for this long, while another was in reach, is not coming back."""
WATCHED_PAST_ZERO_SECONDS = 30

SEEN = "(SELECT seen FROM parlour_hosts WHERE id = host)"
CHANGE_CLOCKS = (
    "UPDATE parlour_members SET {} WHERE (match_id, role) IN"
    " (SELECT match_id, role FROM parlour_members WHERE since IS NOT NULL AND {} :skip_locked)"
)
EXCUSE = CHANGE_CLOCKS.format(
    f"since = :now - CASE WHEN {SEEN} > since THEN {SEEN} - since ELSE 0 END",
    f"since < :now - :lapse AND {SEEN} < :now - :lapse AND since + time_left > {SEEN} AND {{}}",
)
HOLD = CHANGE_CLOCKS.format(
    f"since = since + :now - {SEEN}",
    f"match_id IN :held AND host = :host AND since <= {SEEN} AND {SEEN} >= :now - :lapse",
)
ADOPT = CHANGE_CLOCKS.format(
    "host = :host",
    f"{SEEN} IS NULL AND EXISTS (SELECT 1 FROM parlour_matches m JOIN parlour_presence p"
    " ON p.code = m.code WHERE m.id = match_id AND p.host = :host)",
)
GIVEN_UP = (
    "SELECT id FROM parlour_hosts WHERE seen < :now - :given_up"
    " AND (SELECT steady_since FROM parlour_hosts WHERE id = :host) < :now - :given_up"
)
REPORT = (
    "SELECT 1 FROM parlour_hosts WHERE id = :host",
    EXCUSE.format("host = :host"),
    "INSERT INTO parlour_hosts VALUES (:host, :now, :now) ON CONFLICT (id) DO UPDATE"
    " SET seen = :now, steady_since = CASE WHEN parlour_hosts.seen < :now - :lapse THEN :now"
    " ELSE parlour_hosts.steady_since END",
)


class Place(NamedTuple):
    match_id: str
    code: str
    """Presence goes by the link, so that it carries over into a rematch."""
    player: str


class Report(NamedTuple):
    was_known: bool
    """If not, the store holds none of this host's players."""
    is_needed: bool
    """A clock depends on the next report."""


class Heartbeat:
    def __init__(self, run: Runner, host: str) -> None:
        self._run = run
        self._values = {"host": host, "lapse": LAPSE_SECONDS, "given_up": GIVEN_UP_SECONDS}

    def report(self, held: Collection[str] = ()) -> Report:
        """Stops the clocks of the `held` matches too, where a move waits to be written."""
        _, _, known, *_, needed = self._run(
            ADOPT,
            HOLD,
            *REPORT,
            EXCUSE.format(f"host IN ({GIVEN_UP})"),
            CHANGE_CLOCKS.format("host = :host", f"host IN ({GIVEN_UP})"),
            f"DELETE FROM parlour_hosts WHERE id IN ({GIVEN_UP})",
            "SELECT 1 FROM parlour_members JOIN parlour_hosts ON id = host WHERE since IS NOT NULL"
            " AND (id = :host OR seen < :now - :lapse) AND since + time_left + :past > seen"
            " LIMIT 1",
            held=list(held),
            past=WATCHED_PAST_ZERO_SECONDS,
            **self._values,
        )
        return Report(bool(known), bool(needed))

    def arrive(self, place: Place) -> bool:
        """This host now answers for the player's clock, and the friend's if no other does."""
        known, *_ = self._run(
            *REPORT,
            EXCUSE.format("match_id = :match_id AND player = :player"),
            "UPDATE parlour_members SET host = :host"
            f" WHERE match_id = :match_id AND (player = :player OR {SEEN} IS NULL)",
            "INSERT INTO parlour_presence VALUES (:code, :player, :host, :now)"
            " ON CONFLICT DO NOTHING",
            **place._asdict(),
            **self._values,
        )
        return bool(known)

    def depart(self, place: Place) -> None:
        self._run(
            "DELETE FROM parlour_presence WHERE code = :code AND player = :player AND host = :host",
            **place._asdict(),
            **self._values,
        )

    def dismiss(self) -> None:
        """Nobody is here now. Their clocks wait, as they do for a host that is cut off."""
        self._run("DELETE FROM parlour_presence WHERE host = :host", **self._values)

    def retire(self) -> None:
        """Nobody is here now, and their clocks run on."""
        self._run(*REPORT, "DELETE FROM parlour_hosts WHERE id = :host", **self._values)
