"""Puts xterm.js into the wheel."""

import subprocess
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

OLDEST_PYTHON = (3, 11)


class FetchXterm(BuildHookInterface):  # type: ignore[type-arg]
    """Puts xterm.js into the wheel as it is built."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # pip builds first and checks the Python afterwards, where it says clearly what it needs.
        if sys.version_info[:2] < OLDEST_PYTHON:
            return
        subprocess.run(
            [sys.executable, "-P", "app/server/web/vendor.py"], cwd=self.root, check=True
        )
