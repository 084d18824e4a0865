"""A host's reports of who is at it, in both databases."""

from app.store.heartbeat import Heartbeat, Presence
from tests.support.saves import CODE


def test_a_player_who_arrives_during_a_report_is_not_taken_to_have_gone(run):
    ann, bob = Presence("match", CODE, "ann"), Presence("match", CODE, "bob")

    def run_while_bob_arrives(*statements, **values):
        rows = run(*statements, **values)
        if values.get("player") == "ann":
            heartbeat.arrive(bob)
        return rows

    heartbeat = Heartbeat(run_while_bob_arrives, "host")
    heartbeat.beat(unsaved=[])
    heartbeat.report({ann})
    [present] = run("SELECT player FROM parlour_presence ORDER BY player")
    assert present == [("ann",), ("bob",)]
