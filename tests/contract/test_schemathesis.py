"""schemathesis, with all its checks. `EXAMPLES=100 pytest tests/contract` searches longer."""

import json
import os
import subprocess
import sys
from pathlib import Path

from api.client import Client
from api.demo import play_demo
from tests.support.application import OPERATIONS
from tests.tours.tables import TRAVELLERS

ROOT = Path(__file__).parents[2]
ADMINS_OWN = [each.id for each in OPERATIONS if each.roles == ["admin"]]
# "coverage" goes through every field's bounds, which takes longer than the other three together.
QUICK_PHASES = "--phases=examples,fuzzing,stateful"


def seeds(service, tally):
    demo = play_demo(service.url, service.admin.token)
    gm = Client(service.http, demo.gm_token, f"/v1/campaigns/{demo.campaign}")
    gm.journey(demo.journeys["legs"]).send("pick-from-road-table", row=7)
    journeys = {rules: _ids_in(gm.journey(journey).get()) for rules, journey in demo.journeys.items()}
    ids = {"campaign_id": gm.id, "map_id": gm.all("maps")[0]["id"], "character_id": gm.add_character("Spare")}
    ids |= {"world_id": demo.world, "plan_id": gm.all("plans")[0]["id"], "map": ids["map_id"]}
    ids["table_id"] = gm.post("tables", TRAVELLERS)["items"][0]["id"]
    return {
        "url": service.url,
        "token": gm.token,
        "base": gm.base,
        "ids": ids,
        "journeys": journeys,
        "tally": str(tally),
    }


def _ids_in(state):
    things = {"character": "characters", "telegraph": "telegraphs", "stage": "stages_ahead"}
    return {"journey_id": state["id"]} | {
        name: state[key][0]["id"] for name, key in things.items() if state.get(key)
    }


def fuzz(service, tmp_path, *, as_admin, thorough):
    """The statuses that each operation answered with."""
    seeded = seeds(service, tmp_path / "tally")
    token, choice = (service.admin.token, "include") if as_admin else (seeded["token"], "exclude")
    config = Path(__file__).with_name("schemathesis.toml")
    run = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "--config-file", config),
            *("run", f"{service.url}/openapi.json", "--header", f"Authorization: Bearer {token}"),
            *(f"--{choice}-operation-id={name}" for name in ADMINS_OWN),
            f"--max-examples={os.environ.get('EXAMPLES', 3 if thorough else 2)}",
            *([] if thorough else [QUICK_PHASES]),
        ],
        env=os.environ | {"SEEDS": json.dumps(seeded), "PYTHONPATH": str(ROOT), "NO_PROXY": "*"},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    return {tuple(line.split()) for line in (tmp_path / "tally").read_text().splitlines()}


def test_schemathesis_finds_nothing_as_the_gm_and_reaches_every_rule(service, tmp_path, thorough):
    answered = fuzz(service, tmp_path, as_admin=False, thorough=thorough)

    commands = {each.id for each in OPERATIONS if "/commands/" in each.path}
    assert commands <= {name for name, status in answered if status in ("200", "409")}
    assert len(commands & {name for name, status in answered if status == "200"}) > len(commands) / 2


def test_schemathesis_finds_nothing_as_the_admin(service, tmp_path, thorough):
    assert ("createCampaign", "201") in fuzz(service, tmp_path, as_admin=True, thorough=thorough)
