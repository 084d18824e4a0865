"""`--quick`, and the marks that decide which tests it leaves out.

A test gets the marks `browser`, `server` and `postgres` from the fixtures that it uses. Only `slow`
is given by hand, to a test or a case whose runs take over a second and need none of those.
"""

import os

import pytest

MARKS = {
    "browser": "drives Chromium",
    "server": "needs a running server",
    "postgres": "needs PostgreSQL",
    "slow": "takes over a second",
}
MAX_WORKERS = 8
MARK_FOR_FIXTURE = {
    "chromium": "browser",
    "serve": "server",
    "server": "server",
    "hosted": "server",
    "postgres": "postgres",
}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help=f"leave out: {', '.join(MARKS)}")


def pytest_configure(config):
    for mark, meaning in MARKS.items():
        config.addinivalue_line("markers", f"{mark}: {meaning}")
    if config.option.quick:
        os.environ["PYTEST_QUICK"] = "1"  # For `skip_if_quick`.


def pytest_xdist_auto_num_workers(config):
    """Tests often wait, so it takes more workers than cores to keep the cores busy."""
    spare_workers = 1 if config.option.quick else 2
    return min((os.cpu_count() or 1) + spare_workers, MAX_WORKERS)


def pytest_ignore_collect(collection_path, config):
    """Every worker would import these, only to leave them out."""
    return True if config.option.quick and collection_path.name == "browser" else None


@pytest.hookimpl(tryfirst=True)  # Before -m chooses by mark.
def pytest_collection_modifyitems(config, items):
    for test in items:
        for fixture in _fixtures_of(test):
            if fixture in MARK_FOR_FIXTURE:
                test.add_marker(MARK_FOR_FIXTURE[fixture])
    if config.option.quick:
        config.hook.pytest_deselected(items=[test for test in items if not _is_quick(test)])
        items[:] = [test for test in items if _is_quick(test)]


def _fixtures_of(test):
    fixtures = list(test.fixturenames)
    # A fixture that runs on each database asks for `postgres` only in the case of that name.
    if hasattr(test, "callspec") and "postgres" in test.callspec.id.split("-"):
        fixtures.append("postgres")
    # A file that imports Server has a server of its own for its tests to share.
    if hasattr(test.module, "Server"):
        fixtures.append("server")
    return fixtures


def _is_quick(test):
    return not any(test.get_closest_marker(mark) for mark in MARKS)
