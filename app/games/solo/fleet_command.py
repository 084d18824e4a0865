"""Fleet Command: sink every ship before the missiles run out."""

from math import comb

from ...engine.game import Story
from ...engine.options import Option, Options
from .hunt import SONAR, Hunt, HuntView, Mission

MISSIONS = {
    "easy": Mission(size=4, ships=2, shots=12),
    "medium": Mission(size=6, ships=4, shots=20),
    "hard": Mission(size=8, ships=8, shots=36),
    "insane": Mission(size=9, ships=12, shots=40),
}

TRANSMISSION = (
    "FLEET COMMAND to the frigate Petrel.",
    "Fog has closed the Sorrel Strait.",
    "A grain convoy enters it at dawn.",
    "Raiders lie in wait, engines cold.",
    "Our radar sees nothing but weather.",
    "No other ship can reach you in time.",
    "Clear the strait, Captain.",
    "Fleet Command out.",
)
VICTORY = r"""
   \ | /
  -- * --   V I C T O R Y
   / | \    The convoy sails at dawn.
"""
DEFEAT = r"""
    _/|
 ~~/__|~~   D E F E A T
  ~~~~~~    The convoy turns back.
"""


def chance_of_winning(mission: Mission) -> float:
    """Without sonar, a win is every ship lying among the cells that were shot."""
    return comb(mission.shots, mission.ships) / comb(mission.size**2, mission.ships)


def _briefing(mission: Mission) -> str:
    chance = chance_of_winning(mission)
    odds = f"{chance * 100:.2g}%" if chance > 0.001 else f"1 in {round(1 / chance):,}"
    grid = f"{mission.size} by {mission.size}"
    return f"{grid}, {mission.ships} ships, {mission.shots} missiles. Odds: {odds}"


class FleetCommand(Hunt):
    """A hunt at one of four difficulties, which is won by sinking every ship."""

    rules = (
        "Enemy ships, one cell each, hide in the grid. Each shot costs a missile. "
        "Destroy them all before your missiles run out."
    )
    more_rules = (
        f"{SONAR.about} Sunk ships count too, and the board keeps the number beside the shot. "
        "Hitting the last ship with the last missile is a victory."
    )
    ammunition = "missile"
    stories = (
        Story("Incoming transmission", TRANSMISSION, line_by_line=True),
        Story("Instructions", (rules, "", Hunt.how_to_move, "", SONAR.about)),
    )
    own_options = (
        Option(
            "difficulty",
            "Difficulty",
            tuple(MISSIONS),
            place="question",
            about="Choose a difficulty. The odds are those of a win without sonar.",
            notes=tuple(map(_briefing, MISSIONS.values())),
        ),
        SONAR,
    )

    def mission(self, options: Options) -> Mission:
        return MISSIONS[options["difficulty"]]

    def ending_reason(self, view: HuntView) -> str:
        if view.hits == view.mission.ships:
            return "every enemy ship is destroyed"
        return "the missiles ran out"

    def banner(self, view: HuntView) -> str:
        return VICTORY if view.hits == view.mission.ships else DEFEAT

    def division(self, options: Options) -> str:
        return options["difficulty"] + (", sonar" if options["sonar"] == "on" else "")


GAME = FleetCommand()
