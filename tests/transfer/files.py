"""Making, reading and forging exports."""

import hashlib
import json
import random

from api.client import Client
from tests.support.setups import SETUPS, enter

TABLES = """SELECT relname FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
            WHERE relnamespace = to_regnamespace(current_schema()) AND relkind = 'r'
                AND attname = 'campaign_id'"""


def export(gm):
    return gm.request("GET", "export").raise_for_status().content


def upload(service, content, **headers):
    headers["Content-Type"] = "application/x-ndjson"
    return service.admin.request("POST", "/v1/campaigns/import", headers, content=content)


def imported(service, content):
    return gm_of(service, upload(service, content))


def gm_of(service, reply):
    assert reply.status_code == 201, reply.text
    return Client(service.http, reply.json()["gm_token"], reply.headers["location"])


def lines_of(content):
    """All but the checksum."""
    return [json.loads(line) for line in content.splitlines()[:-1]]


def sealed(lines):
    content = b"".join(json.dumps(line).encode() + b"\n" for line in lines)
    return content + b'{"kind": "end", "sha256": "%b"}\n' % hashlib.sha256(content).hexdigest().encode()


def everything(gm):
    """All that the GM and the players can read of a campaign, but for its id."""
    found = [gm.get() | {"id": None}, gm.all("characters"), gm.all("maps")]
    found += [gm.get(f"maps/{each['id']}/file") for each in gm.all("maps")]
    for journey in (gm.journey(each["id"]) for each in gm.all("journeys")):
        found.append(journey.all("commits", limit=1000))
        for view in ({}, {"view": "player"}):
            state = journey.get(**view)
            found += [state, journey.all("events", limit=1000, **view)]
            found += [journey.get(at_leg=leg, **view) for leg in range(1, state["leg"] + 1)]
    return found


def rows_of(service, campaign):
    return {
        table: service.sql(
            f"SELECT each::text FROM {table} AS each WHERE campaign_id = %s ORDER BY 1", campaign
        )
        for (table,) in service.sql(TABLES)
    }


def play_at_random(gm, rules, seed, steps=40):
    """A journey with undos, redos and amendments in it. A move that the game refuses is passed over."""
    rng = random.Random(seed)
    journey, _ = enter(gm, *SETUPS[rules].random_setup(rng, seed))
    for _ in range(steps):
        path, body = rng.choices([_command, _undo, _redo, _amendment], [12, 2, 1, 1])[0](journey, rng)
        assert journey.request("POST", path, json=body).status_code in (200, 409)
    return journey


def _command(journey, rng):
    legal = [each for each in journey.get("offers")["offers"] if each["legal"]]
    names = sorted({each["command"] for each in legal} - {"end-journey"})
    name = rng.choice(names + ["end-leg", "rest", "end-day"] * 2)
    offers = [each for each in legal if each["command"] == name] or [
        {"command": "note", "body": {"text": name}}
    ]
    offer = rng.choice(offers)
    return f"commands/{offer['command']}", offer["body"]


def _undo(journey, rng):
    return "undo", rng.choice([{"reason": "A slip."}, {"to_leg": journey.get()["leg"]}])


def _redo(journey, rng):
    return "redo", {}


def _amendment(journey, rng):
    target = rng.choice([each for each in journey.all("commits") if each["amendable"]])["id"]
    aside = {"command": "note", "body": {"text": "An aside.", "secret": rng.random() < 0.5}}
    change = rng.choice([{"action": "remove"}, {"action": "insert_after", "call": aside}])
    return "amend", {"commit": target, "roll_fresh": True, **change}
