"""From a file's bytes to lines, JSON values and names, with errors that say where."""

import re
from collections.abc import Iterator
from io import BytesIO, TextIOWrapper
from typing import TypeVar

from msgspec import DecodeError, ValidationError, json

from api.mapfiles.limits import MAX_LINE, MAX_VALUES, hold_to
from api.mapfiles.report import quoted
from domain.decoding import breaking_point, how_it_breaks, why_unreadable
from domain.errors import Invalid, TooLarge
from domain.values import MAX_TEXT

T = TypeVar("T")

_BLANKS = re.compile(r"[\s\x00-\x1f\x7f]+")


def lines(data: bytes) -> Iterator[str]:
    """A UTF-8 file's lines, however they end."""
    _decode(data)  # A stream cannot say on which line a bad byte is.
    stream = TextIOWrapper(BytesIO(data), encoding="utf-8-sig")
    for number, line in enumerate(stream, 1):
        if len(line) > MAX_LINE:
            raise TooLarge(f"Line {number} has over {MAX_LINE:,} characters.")
        if "\0" in line:
            raise Invalid(f"Line {number} has a NUL character. Save the file as UTF-8 text.")
        yield line


def load_json(data: bytes, shape: type[T]) -> T:
    # Counted beforehand, since a decoder cannot be stopped halfway through a huge array.
    hold_to(MAX_VALUES, data.count(b","), "JSON values")
    text = _decode(data)
    try:
        return json.decode(text, type=shape)
    except ValidationError:
        raise Invalid(f"The file is not a map in this format. {why_unreadable(text, shape)}") from None
    except (DecodeError, RecursionError) as error:
        byte = breaking_point(error)
        line = "" if byte is None else ", on line " + str(text.encode().count(b"\n", 0, byte) + 1)
        raise Invalid(f"The file is not JSON: {how_it_breaks(error)}{line}.") from None


def one_line(text: str, where: str) -> str:
    """Text with single spaces for its line breaks and control characters."""
    if len(text) > MAX_TEXT:
        raise TooLarge(f"{where}: {quoted(text)} has over {MAX_TEXT:,} characters.")
    return _BLANKS.sub(" ", text).strip()


def _decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Invalid(
            f'Line {line} is not UTF-8 text. Save the file as UTF-8 (in a spreadsheet, "CSV UTF-8").'
        ) from None
