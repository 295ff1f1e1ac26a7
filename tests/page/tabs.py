"""Tabs that go from test to test, emptied. One that has loaded the page before is three times as quick."""

import re
from contextlib import contextmanager

from tests.page.sitter import Sitter
from tests.support.browser import open_context

# Playwright's calls whose effect outlasts a page.
_LASTING = re.compile("add_|emulate_|expose_|grant_|install|new_|on$|once$|pause_|route|set_")


class Tab:
    """A browser context with one page. It is `spoilt` once a test has done what cannot be taken back."""

    def __init__(self, browser, origin):
        self.origin, self.errors, self.spoilt = origin, [], False
        self.context = open_context(browser, self.errors, reduced_motion="reduce")
        self.page = self.context.new_page()
        self.sitter = Sitter(self.page)
        self.resize = self.page.set_viewport_size
        self.page.on("framenavigated", self._note_elsewhere)
        for part in (self.context, self.context.clock, self.page):
            for name in filter(_LASTING.match, dir(part)):
                setattr(part, name, self._spoiling(getattr(part, name)))

    def _note_elsewhere(self, frame):
        self.spoilt |= not frame.url.startswith(f"{self.origin}/")

    def _spoiling(self, call):
        def spoil(*arguments, **options):
            self.spoilt = True
            return call(*arguments, **options)

        return spoil

    def empty(self):
        # Away first, or the page could store more.
        self.page.goto(f"{self.origin}/health/live")
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.page.mouse.move(0, 0)
        self.sitter.root, self.sitter.complaints = self.page, []


@contextmanager
def borrow(idle, browser, origin, screen):
    """Gives a tab's sitter. An uncaught error in its page fails the test."""
    tab = idle.pop() if idle else Tab(browser, origin)
    tab.resize(screen)
    yield tab.sitter
    if tab.spoilt or tab.errors or tab.context.pages != [tab.page]:
        tab.context.close()
    else:
        tab.empty()
    assert tab.errors == []
    if not tab.page.is_closed():
        idle.append(tab)
