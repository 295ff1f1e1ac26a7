"""Steers schemathesis at a seeded campaign, so that it reaches the rules and not only 404s."""

import gc
import json
import os
import random
import re
from pathlib import Path

import httpx
import schemathesis

from api.client import Client

SEEDS = json.loads(os.environ["SEEDS"])

# It builds up a great many schemas and strategies, which the collector would walk again and again.
gc.set_threshold(200_000, 50, 100)

_rng = random.Random(1)
_gm = Client(httpx.Client(base_url=SEEDS["url"], trust_env=False), SEEDS["token"], SEEDS["base"])
_HEX_READS = ("/map", "/map/picture", "/map/overview", "/route")


def _is_id(value):
    return isinstance(value, str) and re.fullmatch(r"[0-9a-z]{1,32}", value)


def _rules_for(operation):
    heading = operation.definition.raw["tags"][0].removeprefix("Commands: ")
    if heading in SEEDS["journeys"]:
        return heading
    return "hexes" if operation.path.endswith(_HEX_READS) else _rng.choice(sorted(SEEDS["journeys"]))


@schemathesis.hook
def before_call(context, case, kwargs):
    """Only a well-formed id is swapped, and for another, so a case stays as valid or invalid as it was."""
    journey = SEEDS["journeys"][_rules_for(case.operation)]
    real = SEEDS["ids"] | journey
    if case.operation.definition.raw["operationId"] != "eraseCampaign":
        for name, value in case.path_parameters.items():
            if _is_id(value) and len(value) != 20 and name in real:
                case.path_parameters[name] = real[name]
    if isinstance(case.body, dict):
        for name, value in case.body.items():
            if name in real and _is_id(value):
                case.body[name] = real[name]
    # A generated name is nobody's, and the call would get no further.
    if case.headers.get("Cairnway-Acting-As") and _rng.random() < 0.9:
        del case.headers["Cairnway-Acting-As"]
    # A generated key would soon be met again on another request, which is rightly 422.
    if key := case.headers.get("Idempotency-Key"):
        case.headers["Idempotency-Key"] = f"{_rng.random()}{key}"


@schemathesis.hook
def after_call(context, case, response):
    """Notes how far each call got, and undoes each command so that the journey stays open to the next."""
    with Path(SEEDS["tally"]).open("a") as tally:
        print(case.operation.definition.raw["operationId"], response.status_code, file=tally)
    if "/commands/" in case.path and case.method == "POST" and response.status_code == 200:
        at = _gm.world if "/worlds/" in case.path else _gm.journey
        at(response.json()["state"]["id"]).request("POST", "undo", json={})


@schemathesis.serializer("application/x-ndjson")
def as_an_export(context, value):
    return getattr(value, "data", None) or str(value).encode(errors="replace")
