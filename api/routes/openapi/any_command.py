"""`POST .../commands/{command}`, for a client that learns a command's name only as it runs.

The service has a route for each command. This is those same routes, described once more as one, since a typed
client can post an offer only to a path that the document has.
"""

from collections import defaultdict

from api.routes.openapi.references import Json

_COMMAND = {
    "name": "command",
    "in": "path",
    "required": True,
    "description": "An offer's `command`.",
    "schema": {"type": "string", "pattern": "^[a-z][-a-z0-9]*$"},
}
_ABOUT = (
    "Post an offer's `body` here, with any answers to its `asks`. It is the same request as the command's own"
    " operation, which says what the body holds and who may send it."
)


def any_command_paths(paths: dict[str, Json]) -> dict[str, Json]:
    """One for a journey, and one for a world."""
    groups: defaultdict[str, dict[str, Json]] = defaultdict(dict)
    for path, item in paths.items():
        owner, _, name = path.partition("/commands/")
        if name:
            groups[owner][name] = item["post"]
    return {f"{owner}/commands/{{command}}": {"post": _any_of(owner, each)} for owner, each in groups.items()}


def _any_of(owner: str, commands: dict[str, Json]) -> Json:
    """They differ only in their bodies and their roles, so the first that most may send stands for all."""
    noun = owner.rpartition("{")[2].removesuffix("_id}")
    name, first = max(commands.items(), key=lambda each: len(each[1]["x-roles"]))
    body = first["requestBody"]["content"]["application/json"]
    content = {"application/json": body | {"schema": {"type": "object", "additionalProperties": True}}}
    return first | {
        "operationId": f"send{noun.capitalize()}Command",
        "summary": f"Send any command to a {noun}",
        "description": f"{_ABOUT}\n\nTokens: {', '.join(first['x-roles'])}.",
        "parameters": [_COMMAND | {"example": name}, *first["parameters"]],
        "requestBody": first["requestBody"] | {"content": content},
    }
