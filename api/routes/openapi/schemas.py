"""JSON schemas for the document, from the same structs that read and write the bodies."""

from collections.abc import Iterable, Iterator
from inspect import cleandoc

import msgspec
from msgspec import inspect

from api.routes.openapi.defaults import add_outputs, as_written, with_optional_defaults
from api.routes.openapi.references import REF, Json, reachable, redirected
from api.routes.openapi.shorthand import allow_shorthand, with_short_forms
from domain.catalogue import SERVED_TYPES
from domain.clashes import by_name
from domain.games import AnyPlan, AnySheet, AnyView, union
from domain.timeline.entries import Envelope
from domain.values import MAX_NAME, NAMES_A_CHARACTER

_NAMED_UNIONS = {
    "Event": union(SERVED_TYPES),
    "JourneyState": AnyView,
    "JourneyPlan": AnyPlan,
    "Sheet": AnySheet,
}
OWN_TYPES = (*_NAMED_UNIONS.values(), Envelope)


class Schemas:
    """The schemas of what clients send (`read`) and of what they are sent (`written`).

    Those that are `typed` take shorthand.
    """

    def __init__(self, read: Iterable[object], written: Iterable[object], typed: Iterable[object]) -> None:
        read, written = list(read), list(written)
        kinds = list(dict.fromkeys([*read, *written, *OWN_TYPES]))
        schemas, components = msgspec.json.schema_components(kinds, schema_hook=_anything, ref_template=REF)
        self._schemas = dict(zip(kinds, schemas, strict=True))
        self._unions = {name: self._schemas[kind] for name, kind in _NAMED_UNIONS.items()}
        sent, named = named_types(read), named_types(kinds)
        structs = {name: kind for name, kind in named.items() if issubclass(kind, msgspec.Struct)}
        components |= {name: as_written(components[name], structs[name]) for name in structs.keys() - sent}
        _flatten_envelope(components)
        self._tidied = {name: self._tidy(each) for name, each in components.items()}
        self._tidied |= {name: _one_of(each) for name, each in self._unions.items()}
        looser = with_short_forms(self._tidied, self._named_by(typed))
        self._outputs = add_outputs(
            self._tidied, structs, self._named_by(read), self._named_by(written), looser
        )
        allow_shorthand(self._tidied, looser)
        self.components = {name: with_optional_defaults(each) for name, each in self._tidied.items()}

    def of(self, kind: object) -> Json:
        if isinstance(kind, tuple):
            return {"oneOf": [self.of(each) for each in kind]}
        return self._tidy(self._schemas[kind])

    def of_reply(self, kind: object) -> Json:
        return redirected(self.of(kind), self._outputs)

    def take(self, kind: type) -> Json:
        """A query's schema, which the document spreads into parameters."""
        return self._tidied[kind.__name__]

    def _named_by(self, kinds: Iterable[object]) -> set[str]:
        return reachable([self.of(kind) for kind in kinds], self._tidied)

    def _tidy(self, schema: Json) -> Json:
        if isinstance(schema, list):
            return [self._tidy(each) for each in schema]
        if not isinstance(schema, dict):
            return schema
        for name, each in self._unions.items():
            if schema.get("discriminator") == each["discriminator"]:
                return {"$ref": REF.format(name=name)}
        tidied = {key: self._tidy(value) for key, value in schema.items()}
        if isinstance(tidied.get("description"), str):
            tidied["description"] = cleandoc(tidied["description"])
        if isinstance(tidied.get("pattern"), str):
            tidied["pattern"] = tidied["pattern"].replace(r"\Z", "$")  # The same, in ECMAScript's dialect.
        if isinstance(tidied.get("enum"), list) and all(isinstance(each, str) for each in tidied["enum"]):
            tidied["type"] = "string"
        if tidied.get(NAMES_A_CHARACTER):
            tidied["maxLength"] = MAX_NAME
        if tidied.get("type") == "object" and "properties" not in tidied:
            tidied.setdefault("additionalProperties", True)  # Or TypeScript's generator allows it no fields.
        return _one_of(tidied) if "discriminator" in tidied else tidied


def _anything(kind: type) -> Json:
    if kind is not object:
        raise NotImplementedError
    return {"description": "Any JSON value."}


def _one_of(schema: Json) -> Json:
    """Generators follow a discriminator only beside `oneOf`."""
    return {("oneOf" if key == "anyOf" else key): value for key, value in schema.items()}


def _flatten_envelope(components: dict[str, Json]) -> None:
    for kind in SERVED_TYPES:
        own = components[kind.__name__]
        components[kind.__name__] = {
            "title": own.pop("title"),
            "description": cleandoc(own.pop("description")) + ("" if kind.public else " For the GM alone."),
            "allOf": [{"$ref": REF.format(name="Envelope")}, own],
        }


def named_types(kinds: Iterable[object]) -> dict[str, type]:
    """Every struct and enum that these types can hold, by its schema's name."""
    found: list[type] = []
    pending: list[object] = [*inspect.multi_type_info(kinds)]
    seen: set[int] = set()
    while pending:
        info = pending.pop()
        if isinstance(info, inspect.StructType | inspect.EnumType):
            found.append(info.cls)
        if id(info) not in seen:
            seen.add(id(info))
            pending += _inside(info)
    named = [(kind.__name__, kind) for kind in found]
    by_name("schemas", [*_NAMED_UNIONS.items(), *named])
    return dict(named)


def _inside(info: object) -> Iterator[object]:
    if isinstance(info, inspect.Type | inspect.Field):
        for value in msgspec.structs.astuple(info):
            for each in value if isinstance(value, tuple) else (value,):
                if isinstance(each, inspect.Type | inspect.Field):
                    yield each
