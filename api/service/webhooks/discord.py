"""Discord's incoming webhooks: a command's headlines, as text that pings nobody and formats nothing."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from urllib.parse import parse_qsl, urlencode, urlsplit

import msgspec

from api.service.webhooks.amendments import is_notice
from api.service.webhooks.sending import Message
from api.store.webhooks import Endpoint
from domain.describing import shortened
from domain.timeline.entries import Entry

_LONGEST = 2_000
# So that it is one message, even if every character is escaped.
_LONGEST_AMENDMENT = _LONGEST // 2
_SUPPRESS_EMBEDS = 1 << 2

# A backslash goes before emphasis, code, spoilers, masked links and mentions; before a link's colon, and
# the dot of an invitation, which needs no scheme; and before what begins a heading, a quotation or a list.
_MARKUP = re.compile(
    r"(?P<lead>^[^\S\n]*(?=[#>+-])|^[^\S\n]*\d+(?=\.\s))|(?=[\\*_~`|\[<@]|://)|(?<=discord)(?=\.\w+/)",
    re.MULTILINE | re.IGNORECASE,
)


def messages(endpoint: Endpoint, command: Sequence[Entry]) -> list[Message]:
    """None for a command with no headline, such as one that was taken back before it could be sent."""
    text = "\n".join(entry.envelope.narration for entry in command if entry.envelope.headline)
    if command and is_notice(command[0]):
        text = shortened(text, _LONGEST_AMENDMENT)
    return [_message(endpoint, part) for part in contents(text)]


def test_message(endpoint: Endpoint) -> Message:
    return _message(endpoint, "This is a test from Cairnway. The party's story will be told here.")


def contents(text: str) -> Iterator[str]:
    """Escaped, and in parts that fit. Each is escaped once it is cut, since a cut begins a new line."""
    while text := text.strip():
        cut = _cut(text)
        yield _escaped(text[:cut].rstrip())
        text = text[cut:]


def _cut(text: str) -> int:
    """At the last line's end that fits, or else the last space, unless that would waste half a message."""
    if _length(text[: _LONGEST + 1]) <= _LONGEST:
        return len(text)
    fits = bisect_right(range(1, _LONGEST + 1), _LONGEST, key=lambda count: _length(text[:count]))
    breaks = (text.rfind(gap, fits // 2, fits + 1) for gap in "\n ")
    return next((each for each in breaks if each > 0), fits)


def _length(text: str) -> int:
    """In UTF-16, where an emoji is two, so that it fits however Discord counts."""
    return len(_escaped(text).encode("utf-16-le")) // 2


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\g<lead>\\", text)


def _message(endpoint: Endpoint, content: str) -> Message:
    url = urlsplit(endpoint.url)
    # Without `wait`, Discord answers before it has saved the message, and a failure goes unreported.
    query = urlencode(dict(parse_qsl(url.query)) | {"wait": "true"})
    body = {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    return Message(url._replace(query=query).geturl(), {}, msgspec.json.encode(body))
