import pytest
from playwright.sync_api import expect

from tests.page.sitter import Sitter
from tests.support.browser import browser, new_browser  # noqa: F401 (fixtures)

expect.set_options(timeout=30_000)

LAPTOP, PHONE = {"width": 1280, "height": 860}, {"width": 360, "height": 740}


@pytest.fixture
def visit(new_browser):  # noqa: F811
    """Opens an address in a browser of its own, or in a new tab `beside` someone. Console errors fail."""
    sitters = []

    def open_page(url, *, phone=False, beside=None):
        screen = PHONE if phone else LAPTOP
        context = beside.page.context if beside else new_browser(viewport=screen, reduced_motion="reduce")
        sitters.append(Sitter(context.new_page()))
        sitters[-1].page.goto(url)
        return sitters[-1]

    yield open_page
    assert [line for sitter in sitters for line in sitter.complaints] == []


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
