"""How large a body each operation takes, worked out from the body's type."""

from functools import cache
from math import inf

from litestar.handlers import HTTPRouteHandler
from msgspec import inspect

from api.routes.http.handlers import parameter_type

MAX_BODY = 2**20
_SMALLER = (4 * 2**10, 64 * 2**10)

# At its longest a character is an escaped surrogate pair, such as \ud83c\udfb2.
_CHARACTER = 12
# Around each value: its quotes or brackets, a comma, a line break and deep indentation. Any number fits too.
_SPACING = 64


@cache
def body_limit(handler: HTTPRouteHandler) -> int:
    """The smallest limit that refuses no valid body, or else the one that the handler declares."""
    kind = parameter_type(handler, "data")
    needed = longest_json(inspect.type_info(kind)) if kind else inf
    declared = handler.resolve_request_max_body_size() or MAX_BODY
    return next((limit for limit in _SMALLER if needed <= limit), declared)


def longest_json(kind: inspect.Type, within: tuple[type, ...] = ()) -> float:
    """In bytes. It is infinite for a type that has no bound, holds itself, or is not known here."""
    match kind:
        case inspect.Metadata():
            return longest_json(kind.type, within)
        case inspect.UnionType():
            return max(longest_json(each, within) for each in kind.types)
        case inspect.NoneType() | inspect.BoolType() | inspect.IntType() | inspect.FloatType():
            return _SPACING
        case inspect.StrType(max_length=int(most)):
            return _SPACING + most * _CHARACTER
        case inspect.LiteralType() | inspect.EnumType():
            values = kind.values if isinstance(kind, inspect.LiteralType) else [m.value for m in kind.cls]
            return max(map(_longest_word, values))
        case inspect.CollectionType(max_length=int(most)):
            return _SPACING + most * longest_json(kind.item_type, within)
        case inspect.DictType(max_length=int(most)):
            return _SPACING + most * (longest_json(kind.key_type) + longest_json(kind.value_type, within))
        case inspect.StructType(forbid_unknown_fields=True) if kind.cls not in within:
            return _longest_struct(kind, (*within, kind.cls))
    return inf


def _longest_struct(kind: inspect.StructType, within: tuple[type, ...]) -> float:
    tag = _longest_word(kind.tag_field) + _longest_word(kind.tag) if kind.tag_field else 0
    fields = (_longest_word(each.encode_name) + longest_json(each.type, within) for each in kind.fields)
    return _SPACING + tag + sum(fields)


def _longest_word(word: object) -> int:
    return _SPACING + len(str(word)) * _CHARACTER
