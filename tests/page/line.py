"""Control of a page's connection; see `line.js`."""

from contextlib import contextmanager
from pathlib import Path


class Line:
    def __init__(self, page):
        self._page = page
        page.add_init_script(path=Path(__file__).with_suffix(".js"))

    def settle(self, position=0):
        self._page.evaluate("(position) => line.settled(position)", position)

    @contextmanager
    def behind(self):
        """The page hears nothing from its stream."""
        self._page.evaluate("line.hold()")
        yield
        self._page.evaluate("line.release()")

    @contextmanager
    def losing_replies(self, to="write"):
        """Requests of this kind, `write` or `receipt`, reach the service, and their replies are lost."""
        self._page.evaluate("(kind) => line.losing.push(kind)", to)
        yield
        self._page.evaluate("line.losing.pop()")
