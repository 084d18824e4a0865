"""The commands of every screen."""

import pkgutil
from importlib import import_module

from app.arcade import screens
from app.arcade.screens.commands import commands_of
from app.arcade.screens.screen import Screen


def every_screen():
    for module in pkgutil.walk_packages(screens.__path__, f"{screens.__name__}."):
        import_module(module.name)
    found = [Screen]
    for screen in found:
        found += screen.__subclasses__()
    return found


def every_command():
    return [command for screen in every_screen() for command in commands_of(screen)]
