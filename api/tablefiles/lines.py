"""The lines of a text file of tables."""

from itertools import islice

from api.mapfiles.limits import hold_to
from api.mapfiles.text import lines

_MAX_LINES = 500_000


def text_lines(content: bytes) -> list[str]:
    text = list(islice(lines(content), _MAX_LINES + 1))
    hold_to(_MAX_LINES, len(text), "lines")
    return text
