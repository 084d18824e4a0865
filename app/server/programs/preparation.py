"""Makes projects ready to run, and says how each fared. One that fails stops no other."""

import logging
import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ..terminal.program import COLUMNS, ROWS, Preload
from .environment import Environment
from .needs import CannotInstall, read_needs, spell
from .project import PACKAGE, BadConfig, Project
from .surroundings import terminal_size, write_creds
from .survey import Survey, survey
from .uv import Uv
from .variables import is_off

AT_ONCE = 3
REHEARSAL = Preload((f"{PACKAGE.name}.arcade.cli.rehearsal",), may_be_own=True)

log = logging.getLogger("parlour")


class Prepared(NamedTuple):
    project: Project
    python: str = ""
    """Empty if it cannot be run at all."""
    size: tuple[int, int] = (COLUMNS, ROWS)
    preload: Preload | None = None
    problems: tuple[str, ...] = ()
    is_makeshift: bool = False
    """It runs in the server's environment for want of its own."""


def prepare_all(
    projects: list[Project], environ: Mapping[str, str], *, is_ahead: bool
) -> list[Prepared]:
    """Raises BadConfig only for a program that is hosted alone.

    Ahead of serving, a failed install is tried again and noted, so that no start waits for it.
    """
    any_one = next((project for project in projects if not project.is_arcade), projects[0])
    uv = Uv(any_one.store, environ, is_trusted=not any_one.name)
    with ThreadPoolExecutor(AT_ONCE) as pool:
        return list(pool.map(lambda p: _Preparation(p, uv, is_ahead).run(), projects))


class _Preparation:
    def __init__(self, project: Project, uv: Uv, is_ahead: bool) -> None:
        self._project = project
        self._uv = uv
        self._is_ahead = is_ahead
        self._is_makeshift = False
        self._listed = project.setting("PARLOUR_PRELOAD").replace(",", " ").split()
        self._is_cold = is_off(project.variables.get("PARLOUR_PRELOAD"))
        if self._is_cold:
            self._listed = []

    def run(self) -> Prepared:
        try:
            return self._prepare()
        except Exception as error:  # Whatever is in one student's folder, the class goes on.
            if isinstance(error, BadConfig) and not self._project.name:
                raise
            cause = str(error) if isinstance(error, BadConfig | CannotInstall) else repr(error)
            self._tell(f"cannot run. {cause}")
            return Prepared(self._project, problems=(cause,))

    def _prepare(self) -> Prepared:
        project = self._project
        if project.problem:
            raise BadConfig(project.problem)
        for name in self._listed:
            if not all(part.isidentifier() for part in name.split(".")):
                raise BadConfig(f"PARLOUR_PRELOAD must list module names, not {name[:40]!r}.")
        size = terminal_size(project)
        if not self._is_ahead:  # A build's files are kept, and a secret should not be among them.
            write_creds(project)
        if project.is_arcade:
            if self._listed:
                self._check_listed(self._survey(sys.executable, tries_imports=False))
            if project.name or self._is_ahead:
                self._tell("ready, on the server's Python.")
            return Prepared(project, sys.executable, size, self._preload(REHEARSAL))
        python, found = self._find_python()
        self._check_listed(found)
        self._report(python, found)
        if found.has_warnings:
            # A newer Python than it was made for would print these above its first screen.
            quiet = {"PYTHONWARNINGS": "ignore::SyntaxWarning", **project.variables}
            project = replace(project, variables=quiet)
        safe = None if found.draws_from_set else Preload(tuple(found.early), may_be_own=False)
        faults = tuple(found.faults(project.folder))
        return Prepared(project, python, size, self._preload(safe), faults, self._is_makeshift)

    def _find_python(self) -> tuple[str, Survey]:
        try:
            return self._suitable_python()
        except CannotInstall as error:
            if self._project.name:
                raise
            # A lone program's packages may have been installed beside the server's by hand.
            if (found := self._survey(sys.executable, tries_imports=True)).missing:
                raise
            self._tell(f"{error} The server's environment has what it imports, so it runs there.")
            self._is_makeshift = True
            return sys.executable, found

    def _suitable_python(self) -> tuple[str, Survey]:
        needs = read_needs(self._project.folder)
        own = Environment(self._project, needs)
        if own.is_built:
            return own.python, self._survey(own.python, tries_imports=self._is_ahead)
        if needs.are_met_by_server():
            found = self._survey(sys.executable, tries_imports=True)
            lacks = found.missing | found.missing_later
            may_be_mended = "pkg_resources" in lacks or (lacks and needs.may_bring_more)
            if not (may_be_mended or (found.wants_older_python and not needs.python)):
                return sys.executable, found
        if own.failure and not self._is_ahead:
            raise CannotInstall(f"{own.failure} `parlour prepare` tries again.")
        survey_own = partial(self._survey, own.python, tries_imports=True)
        try:
            own.build(self._uv, self._tell, lambda: not survey_own().wants_older_python)
        except CannotInstall as error:
            if self._is_ahead:
                own.note(str(error))
            raise
        return own.python, survey_own()

    def _survey(self, python: str, *, tries_imports: bool) -> Survey:
        return survey(self._project, python, self._listed, tries_imports=tries_imports)

    def _check_listed(self, found: Survey) -> None:
        if found.unknown:
            name = found.unknown[0]
            raise BadConfig(f"PARLOUR_PRELOAD names a module that cannot be found: {name}.")

    def _preload(self, default: Preload | None) -> Preload | None:
        if self._is_cold:
            return None
        return Preload(tuple(self._listed), may_be_own=True) if self._listed else default

    def _report(self, python: str, found: Survey) -> None:
        folder = self._project.folder
        whose = "the server's" if python == sys.executable else "its own"
        where = f"on {whose} Python {spell(found.version)}"
        faults = " ".join(found.faults(folder))
        self._tell(f"will fail, {where}. {faults}" if faults else f"ready, {where}.")
        for doubt in found.doubts(folder):
            self._tell(doubt)
        if self._listed or self._is_cold:
            return
        if place := found.draws_from_set:
            self._tell(f"Sessions start cold, or {place} would pop the same for every visitor.")
        for name, place in found.late.items():
            self._tell(f"{name} is not preloaded, because {place} may change how it loads.")

    def _tell(self, news: str) -> None:
        log.info("%s: %s", self._project.label, news)
