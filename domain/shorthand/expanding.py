"""Finding the shorthand in a body's plain JSON, and writing it out."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice

import msgspec

from domain.errors import Invalid
from domain.games import COMMANDS
from domain.land.grid import Direction
from domain.shorthand.outlines import Meaning, Outline, outline_of
from domain.shorthand.vocabulary import Vocabulary, direction
from domain.validation import Fault, field_part, item_part
from domain.values import MAX_NAME

_MINTED_ID = re.compile(r"[0-9a-f]{20}")
_DIRECTIONS = frozenset(Direction)
_decode = msgspec.json.Decoder(dict[str, object]).decode

Path = tuple[str | int, ...]
Expand = Callable[[str, set[Meaning], Path], object]


def with_shorthand(body: bytes, kind: object) -> dict[str, object] | None:
    """The body, if it has any. What is no JSON object is left for decoding to refuse."""
    found: list[str] = []

    def note(text: str, meanings: set[Meaning], path: Path) -> str:
        found.append(text)
        return text

    if outline := outline_of(kind):
        with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            plain = _decode(body)
            _rewritten(plain, outline, note, ())
            return plain if found else None
    return None


def written_out(plain: dict[str, object], kind: object, vocabulary: Vocabulary) -> bytes:
    return msgspec.json.encode(_rewritten(plain, outline_of(kind), partial(_expanded, vocabulary), ()))


def _rewritten(value: object, outline: Outline | None, expand: Expand, path: Path) -> object:
    """A collection is cut off one past its limit, which is enough for decoding to refuse it."""
    if outline is None:
        return value
    if isinstance(value, str) and _is_short(value, outline.meanings):
        return expand(value, outline.meanings, path)
    if isinstance(value, list) and outline.items:
        items = enumerate(value[: outline.longest + 1])
        return [_rewritten(each, outline.items, expand, (*path, index)) for index, each in items]
    if isinstance(value, dict):
        return _rewritten_object(value, outline, expand, path)
    return value


def _rewritten_object(value: dict[str, object], outline: Outline, expand: Expand, path: Path) -> object:
    fields, rewritten = outline.fields, {}
    if outline.is_call and (rule := COMMANDS.get(str(value.get("command")))):
        command: object = rule.command
        fields = {"body": outline_of(command) or Outline()}
    for key, each in islice(value.items(), outline.longest + 1 if outline.longest else None):
        if (meant := _rewritten(key, outline.keys, expand, path)) in rewritten:
            raise _invalid(path, "names one character twice")
        rewritten[meant] = _rewritten(each, fields.get(key, outline.items), expand, (*path, key))
    return rewritten


def _is_short(text: str, meanings: set[Meaning]) -> bool:
    if "character" in meanings:
        return 0 < len(text) <= MAX_NAME and "\0" not in text and not _MINTED_ID.fullmatch(text)
    return bool(meanings) and not ("direction" in meanings and text in _DIRECTIONS)


def _expanded(vocabulary: Vocabulary, text: str, meanings: set[Meaning], path: Path) -> object:
    if "character" in meanings:
        return vocabulary.character(text)
    if found := ("direction" in meanings and direction(text)) or ("hex" in meanings and vocabulary.hex(text)):
        return found
    needs = {
        "direction": 'a direction, such as "southeast" or "se"',
        "hex": f'a hex, as its label ("{vocabulary.sample_label}") or its col and row',
    }
    raise _invalid(path, f"needs {', or '.join(needs[each] for each in sorted(meanings))}")


def _invalid(path: Path, complaint: str) -> Invalid:
    fault = Fault(
        tuple(item_part(each) if isinstance(each, int) else field_part(each) for each in path), complaint
    )
    return Invalid(fault.sentence("The body"), fault.pointer)
