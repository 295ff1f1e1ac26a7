"""Putting what people typed into Markdown, as text and nothing more."""

import re

_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]")
_OPENS_A_LIST = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+])")
# Chat programs and VTTs find commands, mentions, addresses and inline rolls after the Markdown is rendered,
# where a backslash is gone. A zero-width space is still there.
_FOUND_BY_CHAT = re.compile(r"@|^(?=[/!])|:(?=//)|\[(?=\[)|\bwww(?=\.)", re.IGNORECASE)


def inert(text: str) -> str:
    """One line that reads as `text`, and does nothing."""
    line = " ".join(_UNSEEN.sub(" ", text).split())
    line = _MARKUP.sub(r"\\\g<0>", _FOUND_BY_CHAT.sub("\\g<0>\u200b", line))
    return _OPENS_A_LIST.sub(r"\1\\\2", line)
