"""`python -m tests.document` writes `openapi/openapi.json` afresh, with examples from real calls.

An example that still fits its schema is kept, so that the document changes only where the API has.
`--fresh` takes them all anew.
"""

import json
import re
import sys

from jsonschema_rs import Draft202012Validator

from api.routes.openapi.document import Example, build_document
from api.routes.pages import DOCUMENT
from tests.support.application import APP, OPERATIONS
from tests.support.recording import record_tours
from tests.support.services import Service, throwaway_postgres

_LONGEST_LIST = 4
_LONGEST_TEXT = 1_200


def operations_in(document):
    return {each["operationId"]: each for path in document["paths"].values() for each in path.values()}


def contents_of(operation):
    """The request's and the successful reply's first media type objects, where there are any."""
    reply = next(iter(operation["responses"].values()))
    return [
        next(iter(part.get("content", {}).values()), {}) for part in (operation.get("requestBody", {}), reply)
    ]


def examples_in(document):
    return {
        name: Example(
            {each["name"]: each["example"] for each in operation["parameters"] if "example" in each},
            *(content.get("example") for content in contents_of(operation)),
        )
        for name, operation in operations_in(document).items()
    }


def misfits(document, operation):
    for content in (*operation["parameters"], *contents_of(operation)):
        if "example" in content:
            schema = content["schema"] | {"components": document["components"]}
            yield from Draft202012Validator(schema, validate_formats=False).iter_errors(content["example"])


def render(document):
    """Indented, but with each example on one line: they are most of the file, and nobody edits them."""
    examples = []

    def set_aside(node):
        if isinstance(node, list):
            return [set_aside(each) for each in node]
        if not isinstance(node, dict):
            return node
        if "example" in node and "schema" in node:
            examples.append(json.dumps(node["example"], ensure_ascii=False))
            return node | {"example": f"<example {len(examples) - 1}>"}
        return {key: set_aside(value) for key, value in node.items()}

    text = json.dumps(set_aside(document), indent=1, ensure_ascii=False)
    return re.sub(r'"<example (\d+)>"', lambda match: examples[int(match[1])], text) + "\n"


def _example(response):
    request = response.request
    sent_json = request.headers.get("content-type") == "application/json"
    query = {
        name: json.loads(value) if re.fullmatch(r"-?(0|[1-9]\d{0,8})|true|false", value) else value
        for name, value in request.url.params.items()
    }
    return Example(query, json.loads(request.content) if sent_json else None, _reply(response))


def _reply(response):
    media_type = response.headers.get("content-type", "")
    if media_type == "application/json":
        # The tokens died with their database, but should not look like leaked ones.
        text = re.sub(r"(cw_[0-9a-f]{20}_)[0-9a-f]{40}", r"\1" + "0" * 40, response.text)
        reply = json.loads(re.sub(r"whsec_[\w+/]{43}", "whsec_" + "A" * 43, text))
        shortened = ("items", "offers", "hexes")
        return {key: value[:_LONGEST_LIST] if key in shortened else value for key, value in reply.items()}
    if media_type.startswith(("text/", "image/svg", "application/x-ndjson")):
        text = (
            response.text
            if response.is_stream_consumed and hasattr(response, "_content")
            else response.extensions.get("excerpt")
        )
        return text and text[:_LONGEST_TEXT]
    return None


def main():
    with throwaway_postgres() as url, Service(url) as service:
        examples = {name: _example(response) for name, (response, _) in record_tours(service)[1].items()}
    if DOCUMENT.exists() and "--fresh" not in sys.argv:
        old = examples_in(json.loads(DOCUMENT.read_bytes()))
        document = build_document(APP, old)
        for name, operation in operations_in(document).items():
            if old.get(name, Example()) != Example() and not any(misfits(document, operation)):
                examples[name] = old[name]
    DOCUMENT.write_text(render(build_document(APP, examples)), encoding="utf-8")
    if missing := [operation.id for operation in OPERATIONS if operation.id not in examples]:
        print(f"No tour calls {', '.join(missing)}.")


if __name__ == "__main__":
    main()
