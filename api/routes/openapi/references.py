"""Following and redirecting the references between schemas."""

from collections.abc import Iterator, Mapping
from typing import Any

Json = Any

REF = "#/components/schemas/{name}"


def references(node: Json) -> Iterator[str]:
    """The names of the schemas that it refers to itself."""
    if isinstance(node, dict) and "$ref" in node:
        yield node["$ref"].rpartition("/")[2]
    elif isinstance(node, dict | list):
        for each in node.values() if isinstance(node, dict) else node:
            yield from references(each)


def reachable(node: Json, components: Mapping[str, Json]) -> set[str]:
    """The names of those that it refers to at any remove."""
    found: set[str] = set()
    while new := set(references(node)) - found:
        found |= new
        node = [components[name] for name in new]
    return found


def redirected(node: Json, targets: Mapping[str, str]) -> Json:
    """A copy, with each whole reference in `targets` replaced, in a discriminator's mapping too."""
    if isinstance(node, dict):
        return {key: redirected(value, targets) for key, value in node.items()}
    if isinstance(node, list):
        return [redirected(each, targets) for each in node]
    return targets.get(node, node) if isinstance(node, str) else node
