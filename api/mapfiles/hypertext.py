"""From HTML to plain text."""

import re
from collections.abc import Iterator, Mapping
from html import unescape

# Not `html.parser`, which takes quadratic time over unclosed tags.
_TAG = re.compile(r"<(/?[a-zA-Z][a-zA-Z0-9]*+|[!?])[^<>]*>")
_BLOCK = re.compile(r"/?(p|div|br|hr|h\d|ul|ol|li|tr|table|blockquote|pre)")
_UNSEEN = frozenset({"style", "script", "title"})
_MARKS = {"li": "\n- ", "/td": " | ", "/th": " | "}
_NO_CHARACTER = re.compile(r"&#\d{10,};?")  # `unescape` fails on thousands of digits.


def plain_text(html: str, picture: str = "[picture]") -> str:
    """`picture` stands for each of those."""
    text = "".join(_pieces(_NO_CHARACTER.sub("", html), _MARKS | {"img": picture}))
    lines = (" ".join(line.split()).removesuffix(" |") for line in text.splitlines())
    return "\n".join(line for line in lines if line not in ("", "-"))


def _pieces(html: str, marks: Mapping[str, str]) -> Iterator[str]:
    start, tag = 0, ""
    for found in _TAG.finditer(html):
        if tag not in _UNSEEN:
            yield unescape(html[start : found.start()])
        start, tag = found.end(), found[1].lower()
        yield marks.get(tag) or ("\n" if _BLOCK.fullmatch(tag) else "")
    yield unescape(html[start:])
