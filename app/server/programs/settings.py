"""Reads a project's settings from its config vars and its parlour.toml."""

import difflib
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from .files import about_project, is_readable, pyproject_table, read_text
from .project import BadConfig
from .template import template_size

SETTINGS_FILE = "parlour.toml"
KEYS = ("title", "description", "source", "program", "command", "folder", "size", "files", "sheets")
"""Each has a config var too: `size` has PARLOUR_SIZE."""
CLASS_KEYS = ("size", "files", "sheets")
"""The settings that one config var can give to a whole class."""
START_KEYS = ("program", "command")
SIZE = re.compile(r"(\d{1,9})\s*(?:[x\N{MULTIPLICATION SIGN}*, ]|by)\s*(\d{1,9})", re.IGNORECASE)
MIN_COLUMNS, MAX_COLUMNS = 20, 500
MIN_ROWS, MAX_ROWS = 5, 200
WEB_ADDRESS = re.compile(r"https?://[^\s/]\S*", re.IGNORECASE)
UV_PLACEHOLDER = "Add your description here"


class Setting(NamedTuple):
    """The value of one setting, and where it was found."""

    key: str
    value: str
    origin: str
    """A config var's name, or a file's name and perhaps a line."""

    @property
    def is_config_var(self) -> bool:
        return self.origin == variable_for(self.key)

    def mistake(self, rule: str) -> BadConfig:
        """The error for a value that breaks a rule, such as "must be like 120x30"."""
        name = self.origin if self.is_config_var else f"{self.origin}: {self.key}"
        return BadConfig(f"{name} {rule}, not {self.value[:80]!r}.")


Settings = dict[str, Setting]


def variable_for(key: str) -> str:
    return f"PARLOUR_{key.upper()}"


def read_settings(
    folder: Path, own_variables: Mapping[str, str], class_variables: Mapping[str, str]
) -> Settings:
    """The settings that have a value, by key. Raises BadConfig for a mistake in parlour.toml."""
    settings = _shown_by_files(folder)
    # Each of these wins over the ones before it.
    settings |= _from_variables(class_variables, CLASS_KEYS)
    settings |= _from_toml(folder / SETTINGS_FILE)
    own = _from_variables(own_variables, KEYS)
    if "program" in own:
        settings.pop("command", None)
    return settings | own


def terminal_size(setting: Setting) -> tuple[int, int]:
    found = SIZE.fullmatch(setting.value)
    if not found or not _is_allowed_size(int(found[1]), int(found[2])):
        limits = f"from {MIN_COLUMNS}x{MIN_ROWS} to {MAX_COLUMNS}x{MAX_ROWS}"
        raise setting.mistake(f"must be like 120x30, {limits}")
    return int(found[1]), int(found[2])


def one_of(setting: Setting, *choices: str) -> str:
    if setting.value.lower() not in choices:
        raise setting.mistake("must be " + " or ".join(f'"{choice}"' for choice in choices))
    return setting.value.lower()


def web_address(setting: Setting) -> str:
    if not WEB_ADDRESS.fullmatch(setting.value):
        raise setting.mistake("must be an address that begins with https:// or http://")
    return setting.value


def _is_allowed_size(columns: int, rows: int) -> bool:
    return MIN_COLUMNS <= columns <= MAX_COLUMNS and MIN_ROWS <= rows <= MAX_ROWS


def _from_variables(variables: Mapping[str, str], keys: tuple[str, ...]) -> Settings:
    settings = {}
    for key in keys:
        if value := variables.get(variable_for(key), "").strip():
            settings[key] = Setting(key, value, variable_for(key))
    return settings


def _from_toml(path: Path) -> Settings:
    if path.is_file() and not is_readable(path):
        raise BadConfig(f"{SETTINGS_FILE} cannot be read. Check its permissions.")
    text = read_text(path)
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_mistake(error, text) from None
    settings = {}
    for key, value in table.items():
        origin = f"{SETTINGS_FILE}, line {_line_of(key, text)}"
        if isinstance(value, dict):
            raise BadConfig(f"{origin}: the file has no [sections]. Delete this line.")
        if key not in KEYS:
            raise BadConfig(f"{origin}: {key[:40]!r} is not a setting. {_suggest_key(key)}")
        if not isinstance(value, str):
            raise BadConfig(f'{origin}: {key} must be text in quotes, as in {key} = "...".')
        if "\N{REPLACEMENT CHARACTER}" in value:
            raise BadConfig(f"{origin}: the file is not in UTF-8. Save it again in that encoding.")
        if value.strip():
            settings[key] = Setting(key, value.strip(), origin)
    if all(key in settings for key in START_KEYS):
        raise BadConfig(f"{settings['command'].origin}: give a program or a command, not both.")
    return settings


def _syntax_mistake(error: tomllib.TOMLDecodeError, text: str) -> BadConfig:
    cause, _, place = str(error).rpartition(" (at ")
    found = re.match(r"line (\d+)", place)
    line = found[1] if found else len(text.rstrip().split("\n"))
    advice = (
        'Write each setting once, on a line of its own, like title = "My quiz". '
        "Use straight quotes, plain spaces, and / in paths."
    )
    return BadConfig(f"{SETTINGS_FILE}, line {line}: {cause}. {advice}")


def _line_of(key: str, text: str) -> int:
    """The line on which a key is set. tomllib does not keep track of that."""
    start = re.compile(rf"""[\s\["']*{re.escape(key)}["'\s]*[=.\]]""")
    for number, line in enumerate(text.split("\n"), start=1):
        if start.match(line):
            return number
    return 1


def _suggest_key(key: str) -> str:
    if close := difflib.get_close_matches(key.lower(), KEYS, n=1):
        return f"Did you mean {close[0]}?"
    return f"The settings are {', '.join(KEYS)}."


def _shown_by_files(folder: Path) -> Settings:
    """The usable settings found in pyproject.toml and in Code Institute's template."""
    settings = {}
    if template := template_size(folder):
        (columns, rows), file_name = template
        if _is_allowed_size(columns, rows):
            settings["size"] = Setting("size", f"{columns}x{rows}", file_name)
    about = about_project(folder)
    description = about.get("description")
    if isinstance(description, str) and description not in ("", UV_PLACEHOLDER):
        settings["description"] = Setting("description", description, "pyproject.toml")
    links = about | pyproject_table(folder, "project", "urls")
    links = {label.lower(): address for label, address in links.items()}
    for label in ("source", "repository", "homepage"):
        if WEB_ADDRESS.fullmatch(str(links.get(label))):
            settings["source"] = Setting("source", links[label], "pyproject.toml")
            break
    return settings
