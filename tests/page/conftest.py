from collections import defaultdict
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.page.sitter import Sitter
from tests.page.tabs import borrow
from tests.support.browser import browser, new_browser  # noqa: F401 (fixtures)

expect.set_options(timeout=30_000)

LAPTOP, PHONE = {"width": 1280, "height": 860}, {"width": 360, "height": 740}


@pytest.fixture(scope="package")
def idle_tabs(browser):  # noqa: F811
    """By their service's address. They close with the browser."""
    return defaultdict(list)


@pytest.fixture
def visit(browser, new_browser, idle_tabs, service):  # noqa: F811
    """Opens an address in a browser of its own, or in a new tab `beside` someone or in a given `context`.

    Console errors fail.
    """
    sitters = []

    def open_page(url, *, phone=False, beside=None, context=None):
        screen = PHONE if phone else LAPTOP
        if context := beside.page.context if beside else context:
            sitter = Sitter(context.new_page())
        elif url.startswith(service.url):
            sitter = loans.enter_context(borrow(idle_tabs[service.url], browser, service.url, screen))
        else:
            sitter = Sitter(new_browser(viewport=screen, reduced_motion="reduce").new_page())
        sitters.append(sitter)
        sitter.page.goto(url)
        return sitter

    with ExitStack() as loans:
        yield open_page
        complaints = [line for sitter in sitters for line in sitter.complaints]
    assert complaints == []


@pytest.fixture
def seated(visit, service):
    """Opens a screen as a token's holder, and waits until it is live."""

    def seat(client, screen="", **options):
        sitter = visit(f"{service.url}/#token={client.token}", **options)
        expect(sitter.root.get_by_role("button", name=": live")).to_be_visible()
        sitter.line.settle()
        if screen:
            sitter.page.evaluate("(screen) => { location.hash = screen }", screen)
            sitter.line.settle()
        return sitter

    return seat
