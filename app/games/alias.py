"""Lets a package that imports `parlour` run in a checkout, where that is called `app`."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

INSTALLED_NAME = "parlour"
OWN_NAME = __name__.partition(".")[0]


class _Alias:
    """An import hook that answers `import parlour.x` with the module `app.x` itself.

    A second copy would not do: a game's IllegalMove would not be the class that the arcade catches.
    """

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        is_ours = name.partition(".")[0] == INSTALLED_NAME
        # importlib.abc.Loader is slow to import, and only its methods are needed.
        return ModuleSpec(name, self) if is_ours else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        sys.modules[name] = import_module(OWN_NAME + name.removeprefix(INSTALLED_NAME))


def answer_to_installed_name() -> None:
    """Puts the hook first, so it wins over a `parlour` that pip installed and nobody imported."""
    if INSTALLED_NAME not in sys.modules:
        sys.meta_path.insert(0, _Alias())
