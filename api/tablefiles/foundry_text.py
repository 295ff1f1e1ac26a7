"""The words of a Foundry result: HTML, with inline rolls and links."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from api.mapfiles.hypertext import plain_text
from api.mapfiles.report import quoted
from api.tablefiles.ranges import can_roll
from domain.errors import TooLarge
from domain.tables.templates import escaped
from domain.values import MAX_NOTES

_MAX_HTML = 5 * MAX_NOTES
_INSIDE = r"(?:[^\[\]]|\[[^\[\]]{0,99}\]){0,500}+"
_ENRICHED = re.compile(
    rf"(?:\[\[(?P<roll>{_INSIDE})\]\]|[@&](?P<kind>[A-Za-z]{{1,30}})\[(?P<target>{_INSIDE})\])"
    r"(?:\{(?P<label>[^{}]{0,500}+)\})?"
)
_COMMAND = re.compile(r"/(?:r|roll|pr|publicroll) ")
# A game's own rolls, and private ones, which in the players' part would be rolled openly.
_UNROLLED = re.compile(r"\A/(?:damage|heal|healing|gmr|gmroll|br|broll|blindroll|sr|selfroll) ")
_FLAVOUR = re.compile(r"\[[^\[\]]*\]|#.*")
_SECTION = re.compile(r"<(/?)section\b([^<>]*)>", re.IGNORECASE)
_OF_TABLES = re.compile(r"(?:^|\.)RollTable\.|^(?:Compendium\.)?[^.]*\.[^.]*tables?\.[^.]*$", re.IGNORECASE)
_LINKS = frozenset(
    {"UUID", "Compendium", "RollTable", "Actor", "Item", "JournalEntry", "Scene", "Macro", "Embed"}
)


def is_foundry_dice(formula: str) -> bool:
    """To Foundry an `x` explodes a die, where to us it multiplies."""
    return "x" not in formula.lower().replace("max", "") and can_roll(formula)


@dataclass(frozen=True, slots=True)
class Enricher:
    """`names` are those of the file's tables, by id. `report` takes a line and what is unsupported there."""

    names: Mapping[str, str]
    report: Callable[[int, str], None]

    def words(self, html: str, line: int) -> tuple[str, str]:
        """The players' part, and the GM's, which is what Foundry marks as secret."""
        shown, hidden = _divided(_held(html, line))
        return self._template(shown, line), self._template(hidden, line)

    def plain(self, html: str, line: int) -> str:
        text = plain_text(_held(html, line), picture="")
        return _ENRICHED.sub(lambda found: found["label"] or found["roll"] or found["target"] or "", text)

    def link(self, uuid: str, label: str, line: int) -> str:
        """A document as its name. A table is rolled."""
        last = uuid.rpartition(".")[2]
        if name := self.names.get(last):
            return f"[{escaped(name)}]"
        if not label:
            self.report(line, f"The link to {quoted(uuid)} has no name, so its id stands for it.")
        name = escaped(plain_text(_held(label or last, line), picture=""))
        return f"[{name}]" if _OF_TABLES.search(uuid[:200]) else name

    def _template(self, html: str, line: int) -> str:
        return "".join(self._pieces(plain_text(html, picture=""), line)) if html else ""

    def _pieces(self, text: str, line: int) -> Iterator[str]:
        start = 0
        for found in _ENRICHED.finditer(text):
            yield escaped(text[start : found.start()])
            yield self._enriched(found, line)
            start = found.end()
        yield escaped(text[start:])

    def _enriched(self, found: re.Match[str], line: int) -> str:
        label, kind = found["label"] or "", found["kind"]
        if kind in _LINKS:
            prefix = "" if kind in ("UUID", "Embed") else f"{kind}."
            return self.link(prefix + found["target"].partition("#")[0], label, line)
        if kind and kind.lower() == "reference":
            return escaped(label or found["target"].partition(" apply=")[0])
        dice = "" if kind else " ".join(_FLAVOUR.sub("", _COMMAND.sub("", found["roll"], 1)).split())
        if is_foundry_dice(dice):
            return f"[{dice}]"
        self.report(line, f"{quoted(found[0])} cannot be rolled here, so it stays as words.")
        return escaped(label or found["target"] or _UNROLLED.sub("", found["roll"] or "").lstrip("/"))


def _held(html: str, line: int) -> str:
    if len(html) > _MAX_HTML:
        raise TooLarge(f"Line {line}: a text may have {_MAX_HTML:,} characters, with its HTML.")
    # Words typed without any HTML keep their line breaks, which in HTML are only spaces.
    return html.replace("\n", " ") if "</p>" in html else html


def _divided(html: str) -> tuple[str, str]:
    """What is outside secret sections, and what is in them. One that is never closed runs to the end."""
    parts: tuple[list[str], list[str]] = [], []
    start = depth = 0
    for tag in _SECTION.finditer(html):
        parts[depth > 0].append(html[start : tag.start()])
        start = tag.end()
        if depth or "secret" in tag[2]:
            depth = max(0, depth + (-1 if tag[1] else 1))
    parts[depth > 0].append(html[start:])
    return "<br>".join(parts[0]), "<br>".join(parts[1])
