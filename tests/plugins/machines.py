"""Browsers that go from test to test, emptied. One that has the module cached loads it twice as fast."""

from contextlib import contextmanager

from tests.support.browser import open_context

# The module's waits for a stalled poster, and the client's before it tries again.
_QUICKEN = """{
    const real = setTimeout;
    window.setTimeout = (then, ms) => real(then, ms <= 10_000 ? ms / 40 : ms);
}"""


class Machine:
    """One person's browser, with storage of its own."""

    def __init__(self, browser):
        self.errors, self._spare = [], None
        self.context = open_context(browser, self.errors)
        self.context.add_init_script(_QUICKEN)

    def new_page(self):
        page, self._spare = self._spare, None
        return page or self.context.new_page()

    def empty(self, blank):
        """`blank` is a page of the site's that runs nothing."""
        self._spare, *others = self.context.pages or [self.context.new_page()]
        for page in others:
            page.close()
        self._spare.goto(blank)
        self._spare.unroute_all()
        self._spare.evaluate("localStorage.clear()")


@contextmanager
def borrowing(idle, browser, site):
    """Gives a function that lends machines. An uncaught error in any page fails the test."""
    lent = []

    def lend():
        lent.append(idle.pop() if idle else Machine(browser))
        return lent[-1]

    yield lend
    for machine in lent:
        machine.empty(f"{site.url}/actors")
    idle += [machine for machine in reversed(lent) if not machine.errors]
    assert [error for machine in lent for error in machine.errors] == []
