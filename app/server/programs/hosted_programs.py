"""All that a server hosts, kept up to date as folders are added, changed and removed."""

import logging
from collections.abc import Iterator
from typing import NamedTuple

import gevent

from .changes import Fingerprint, fingerprint
from .finding import Location, read_and_report
from .hosted import Host, Hosted
from .preparer import AT_ONCE
from .reading import LeftOut, ProjectFolder

LOOK_SECONDS = 2.0
SETTLE_SECONDS = 0.5
"""A change takes effect once its folder has stayed the same for this long."""
QUEUE_SECONDS = 0.05
EXTRA_FOR_VISITORS = 3
"""How many projects beyond AT_ONCE may be prepared at a time, if visitors wait for them."""

log = logging.getLogger("parlour")


class FolderState(NamedTuple):
    """A project's folder at one moment. If two are equal, nothing that counts has changed."""

    place: ProjectFolder
    files: Fingerprint


class HostedPrograms:
    """The programs that a server hosts, by name. A program that is hosted alone has the name ""."""

    def __init__(self, location: Location, host: Host) -> None:
        self.is_class = location.is_class
        self._location = location
        self._host = host
        self._listed: dict[str, Hosted] = {}
        self._removed: dict[str, Hosted] = {}
        """Removed projects that still have runs in progress, so that visitors can reconnect."""
        self._last_seen = self._look()
        self._in_effect: dict[str, FolderState] = {}
        self._queue: gevent.Greenlet | None = None
        self._watcher: gevent.Greenlet | None = None
        self._apply(self._last_seen)
        gevent.idle()  # Lets the first preparers start.
        if self.is_class or not any(hosted.is_arcade for hosted in self):
            self._watcher = gevent.spawn(self._keep_watching)

    def __iter__(self) -> Iterator[Hosted]:
        return iter([self._listed[name] for name in sorted(self._listed, key=str.casefold)])

    def __len__(self) -> int:
        return len(self._listed)

    def get(self, name: str) -> Hosted | None:
        return self._listed.get(name) or self._removed.get(name)

    def own_processes(self) -> list[int]:
        """The ids of the processes that belong to no one visitor, such as the warm parents."""
        return [pid for hosted in self._listed.values() for pid in hosted.own_processes]

    def stop(self) -> None:
        gevent.killall([task for task in (self._watcher, self._queue) if task is not None])
        for hosted in self:
            hosted.stop()

    def _keep_watching(self) -> None:
        while True:
            is_changing = self._last_seen != self._in_effect
            gevent.sleep(SETTLE_SECONDS if is_changing else LOOK_SECONDS)
            try:
                self._apply(self._look())
            except Exception:
                log.exception("Looking for changes to the projects failed.")

    def _look(self) -> dict[str, FolderState]:
        states = {}
        for place in self._location.folders():
            states[place.name] = FolderState(
                place, {} if place.is_arcade else fingerprint(place.path)
            )
            gevent.sleep(0.001)  # Lets keystrokes through.
        return states

    def _apply(self, states: dict[str, FolderState]) -> None:
        last_seen, self._last_seen = self._last_seen, states
        for name in sorted({*states, *self._in_effect}):
            state = states.get(name)
            if state != last_seen.get(name):
                continue  # It is still being copied or saved. Wait until it is the same twice.
            if state is None:
                del self._in_effect[name]
                self._remove(name)
            elif state != self._in_effect.get(name):
                self._in_effect[name] = state
                self._read(state)
                gevent.sleep(0.001)
            elif name in self._listed and self._listed[name].needs_preparing_again:
                self._read(state)
        for name, removed in list(self._removed.items()):
            if not removed.is_in_use:
                self._removed.pop(name).close_sheets()
        if not self._queue:
            self._queue = gevent.spawn(self._prepare_in_turn)

    def _read(self, state: FolderState) -> None:
        place, files = state
        try:
            project = read_and_report(place)
        except LeftOut:
            self._remove(place.name)
            return
        if hosted := self._listed.get(place.name) or self._removed.pop(place.name, None):
            hosted.change_to(project, files)
        self._listed[place.name] = hosted or Hosted(project, files, self._host)

    def _remove(self, name: str) -> None:
        if hosted := self._listed.pop(name, None):
            data = hosted.project.data_folder
            kept = f" Its data is kept in {data}." if data.exists() else ""
            log.info("%s: removed.%s", hosted.project.label, kept)
            hosted.remove()
            self._removed[name] = hosted

    def _prepare_in_turn(self) -> None:
        while unprepared := [hosted for hosted in self if hosted.is_installing]:
            waiting = [hosted for hosted in unprepared if not hosted.is_being_prepared]
            busy = len(unprepared) - len(waiting)
            for hosted in sorted(waiting, key=lambda hosted: not hosted.is_wanted):
                if busy < (AT_ONCE + EXTRA_FOR_VISITORS if hosted.is_wanted else AT_ONCE):
                    hosted.start_preparing()
                    busy += 1
            gevent.sleep(QUEUE_SECONDS)
