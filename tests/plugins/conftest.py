import pytest
from playwright.sync_api import expect

from tests.plugins.machines import borrowing
from tests.plugins.sites import foundry_with_the_module, serving
from tests.support.browser import browser, new_browser

__all__ = ["browser", "new_browser"]

expect.set_options(timeout=20_000)


@pytest.fixture
def elsewhere(new_browser):
    """An empty page of another origin than the service's."""
    with serving({"/index.html": b"<!doctype html><title>Elsewhere</title><body>"}) as site:
        page = new_browser().new_page()
        page.goto(f"{site.url}/index.html")
        yield page


@pytest.fixture(scope="package")
def foundry(service):
    with foundry_with_the_module(service) as site:
        yield site


@pytest.fixture
def world(foundry):
    """A new Foundry world, with the module installed."""
    foundry.changes.clear()
    return foundry


@pytest.fixture(scope="package")
def idle_machines(browser):
    return []


@pytest.fixture
def new_machine(idle_machines, browser, foundry):
    with borrowing(idle_machines, browser, foundry) as lend:
        yield lend
