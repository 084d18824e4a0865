"""Twenty Bullets: hit as many ships as twenty shots allow."""

from ...engine.options import Options
from .hunt import SONAR, Hunt, HuntView, Mission

MISSION = Mission(size=8, ships=20, shots=20)


class TwentyBullets(Hunt):
    """A hunt for a score: a point for each hit."""

    rules = (
        "20 ships, one cell each, hide in columns A to H and rows 1 to 8. You have 20 bullets. "
        "Each hit scores a point."
    )
    more_rules = (
        f"{SONAR.about} Sunk ships count too, and the board keeps the number beside the shot. "
        "By luck alone the average score is 6.25."
    )
    ammunition = "bullet"
    for_score = True
    own_options = (SONAR,)

    def mission(self, options: Options) -> Mission:
        return MISSION

    def ending_reason(self, view: HuntView) -> str:
        return f"all {MISSION.shots} bullets are spent"

    def division(self, options: Options) -> str:
        return "sonar" if options["sonar"] == "on" else ""


GAME = TwentyBullets()
