"""Puts the stand-in for Google Sheets in place, in any Python that has this folder on its path.

Python imports this as it starts. Nothing more is loaded until the program imports gspread or one
of Google's libraries for credentials.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

PACKAGE_NAME = "parlour_sheets"
HERE = os.path.dirname(os.path.abspath(__file__))
# Each library's module, and the function in patches.py that changes it.
PATCHES = {
    "gspread": "patch_gspread",
    "google.oauth2.service_account": "patch_google_auth",
    "oauth2client.service_account": "patch_oauth2client",
}


def load_patches() -> ModuleType:
    """Imports the package by its path, so that nothing else of Parlour's can be imported."""
    from importlib import import_module, util

    if PACKAGE_NAME not in sys.modules:
        path = os.path.join(os.path.dirname(HERE), "__init__.py")
        spec: Any = util.spec_from_file_location(PACKAGE_NAME, path)
        sys.modules[PACKAGE_NAME] = util.module_from_spec(spec)
    return import_module(f"{PACKAGE_NAME}.patches")


class PatchingFinder:
    """An import hook that patches each module of PATCHES just after the module has run."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in PATCHES:
            return None
        from importlib.machinery import PathFinder

        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.loader is None:
            return None
        run_module = spec.loader.exec_module

        def run_and_patch(module: ModuleType) -> None:
            run_module(module)
            getattr(load_patches(), PATCHES[name])(module)

        spec.loader.exec_module = run_and_patch  # type: ignore[method-assign]
        return spec


def run_the_usual_sitecustomize() -> None:
    """Runs the installation's own sitecustomize, if it has one, since this file hides it."""
    sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != HERE]
    this_module = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ModuleNotFoundError:
        sys.modules[__name__] = this_module


sys.meta_path.insert(0, PatchingFinder())
run_the_usual_sitecustomize()
