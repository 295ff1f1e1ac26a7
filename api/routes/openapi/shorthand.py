"""Requests take labels and short directions. `x-long-form` is the schema that a form should go by."""

from collections.abc import Iterable

from api.routes.openapi.references import REF, Json, redirected, references
from domain.land.labels import LABEL_PATTERN

_SHORT_FORMS = {
    "Hex": (
        "HexOrLabel",
        'A hex, or its label: "0304", "-03.04", or "B7" on a map with letters.',
        LABEL_PATTERN,
    ),
    "Direction": ("DirectionOrShort", 'A direction, or its initials: "se".', "^([NnSs][EeWw]?|[EeWw])$"),
}


def with_short_forms(components: dict[str, Json], names: Iterable[str]) -> set[str]:
    return {name for name in names if _SHORT_FORMS.keys() & references(components[name])}


def allow_shorthand(components: dict[str, Json], names: Iterable[str]) -> None:
    """`names` are of schemas that no reply has."""
    targets = {REF.format(name=long): REF.format(name=name) for long, (name, *_) in _SHORT_FORMS.items()}
    for name in names:
        components[name] = redirected(components[name], targets)
    for long, (name, description, pattern) in _SHORT_FORMS.items():
        long_form = {"$ref": REF.format(name=long)}
        either = [long_form, {"type": "string", "pattern": pattern}]
        components[name] = {"description": description, "anyOf": either, "x-long-form": long_form}
