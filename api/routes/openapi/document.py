"""The OpenAPI 3.1 document."""

import re
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from pathlib import Path

from api.routes.http.operations import Operation
from api.routes.http.problems import KINDS, PROBLEM_JSON, Problem, problem
from api.routes.http.replies import JSON
from api.routes.openapi.schemas import REF, Json, Schemas
from api.routes.table import HEADINGS, OPERATIONS
from domain.values import Value

_TEXT = {"type": "string"}
_BYTES = {"type": "string", "format": "binary"}
_ID = {"type": "string", "pattern": "^[0-9a-z]+$", "maxLength": 32}

_PARAMETERS = {
    "Idempotency-Key": ("header", _TEXT, "Any string. A repeat gets the first answer, and rolls nothing."),
    "If-Match": ("header", _TEXT, "Act only if it still has this ETag."),
    "If-None-Match": ("header", _TEXT, "Answer 304 if it still has this ETag."),
    "Last-Event-ID": ("header", {"type": "string", "pattern": "^[0-9]{0,16}$"}, "Resume after this event."),
    "view": ("query", {"type": "string", "enum": ["player"]}, "Lets the GM see just what players do."),
}


class Example(Value, omit_defaults=True):
    """One real call of an operation."""

    query: dict[str, Json] = {}
    request: Json = None
    reply: Json = None


def build_document(examples: Mapping[str, Example]) -> Json:
    queries = {operation.query for operation in OPERATIONS if operation.query}
    read = [kind for each in OPERATIONS for kind in (each.query, each.body, *each.upload.values()) if kind]
    schemas = Schemas(read, [Problem, *(each.reply for each in OPERATIONS if each.reply)])
    paths: dict[str, Json] = {}
    for each in OPERATIONS:
        described = _operation(each, schemas, examples.get(each.id, Example()))
        paths.setdefault(each.path, {})[each.method.lower()] = described
    # A query is spread into parameters, and needs no schema of its own unless a body holds one too.
    spread = {query.__name__ for query in queries} - set(_references([paths, schemas.components]))
    introduction = (Path(__file__).parent / "introduction.md").read_text(encoding="utf-8")
    return {
        "openapi": "3.1.0",
        "info": {"title": "Cairnway", "version": version("cairnway"), "description": introduction},
        "tags": [{"name": heading.tag, "description": heading.description} for heading in HEADINGS],
        "paths": paths,
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "responses": {KINDS[status][0]: _problem_response(status) for status in _used_statuses()},
            "schemas": {
                name: each for name, each in sorted(schemas.components.items()) if name not in spread
            },
        },
    }


def _references(node: Json) -> Iterator[str]:
    if isinstance(node, dict) and "$ref" in node:
        yield node["$ref"].rpartition("/")[2]
    elif isinstance(node, dict | list):
        for each in node.values() if isinstance(node, dict) else node:
            yield from _references(each)


def _operation(operation: Operation, schemas: Schemas, example: Example) -> Json:
    summary, _, description = operation.doc.partition("\n\n")
    callers = sorted(operation.callers)
    described = {
        "operationId": operation.id,
        "tags": [operation.tag],
        "summary": summary.removesuffix("."),
        "description": description + (f"\n\nTokens: {', '.join(callers)}." if callers else ""),
        "security": [{"token": []}] if callers else [],
        "x-roles": callers,
        "parameters": list(_parameters(operation, schemas, example)),
        "responses": {
            str(operation.status): _success(operation, schemas, example),
            **(
                {"304": {"description": "Not modified"}} if _conditional(operation) == "If-None-Match" else {}
            ),
            **{
                str(status): {"$ref": f"#/components/responses/{KINDS[status][0]}"}
                for status in _errors(operation)
            },
        },
    }
    bodies = {JSON: operation.body} if operation.body else operation.upload
    if bodies:
        content = {media: {"schema": schemas.of(kind) if kind else _BYTES} for media, kind in bodies.items()}
        if example.request is not None:
            next(iter(content.values()))["example"] = example.request
        described["requestBody"] = {"required": True, "content": content}
    return described


def _parameters(operation: Operation, schemas: Schemas, example: Example) -> Iterator[Json]:
    for name in re.findall(r"{(\w+)}", operation.path):
        yield {"name": name, "in": "path", "required": True, "schema": _ID}
    query = schemas.take(operation.query) if operation.query else {"properties": {}}
    for name, schema in query["properties"].items():
        parameter = {"name": name, "in": "query", "required": name in query["required"]}
        parameter |= {"description": schema["description"]} if "description" in schema else {}
        parameter |= {"example": example.query[name]} if name in example.query else {}
        yield parameter | {"schema": _without_null(schema)}
    shared = {
        "view": operation.has_views,
        "Idempotency-Key": operation.idempotent,
        "Last-Event-ID": operation.streams,
    }
    for name in filter(None, [*filter(shared.get, shared), _conditional(operation)]):
        place, schema, description = _PARAMETERS[name]
        yield {"name": name, "in": place, "description": description, "schema": schema}


def _conditional(operation: Operation) -> str | None:
    return ("If-None-Match" if operation.method == "GET" else "If-Match") if operation.versioned else None


def _without_null(schema: Json) -> Json:
    """A query parameter is left out, never null."""
    if "anyOf" in schema:
        return next(each for each in schema["anyOf"] if each != {"type": "null"})
    return {key: value for key, value in schema.items() if key != "description"}


def _success(operation: Operation, schemas: Schemas, example: Example) -> Json:
    if operation.status == 204:
        return {"description": "Done"}
    unparsed = _BYTES if operation.media_type.startswith("application/") else _TEXT
    content = {"schema": schemas.of(operation.reply) if operation.reply else unparsed}
    content |= {} if example.reply is None else {"example": example.reply}
    response: Json = {"description": "Created" if operation.status == 201 else "OK"}
    if operation.versioned:
        response["headers"] = {"ETag": {"description": "The version, in the caller's view.", "schema": _TEXT}}
    return response | {"content": {operation.media_type: content}}


def _errors(operation: Operation) -> list[int]:
    sends = bool(operation.body or operation.upload)
    implied = {
        400: sends,
        401: operation.callers,
        403: operation.callers,
        404: "{" in operation.path,
        409: operation.appends,
        412: _conditional(operation) == "If-Match",
        413: sends,
        415: operation.body,
        422: operation.callers or sends or operation.query,
        429: operation.callers,
        503: operation.callers,
    }
    return sorted({*operation.errors, *(status for status, applies in implied.items() if applies)})


def _used_statuses() -> list[int]:
    return sorted({status for operation in OPERATIONS for status in _errors(operation)})


def _problem_response(status: int) -> Json:
    kind = problem(status, "")
    content = {PROBLEM_JSON: {"schema": {"$ref": REF.format(name=Problem.__name__)}}}
    response: Json = {"description": f"{kind.title} (`{kind.type}`)", "content": content}
    if status in (429, 503):
        response["headers"] = {
            "Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}
        }
    return response
