from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from tests.support import PROGRAMS, chromium_path
from tests.support.servers import Server
from tests.support.tabs import DESKTOP, PHONE, Tab

# Chromium builds these parts of its own window as web pages, which nearly doubles a test's cost.
WINDOW_PARTS = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIReloadButton"
PRELOADS = "PreloadTopChromeWebUI,InitialWebUI,SpareRendererForSitePerProcess"
# The flag replaces Playwright's own, so what still matters of that is repeated.
PLAYWRIGHTS = (
    "PaintHolding,HttpsUpgrades,MediaRouter,LensOverlay,AimEnabled,"
    "OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch"
)
FLAGS = [
    f"--disable-features={WINDOW_PARTS},{PRELOADS},{PLAYWRIGHTS}",
    "--disable-gpu",
    "--disable-software-rasterizer",
]


@pytest.fixture(scope="session")
def chromium():
    path = chromium_path()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def student(tmp_path_factory):
    """A server for tests/programs/screens.py."""
    folder = tmp_path_factory.mktemp("screens")
    with closing(Server(folder, PARLOUR_PROGRAM=PROGRAMS / "screens.py")) as running:
        yield running


@pytest.fixture(scope="session")
def hosted(tmp_path_factory):
    """One server for tests/programs/run.py, since the page cannot tell a cold start from a warm."""
    folder = tmp_path_factory.mktemp("hosted")
    with closing(Server(folder, PARLOUR_PROGRAM=PROGRAMS / "run.py")) as running:
        yield running


@pytest.fixture
def browse(chromium):
    """Opens a URL as a new person, or `beside` a tab as the same one."""
    contexts, tabs = [], []

    def open_tab(url, phone=False, beside=None):
        if not beside:
            contexts.append(chromium.new_context(**(PHONE if phone else DESKTOP)))
        tab = Tab((beside.page.context if beside else contexts[-1]).new_page(), phone)
        tabs.append(tab)
        tab.page.goto(url)
        return tab

    yield open_tab
    for context in contexts:
        context.close()
    assert [error for tab in tabs for error in tab.errors] == []
