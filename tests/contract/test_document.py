import json
import re

import pytest

from api.routes.openapi.document import build_document
from api.routes.pages import DOCUMENT
from domain.catalogue import EVENT_TYPES, SERVED_TYPES
from tests.document import contents_of, examples_in, misfits, operations_in, render
from tests.support.application import APP, OPERATIONS
from tests.support.recording import record_tours

COMMITTED = json.loads(DOCUMENT.read_bytes())


def test_the_document_is_current():
    current = render(build_document(APP, examples_in(COMMITTED))) == DOCUMENT.read_text(encoding="utf-8")

    assert current, "run `python -m tests.document`"


def test_the_document_is_served(service):
    assert service.http.get("/openapi.json").json() == COMMITTED


def test_the_docs_page_loads_only_what_the_service_has(service):
    sources = re.findall(r'(?:src|href)="([^"]+)"', service.http.get("/docs").text)

    assert [service.http.get(f"/{each}").status_code for each in sources if each != "data:,"] == [200] * 3


@pytest.mark.parametrize("name", operations_in(COMMITTED))
def test_an_operation_is_explained_and_has_an_example_that_fits(name):
    operation = operations_in(COMMITTED)[name]

    assert operation["summary"]
    assert operation["description"].partition("\n\nTokens:")[0]
    assert all("example" in each for each in contents_of(operation) if "$ref" in each.get("schema", {}))
    assert [error.message for error in misfits(COMMITTED, operation)] == []


def test_every_event_is_a_named_schema_in_a_discriminated_union():
    mapping = COMMITTED["components"]["schemas"]["Event"]["discriminator"]["mapping"]

    assert mapping == {
        kind.__struct_config__.tag: f"#/components/schemas/{kind.__name__}" for kind in SERVED_TYPES
    }


def test_a_body_may_leave_out_a_default_that_a_reply_always_has():
    schemas = COMMITTED["components"]["schemas"]
    sent, received = schemas["HexSheet"], schemas["HexSheetOutput"]

    assert sent["required"] == ["rules"]
    assert [name for name, each in sent["properties"].items() if "x-default" not in each] == ["rules"]
    assert received["required"] == list(sent["properties"])


def test_the_tours_call_every_operation_and_cause_every_type_of_event(service):
    gm, calls = record_tours(service)

    assert calls.keys() == {operation.id for operation in OPERATIONS}
    assert {event["type"] for event in gm.all("events")} == {
        each.__struct_config__.tag for each in EVENT_TYPES
    }
