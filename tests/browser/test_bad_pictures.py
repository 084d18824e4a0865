"""What a program sends for the page to draw or say may be wrong, and its text must still come."""

import json
from pathlib import Path

from app.arcade.draw.shapes import board_content
from app.engine.picture import Cell, Grid

PUPPET = Path(__file__).parents[1] / "fuzz" / "puppet.py"


def board(**changes):
    facts = board_content(Grid([[Cell("x", tap="1")] * 3] * 2, lined=True)) | changes
    return "7771;" + json.dumps([{"at": [3, 0, 20, 5], "live": 1, "board": facts}])


def test_the_page_goes_on_after_a_picture_or_a_speech_that_makes_no_sense(browse, serve, tmp_path):
    script = tmp_path / "script.json"
    tab = browse(serve(PUPPET, SCRIPT=script).url).await_prompt("ready 0")
    tab.page.locator("#reader").click()
    codes = [*(board(across=n) for n in (0, 4, 0.5, -3, 10**9)), "7772;{", '7772;{"opening":1}']
    for number, code in enumerate([*codes, board()], 1):
        script.write_text(json.dumps(["", f"\x1b]7770;\x07\x1b]{code}\x07"]))
        tab.type("\n").await_prompt(f"ready {number}")
        assert tab.page.locator(".board").count() == (code == board())
