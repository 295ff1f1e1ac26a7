"""The machine's own Chromium, headless. Set CHROMIUM to its path if it is not on PATH."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_PATIENCE_MS = 20_000


def find_chromium(*, whole=False):
    """The headless shell opens a page in half the time, but only a `whole` browser keeps pages for Back."""
    usual = _NAMES if whole else ("chromium-headless-shell", *_NAMES)
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else usual
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"No {' or '.join(names)} was found. Install Chromium, or set CHROMIUM to its path.")
    return found


# Playwright keeps an event loop running on this thread while it lives, which would break `asyncio.run` in
# every later test. So it lives for one package, whose `conftest.py` imports this.
@pytest.fixture(scope="package")
def browser():
    path = find_chromium()
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path, args=_QUIET) as it:
        yield it


def open_context(browser, errors, **options):
    """With storage of its own. What its pages throw and do not catch goes in `errors`."""
    context = browser.new_context(**options)
    context.set_default_timeout(_PATIENCE_MS)
    context.on("weberror", lambda error: errors.append(error.error.stack or error.error.message))
    return context


@pytest.fixture
def new_browser(browser):
    """Makes browser contexts, each with storage of its own. An uncaught error in any page fails the test."""
    contexts, errors = [], []

    def make(browser=browser, **options):
        contexts.append(open_context(browser, errors, **options))
        return contexts[-1]

    yield make
    for context in contexts:
        context.close()
    assert errors == []
