"""Reading a procedure's file, and saying where a faulty one goes wrong."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from domain.crawl.procedure.model import Procedure
from domain.crawl.procedure.soundness import first_fault
from domain.decoding import decode
from domain.errors import Invalid
from domain.land.ground import terrain_named
from domain.values import Value

MAX_FILE = 32_000
# The parser's time and memory grow with the square of a key's length.
MAX_LINE = 1_000

Preset = Literal["srd-5.2", "old-school", "hexploration"]
PRESETS: tuple[Preset, ...] = get_args(Preset)

_WHOLE = "The procedure"


class ProcedureFile(Value):
    """A procedure of the GM's own."""

    file: Annotated[str, Meta(max_length=MAX_FILE, description="Its text, in TOML.")]


@cache
def preset_file(preset: Preset) -> ProcedureFile:
    return ProcedureFile(files(__package__).joinpath(f"{preset}.toml").read_text("utf-8"))


@lru_cache(maxsize=16)
def read_procedure(text: str) -> Procedure:
    lines = re.split(r"\r\n?|\n", text.removeprefix("\N{BYTE ORDER MARK}"))
    data = msgspec.json.encode(_parsed(lines))
    try:
        procedure = _with_map_names(decode(data, Procedure, whole=_WHOLE))
        if fault := first_fault(procedure):
            raise Invalid(fault.sentence(_WHOLE), fault.pointer)
    except Invalid as error:
        line = _line_of(lines, error.pointer.split("/")[1:])
        raise _refusal(f"Line {line}: {error}" if line else str(error)) from None
    return procedure


def _refusal(why: str) -> Invalid:
    return Invalid(f"The procedure's file cannot be used. {why}", "/procedure/file")


def _parsed(lines: Sequence[str]) -> dict[str, Any]:
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise _refusal(f"Line {number} is longer than {MAX_LINE:,} characters; break it up.")
    try:
        return tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as error:
        raise _refusal(f"It is not TOML: {error}.") from None
    except RecursionError:
        raise _refusal("It is nested too deeply.") from None


def _with_map_names(procedure: Procedure) -> Procedure:
    rows = (replace(row, names=tuple(map(terrain_named, row.names))) for row in procedure.land.terrain)
    return replace(procedure, land=replace(procedure.land, terrain=tuple(rows)))


def _line_of(lines: Sequence[str], path: Sequence[str]) -> int | None:
    """The parser keeps no places, so this finds how many lines it takes to reach as far along the path."""
    depth = _depth(lines, path)
    return bisect_left(range(len(lines)), depth, key=lambda count: _depth(lines[:count], path)) or None


def _depth(lines: Sequence[str], path: Sequence[str]) -> int:
    """The lines may break off within a list or a text."""
    for closing in ("", "]", '"""', "]}"):
        with suppress(tomllib.TOMLDecodeError):
            return _reach(tomllib.loads("\n".join((*lines, closing))), path)
    return 0


def _reach(value: object, path: Sequence[str]) -> int:
    within = {str(index): each for index, each in enumerate(value)} if isinstance(value, list) else value
    if path and isinstance(within, dict) and path[0] in within:
        return 1 + _reach(within[path[0]], path[1:])
    return 0
