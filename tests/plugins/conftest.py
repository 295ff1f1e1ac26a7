import pytest
from playwright.sync_api import expect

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


@pytest.fixture
def world(service):
    """A Foundry world with the module installed."""
    with foundry_with_the_module(service) as site:
        yield site
