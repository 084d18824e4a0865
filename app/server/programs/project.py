"""A project: one program to host, with all its settings decided."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from ..terminal.program import COLUMNS, ROWS

if TYPE_CHECKING:
    from ..terminal.sandbox import Sandbox

PACKAGE = Path(__file__).resolve().parents[2]
PYTHON = "python"
"""As the first word of a command, this stands for whichever Python the project is given."""


class BadConfig(Exception):
    """A setting is wrong. The message names the setting, in one line."""


@dataclass(frozen=True)
class Command:
    """What starts a program, and the folder in which it runs."""

    words: tuple[str, ...]
    folder: Path
    shown: str
    """The command as a person would type it."""
    first_file: Path | None = None
    """The Python file that it runs, if that is one of the project's."""
    module: str = ""
    """The dotted name of `first_file`, if the file is run as a module and not as a script."""
    import_folder: Path | None = None
    """A folder, such as src/, that must be added to the places where Python looks for modules."""


@dataclass(frozen=True)
class Project:
    """One program to host: a student's own, or Parlour's arcade."""

    name: str
    """The name of its folder, in a class. Empty for a program that is hosted alone."""
    folder: Path
    command: Command
    variables: Mapping[str, str] = field(repr=False)
    """The config vars that this project may see."""
    title: str
    description: str = ""
    source: str = ""
    """The address of its code."""
    size: tuple[int, int] = (COLUMNS, ROWS)
    has_fresh_files: bool = False
    """Whether each visitor gets a copy of the folder."""
    sheets: str = "off"
    """Either "fresh" or "shared", if it uses gspread and asks for the Sheets stand-in."""
    real_key: str = ""
    """The config var or file with a real Google key, if it has one and asks for the stand-in."""
    preload: tuple[str, ...] = ()
    """The modules that PARLOUR_PRELOAD lists."""
    starts_cold: bool = False
    origins: Mapping[str, str] = field(default_factory=dict)
    """Where each setting came from, by its key in parlour.toml. Defaults are left out."""
    is_guessed: bool = False
    """Whether its command was worked out from its files, for want of a run.py or a setting."""
    is_arcade: bool = False
    problem: str = ""
    """A mistake in its settings, which stops it from running."""
    class_folder: Path | None = None
    sandbox: "Sandbox | None" = field(default=None, repr=False)

    @property
    def label(self) -> str:
        """What the log calls it."""
        if self.name:
            return self.name
        if self.is_arcade:
            return "The arcade"
        return self.command.shown.removeprefix("python3 ")

    @property
    def has_local_sheets(self) -> bool:
        """Whether it is on the stand-in for Google Sheets. Real credentials always win."""
        return self.sheets != "off" and not self.real_key

    @property
    def parlour_folder(self) -> Path:
        """The folder for all that Parlour makes for the project. A class has one for everybody."""
        return (self.class_folder or self.folder) / ".parlour"

    @property
    def environments_folder(self) -> Path:
        return self._own_folder("environments")

    @property
    def data_folder(self) -> Path:
        """Where it may keep data outside its own folder. Parlour never deletes this."""
        return self._own_folder("data")

    @property
    def shared_books_file(self) -> Path:
        return self.data_folder / "sheets" / "books.json"

    @property
    def copies_folder(self) -> Path:
        """Where its visitors' copies are made, if it has fresh files."""
        return self._own_folder("copies")

    @property
    def home_folder(self) -> Path:
        """The program's HOME, if it has a sandbox. Parlour never deletes this."""
        return self._own_folder("homes")

    @property
    def temporary_folder(self) -> Path:
        """Where its temporary files go, if it has a sandbox."""
        return self._own_folder("tmp")

    @property
    def pythons_folder(self) -> Path:
        """Where Pythons are downloaded to. A class shares them."""
        return self.parlour_folder / "pythons"

    @property
    def own_folders(self) -> list[Path]:
        """The folders in .parlour/ that it may write to. In a sandbox it cannot make them."""
        return [
            self.environments_folder,
            self.data_folder,
            self.copies_folder,
            self.home_folder,
            self.temporary_folder,
        ]

    def make_folder(self, folder: Path) -> None:
        """Makes a folder inside .parlour/, and keeps .parlour/ out of git."""
        folder.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError), open(self.parlour_folder / ".gitignore", "x") as file:
            file.write("*\n")

    def _own_folder(self, kind: str) -> Path:
        return self.parlour_folder / kind / (self.name or "own")
