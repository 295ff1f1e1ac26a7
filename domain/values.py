"""The small types that commands, events and states are made of."""

from typing import Annotated, dataclass_transform

from msgspec import Meta, Struct, field

MAX_ID = 32
MAX_TEXT = 4_000
MAX_NAME = 200
MAX_NOTES = 20_000

# PostgreSQL cannot hold NUL in text. A name is also one line, with something on it.
_NO_NUL = r"[^\x00]*"
_ONE_LINE = r" *[^\x00-\x20][^\x00-\x1f]*"

# The key, in a type's `Meta(extra=...)`, of what a refusal says that the type takes.
IN_WORDS = "in words"
# As a type's `Meta(extra=...)`: its range is the rules' own, so it holds even in a file that is imported.
EVEN_IN_STORAGE = {"even in storage": True}
# In a type's JSON schema: a request may have a character's name in place of this id.
NAMES_A_CHARACTER = "x-character"


def _text(pattern: str, shortest: int, longest: int) -> Meta:
    size = f"{shortest} to {longest:,}" if shortest else f"text of at most {longest:,}"
    extra = {IN_WORDS: f"{'one line of ' if pattern == _ONE_LINE else ''}{size} characters"}
    # Not `$`, which in Python lets a last newline through.
    return Meta(pattern=rf"^{pattern}\Z", min_length=shortest, max_length=longest, extra=extra)


# Matching every stored id against a pattern would be half of a replay. Requests are searched for NUL whole.
Id = Annotated[
    str,
    Meta(
        min_length=1,
        max_length=MAX_ID,
        extra={IN_WORDS: "an id"},
        extra_json_schema={"pattern": f"^{_NO_NUL}$"},
    ),
]
CharacterId = Annotated[
    Id,
    Meta(
        extra={IN_WORDS: "a character's id or name"},
        extra_json_schema={NAMES_A_CHARACTER: True},
    ),
]
# For code that finds ids by their fields' types.
ID_TYPES = (Id, CharacterId)
Name = Annotated[str, _text(_ONE_LINE, 1, MAX_NAME)]
ShortName = Annotated[str, _text(_ONE_LINE, 1, MAX_NAME // 2)]
NameOrNothing = Annotated[str, _text(_NO_NUL, 0, MAX_NAME)]
Text = Annotated[str, _text(_NO_NUL, 0, MAX_TEXT)]
Notes = Annotated[str, _text(_NO_NUL, 0, MAX_NOTES)]
Line = Annotated[str, _text(_NO_NUL, 1, MAX_TEXT)]
Count = Annotated[int, Meta(ge=0, le=9_999)]


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """Immutable, and strict about its fields. Values form no cycles, so the collector skips them."""
