"""The OpenAPI 3.1 document."""

import re
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from inspect import getdoc
from pathlib import Path

from litestar import Litestar

from api.images.rendering import PNG
from api.routes.http.authentication import ACTING_AS
from api.routes.http.handlers import parameter_type
from api.routes.http.problems import KINDS, PROBLEM_JSON, Problem, problem
from api.routes.http.requests import takes_view
from api.routes.openapi.any_command import any_command_paths
from api.routes.openapi.operations import Operation, operations_of, tags_of, types_read, types_written
from api.routes.openapi.references import REF, Json, references
from api.routes.openapi.schemas import Schemas
from domain.games import AnyPlan
from domain.land.picture import SVG
from domain.values import Value

_TEXT = {"type": "string"}
_BYTES = {"type": "string", "format": "binary"}
_ID = {"type": "string", "pattern": "^[0-9a-z]+$", "maxLength": 32}
_LABEL = {
    "description": "A hex's label.",
    "example": "0304",
    "schema": {"type": "string", "pattern": "^[-. 0-9A-Za-z]*[0-9]$"},
}

_VIEW = {
    "name": "view",
    "in": "query",
    "description": "Lets the GM see just what players do.",
    "schema": {"type": "string", "enum": ["player"]},
}
_ACTING_AS = {
    "name": ACTING_AS,
    "in": "header",
    "description": "With a GM's token, take one member's rights and view: `TOKEN_ID`, or `chat:CHAT_ID`.",
    "schema": _TEXT,
}


class Example(Value, omit_defaults=True):
    """One real call of an operation."""

    query: dict[str, Json] = {}
    request: Json = None
    reply: Json = None


def build_document(app: Litestar, examples: Mapping[str, Example]) -> Json:
    operations = operations_of(app)
    queries = {each.query for each in operations if each.query}
    typed = [AnyPlan, *filter(None, (parameter_type(each.handler, "data") for each in operations))]
    schemas = Schemas(types_read(operations), types_written(operations), typed)
    statuses = sorted({status for each in operations for status in each.errors})
    paths: dict[str, Json] = {}
    for each in operations:
        described = _operation(each, schemas, examples.get(each.id, Example()))
        paths.setdefault(each.path, {})[each.method.lower()] = described
    # A query is spread into parameters, and needs no schema of its own unless a body holds one too.
    spread = {query.__name__ for query in queries} - set(references([paths, schemas.components]))
    introduction = (Path(__file__).parent / "introduction.md").read_text(encoding="utf-8")
    return {
        "openapi": "3.1.0",
        "info": {"title": "Cairnway", "version": version("cairnway"), "description": introduction},
        "tags": [{"name": tag, "description": about} for tag, about in tags_of(app).items()],
        "paths": paths | any_command_paths(paths),
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "parameters": {"actingAs": _ACTING_AS},
            "responses": {KINDS[status][0]: _problem_response(status) for status in statuses},
            "schemas": {
                name: each for name, each in sorted(schemas.components.items()) if name not in spread
            },
        },
    }


def _operation(operation: Operation, schemas: Schemas, example: Example) -> Json:
    summary, _, description = (getdoc(operation.handler.fn) or "").partition("\n\n")
    callers = operation.roles
    described = {
        "operationId": operation.id,
        "tags": [operation.tag],
        "summary": summary.removesuffix("."),
        "description": description + (f"\n\nTokens: {', '.join(callers)}." if callers else ""),
        "security": [{"token": []}] if callers else [],
        "x-roles": callers,
        "parameters": list(_parameters(operation, schemas, example)),
        "responses": {
            str(operation.handler.status_code): _success(operation, schemas, example),
            **({"304": {"description": "Not modified"}} if "If-None-Match" in operation.headers else {}),
            **{
                str(status): {"$ref": f"#/components/responses/{KINDS[status][0]}"}
                for status in operation.errors
            },
        },
    }
    if bodies := operation.bodies:
        content = {media: {"schema": schemas.of(kind) if kind else _BYTES} for media, kind in bodies.items()}
        if example.request is not None:
            next(iter(content.values()))["example"] = example.request
        described["requestBody"] = {"required": True, "content": content}
    return described


def _parameters(operation: Operation, schemas: Schemas, example: Example) -> Iterator[Json]:
    for name in re.findall(r"{(\w+)}", operation.path):
        yield {"name": name, "in": "path", "required": True} | (
            {"schema": _ID} if name.endswith("_id") else _LABEL
        )
    query = schemas.take(operation.query) if operation.query else {"properties": {}}
    for name, schema in query["properties"].items():
        parameter = {"name": name, "in": "query", "required": name in query["required"]}
        parameter |= {"description": schema["description"]} if "description" in schema else {}
        parameter |= {"example": example.query[name]} if name in example.query else {}
        yield parameter | {"schema": _without_null(schema)}
    if takes_view(operation.handler):
        yield _VIEW
    for name, header in sorted(operation.headers.items()):
        schema = _TEXT | (header.schema_extra or {})
        yield {"name": name, "in": "header", "description": header.description, "schema": schema}
    if "gm" in operation.roles:
        yield {"$ref": "#/components/parameters/actingAs"}


def _without_null(schema: Json) -> Json:
    """A query parameter is left out, never null."""
    if "anyOf" in schema:
        return next(each for each in schema["anyOf"] if each != {"type": "null"})
    return {key: value for key, value in schema.items() if key != "description"}


def _success(operation: Operation, schemas: Schemas, example: Example) -> Json:
    if operation.handler.status_code == 204:
        return {"description": "Done"}
    unparsed = _TEXT if operation.media_type.startswith(("text/", "image/svg")) else _BYTES
    content = {"schema": schemas.of_reply(operation.reply) if operation.reply else unparsed}
    content |= {} if example.reply is None else {"example": example.reply}
    response: Json = {"description": "Created" if operation.handler.status_code == 201 else "OK"}
    if operation.headers.keys() & {"If-Match", "If-None-Match"}:
        response["headers"] = {"ETag": {"description": "The version, in the caller's view.", "schema": _TEXT}}
    others = {PNG: {"schema": _BYTES}} if operation.media_type == SVG else {}
    return response | {"content": {operation.media_type: content} | others}


def _problem_response(status: int) -> Json:
    kind = problem(status, "")
    content = {PROBLEM_JSON: {"schema": {"$ref": REF.format(name=Problem.__name__)}}}
    response: Json = {"description": f"{kind.title} (`{kind.type}`)", "content": content}
    if status in (429, 503):
        response["headers"] = {
            "Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}
        }
    return response
