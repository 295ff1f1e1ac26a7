"""Fields with defaults, which a request may leave out and a reply has filled in.

One schema cannot say both. So a struct that goes both ways has a second one for replies, named `...Output`.
"""

import json
from collections.abc import Mapping

from msgspec import UNSET, Struct
from msgspec.structs import fields

from api.routes.openapi.references import REF, Json, reachable, redirected

OUTPUT = "{name}Output"


def as_written(schema: Json, struct: type[Struct]) -> Json:
    """A reply has its defaults filled in, and a later release may add fields to it."""
    written = {key: value for key, value in schema.items() if key != "additionalProperties"}
    if "properties" in schema and not struct.__struct_config__.omit_defaults:
        unset = {field.encode_name for field in fields(struct) if field.default is UNSET}
        written["required"] = [name for name in schema["properties"] if name not in unset]
        written["properties"] = {name: _without_default(each) for name, each in schema["properties"].items()}
    return written


def add_outputs(
    components: dict[str, Json],
    structs: Mapping[str, type[Struct]],
    sent: set[str],
    received: set[str],
    looser: set[str],
) -> dict[str, str]:
    """Points replies at schemas of their own, where those differ. Gives the references that it redirected.

    Those that are `looser` in a request differ whatever their defaults.
    """
    both = sent & received
    written = {
        name: as_written(components[name], structs[name]) if name in structs else components[name]
        for name in both
    }
    fuller = {
        name for name in both if name in looser or _required(written[name]) != _required(components[name])
    }
    split = fuller | {name for name in both if reachable(components[name], components) & fuller}
    outputs = {name: OUTPUT.format(name=name) for name in split}
    targets = {REF.format(name=name): REF.format(name=output) for name, output in outputs.items()}
    for name in received - sent:
        components[name] = redirected(components[name], targets)
    for name, output in outputs.items():
        assert output not in components, f"{output} is the name of {name} in replies"
        components[output] = redirected(written[name], targets) | {"title": output}
    return targets


def with_optional_defaults(schema: Json) -> Json:
    """`openapi-typescript` makes a field with a `default` required. So it is `x-default`, and in words."""
    if "allOf" in schema:
        return schema | {"allOf": [with_optional_defaults(each) for each in schema["allOf"]]}
    if "properties" in schema:
        return schema | {"properties": {name: _optional(each) for name, each in schema["properties"].items()}}
    return schema


def _optional(field: Json) -> Json:
    if "default" not in field:
        return field
    default = field["default"]
    noted = _without_default(field) | {"x-default": default}
    if default not in (None, "", [], (), {}):
        words = f"Default: `{json.dumps(default, ensure_ascii=False)}`."
        noted["description"] = f"{field.get('description', '')} {words}".lstrip()
    return noted


def _without_default(field: Json) -> Json:
    return {key: value for key, value in field.items() if key != "default"}


def _required(schema: Json) -> set[str]:
    return set(schema.get("required", ()))
