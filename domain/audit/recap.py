"""The story so far as Markdown, fit to paste to the players: the public events that stand."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from domain.timeline.commits import Commit
from domain.timeline.record import Record

_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]")
_OPENS_A_LIST = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+])")
# Chat programs and VTTs find mentions, addresses and inline rolls after the Markdown is rendered, where a
# backslash is gone. A zero-width space is still there.
_FOUND_BY_CHAT = re.compile(r"@|:(?=//)|\[(?=\[)|\bwww(?=\.)", re.IGNORECASE)


def recap(name: str, leg_word: str, record: Record[Any], only_leg: int | None = None) -> Iterator[str]:
    """The lines of the players' record: a heading for each leg, and under it a bullet for each command."""
    yield f"# {inert(name)}\n"
    commits = record.towards_leg(only_leg) if only_leg else record.along(record.own.path)
    for leg, bullets in groupby(_bullets(commits), key=lambda bullet: bullet[0]):
        if only_leg and leg > only_leg:
            return
        if only_leg in (None, leg):
            yield f"\n## {leg_word.capitalize()} {leg}\n\n"
            yield from (f"- {inert(text)}\n" for _, text in bullets)


def inert(text: str) -> str:
    """One line that reads as `text`, and does nothing."""
    line = " ".join(_UNSEEN.sub(" ", text).split())
    line = _MARKUP.sub(r"\\\g<0>", _FOUND_BY_CHAT.sub("\\g<0>\u200b", line))
    return _OPENS_A_LIST.sub(r"\1\\\2", line)


def _bullets(commits: Iterable[Commit]) -> Iterator[tuple[int, str]]:
    for commit in commits:
        shown = (metadata for _, metadata in commit.with_metadata(commit.details(), gm=False))
        for leg, within in groupby(shown, key=lambda metadata: metadata.leg):
            yield leg, " ".join(metadata.narration for metadata in within)
