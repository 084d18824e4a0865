"""Looks through a requirements file, to see whether anything has to be installed.

Installing is left to uv, which reads the file for itself.
"""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement

from .files import read_text

COMMENT = re.compile(r"(^|\s)#.*")
INCLUDE = re.compile(r"(-r|--requirement|-c|--constraint)[\s=]*(.+)")
EDITABLE = re.compile(r"^(-e|--editable)[\s=]*")
EDITABLE_REPOSITORY = re.compile(r"^[ \t]*(-e|--editable)[ \t=]*(?=git\+)", re.MULTILINE)
CONSTRAINT_OPTIONS = ("-c", "--constraint")
TRAILING_OPTIONS = re.compile(r"\s+--\w.*")
OPTION_PATH_OR_PIN = re.compile(
    r"-\S|[./~$]|\S*[/\\]|\S+\.(whl|zip|gz)\b|[\w.-]+\s*(\[.*\])?\s*(==|[<>@;]|[~!]=)"
)
"""How a line begins if it is meant for pip, even where `packaging` cannot read it."""
PIP_INSTALL = re.compile(r"\W*(?:py\S* -m )?pip3? install (.+)")
PACKAGE_NAME = re.compile(r"[A-Za-z][\w-]*")
MAX_FILES = 20


@dataclass
class Requirements:
    """What a requirements file asks for, with the files that it includes."""

    packages: list[Requirement] = field(default_factory=list)
    constraints: list[Requirement] = field(default_factory=list)
    other_lines: list[str] = field(default_factory=list)
    """Options, paths and URLs, which do not say what they will install."""
    files: list[Path] = field(default_factory=list)
    mistake: str = ""
    """A message about the first line that no installer could read. Empty if there is none."""

    def add_file(self, path: Path, *, is_constraints: bool = False) -> None:
        if path in self.files or len(self.files) >= MAX_FILES:
            return
        self.files.append(path)
        for number, line in _joined_lines(read_text(path)):
            if included := INCLUDE.fullmatch(line):
                self.other_lines.append(line)
                other = _included_path(path, included[2])
                self.add_file(other, is_constraints=included[1] in CONSTRAINT_OPTIONS)
            elif not self.add_line(line, is_constraint=is_constraints) and not self.mistake:
                self.mistake = f"{path.name}, line {number} is not a requirement, like rich==13.7."

    def add_line(self, line: str, *, is_constraint: bool = False) -> bool:
        """Returns whether an installer could read the line."""
        try:
            package = Requirement(TRAILING_OPTIONS.sub("", line))
        except InvalidRequirement:
            self.other_lines.append(line)
            return bool(OPTION_PATH_OR_PIN.match(line))
        if is_constraint:
            self.constraints.append(package)
        else:
            self.packages.append(package)
        return True

    def local_folders(self, folder: Path) -> list[Path]:
        """The packages that are installed from the project's own folders, as by `-e ./lib`."""
        paths = [re.sub(r"\[.*", "", EDITABLE.sub("", line)) for line in self.other_lines]
        paths += [package.url for package in self.packages if package.url]
        paths = [path.strip("\"'").removeprefix("file:") for path in paths]
        return [folder / path for path in paths if os.path.isdir(folder / path)]


def named_for_pip(path: Path) -> list[str]:
    """The packages in a file's lines such as `pip install rich`, without their versions."""
    names = []
    for _, line in _joined_lines(read_text(path)):
        if command := PIP_INSTALL.fullmatch(line):
            names += [found[0] for found in map(PACKAGE_NAME.match, command[1].split()) if found]
    return names


def included_files(path: Path) -> list[Path]:
    """A requirements file, and all that it includes by -r and -c."""
    files = [path]
    for file in files:  # The list grows as the loop goes.
        for _, line in _joined_lines(read_text(file)):
            if included := INCLUDE.fullmatch(line):
                other = _included_path(file, included[2])
                if other not in files and len(files) < MAX_FILES:
                    files.append(other)
    return files


def text_for_uv(path: Path) -> str:
    """A requirements file as uv should get it.

    uv refuses the -e of `-e git+URL`, though it installs the same code without it. If any file has
    such a line, those that -r includes are joined into one text, from which the -e is left out.
    """
    if not any(EDITABLE_REPOSITORY.search(read_text(file)) for file in included_files(path)):
        return read_text(path)
    lines = []
    files = [path]
    for file in files:  # The list grows as the loop goes.
        for _, line in _joined_lines(read_text(file)):
            included = INCLUDE.fullmatch(line)
            if not included or not os.path.isfile(other := _included_path(file, included[2])):
                lines.append(EDITABLE_REPOSITORY.sub("", line))
            elif included[1] in CONSTRAINT_OPTIONS or len(files) >= MAX_FILES:
                lines.append(f"{included[1]} {os.path.relpath(other, path.parent)}")
            elif other not in files:
                files.append(other)
    return "\n".join(lines)


def _included_path(including: Path, name: str) -> Path:
    return Path(os.path.normpath(including.parent / name.strip("\"'")))


def _joined_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that say something, with their numbers. A backslash joins one to the next."""
    joined = ""
    for number, line in enumerate([*text.splitlines(), ""], start=1):
        joined += COMMENT.sub("", line).rstrip()
        if joined.endswith("\\"):
            joined = joined.removesuffix("\\") + " "
        elif joined:
            yield number, joined.strip()
            joined = ""
