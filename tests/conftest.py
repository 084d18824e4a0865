"""The fixtures that every test may ask for."""

import signal
from contextlib import ExitStack, closing

import pytest
from hypothesis import HealthCheck, settings

from app.server.programs.uv import Uv
from tests.support import PROGRAMS, clean_environment, missing
from tests.support.postgres import Postgres
from tests.support.projects import lone_project, write_files
from tests.support.servers import Proxy, Server
from tests.support.terminals import Pty

pytest_plugins = ["tests.support.quick"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and every program under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def keep():
    """Closes what it is given when the test ends."""
    with ExitStack() as stack:
        yield lambda thing: stack.enter_context(closing(thing))


@pytest.fixture
def arcade(keep, tmp_path):
    """Starts `python run.py ...` on a pty, and waits for its first prompt."""

    def start(line="", *arguments, columns=80, waits=True, **environment):
        environment = clean_environment(**{"PARLOUR_DATA": tmp_path / "data", **environment})
        terminal = keep(Pty([*line.split(), *arguments], environment, columns, cwd=tmp_path))
        return terminal.await_prompt() if waits else terminal

    return start


@pytest.fixture
def serve(keep, tmp_path):
    """Starts a server of the test's own. Where the defaults will do, share `server` instead.

    The arcade starts cold, since its rehearsal costs more than most tests do. With `warm`, the
    server warms as usual, and the test waits until it has.
    """

    def start(program=None, warm=False, **settings):
        if program:
            settings["PARLOUR_PROGRAM"] = PROGRAMS / program
        is_arcade = not settings.keys() & {"PARLOUR_PROGRAM", "command", "cwd"}
        if is_arcade and not warm:
            settings.setdefault("PARLOUR_PRELOAD", "off")
        server = keep(Server(tmp_path, **settings))
        return server.await_warm() if warm else server

    return start


@pytest.fixture
def proxy(keep):
    return lambda server, **settings: keep(Proxy(server.port, **settings))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The arcade with its defaults, for tests that leave it running."""
    with closing(Server(tmp_path_factory.mktemp("arcade"))) as running:
        yield running


@pytest.fixture(scope="session", params=["cold", "warm"])
def hosted(request, tmp_path_factory):
    """A student's program, started each way."""
    settings = {"PARLOUR_PRELOAD": "off"} if request.param == "cold" else {}
    folder = tmp_path_factory.mktemp("hosted")
    with closing(
        Server(folder, PARLOUR_PROGRAM=PROGRAMS / "run.py", COLOUR="teal", **settings)
    ) as running:
        yield running if settings else running.await_warm()
        assert f"started ({'warm' if settings else 'cold'}" not in running.log


@pytest.fixture(scope="session")
def postgres():
    with closing(Postgres()) as running:
        yield running


@pytest.fixture(scope="session")
def oldest(tmp_path_factory):
    """The oldest Python that can be hosted."""
    project = lone_project(write_files(tmp_path_factory.mktemp("store"), {"run.py": ""}))
    uv = Uv(project, clean_environment())
    return uv.python((3, 8)) or missing("This test needs Python 3.8: uv python install 3.8")
