"""A game is one folder: `ferry/` is put beside the others, and nothing else is changed."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from api.client import Client
from tests.support.depth import first
from tests.support.scenes import PLAN, assert_problem
from tests.support.services import Service, cairnway, new_database
from tests.tours.basics import ISLE

HERE = Path(__file__).parent
LAUNCH = [sys.executable, "-m", "tests.games.launch"]


@pytest.fixture(scope="module")
def service(postgres):
    with Service(new_database(postgres), command=LAUNCH, games=HERE) as running:
        yield running
        assert "Traceback" not in running.log()


@pytest.fixture
def crossing(gm):
    gm.add_character("Wren", {"rules": "ferry", "oars": 1})
    river = gm.post("maps", ISLE, format="json")["id"]
    return gm.set_out({"rules": "ferry", "name": "Over the water", "map": river})


def test_its_commands_are_played_undone_and_amended(crossing):
    note = crossing.send("note", text="Cold.")["events"][0]["commit"]
    first = crossing.send("row")["state"]["lengths"]
    assert crossing.send("row")["state"]["lengths"] > first > 0

    assert crossing.post("undo")["state"]["lengths"] == first
    assert crossing.post("amend", {"action": "remove", "commit": note})["state"]["lengths"] == first


def test_its_offers_have_its_own_odds(crossing):
    [offer] = [each for each in crossing.get("offers")["offers"] if each["command"] == "row"]

    assert offer["prospect"]["expected_lengths"] == 3.5


def test_it_brings_a_route_of_its_own(gm, crossing):
    rowed = crossing.send("row")["state"]["lengths"]

    assert crossing.get("remaining", width=20) == {"lengths": 20 - rowed}
    assert_problem(crossing.request("GET", "remaining?width=-1"), 422, "width needs a whole number from 0")
    assert_problem(gm.set_out(PLAN).request("GET", "remaining?width=1"), 409, "under the ferry rules")


def test_it_shares_a_route_and_gets_the_assets_that_the_callers_state_names(gm, crossing):
    assert len(crossing.get("map")["hexes"]) == len(ISLE["hexes"])
    assert crossing.get("map", view="player")["hexes"] == []
    assert_problem(gm.set_out(PLAN).request("GET", "map"), 409, "under the hexes, crawl or ferry rules")


def test_its_recap_is_in_its_own_words(crossing):
    rowed = crossing.send("row")["state"]["lengths"]

    assert f"## Tide 2\n\n- They row {rowed} lengths." in crossing.get("recap", full=True)
    assert f"## Tide 2\n\nThey row {rowed} lengths.\n" in crossing.get("recap")


def test_it_is_exported_imported_and_verified(service, gm, crossing):
    crossing.send("row")

    made = service.admin.request("POST", "/v1/campaigns/import", content=gm.request("GET", "export").content)

    copy = Client(service.http, made.json()["gm_token"], made.headers["location"]).journey(crossing.id)
    assert (copy.get(), copy.get("map")) == (crossing.get(), crossing.get("map"))
    assert cairnway(service.database_url, "verify", command=LAUNCH, games=HERE).returncode == 0


def test_it_is_in_the_document():
    script = """if True:
        import json, tests.games.launch
        from tests.document import APP, build_document
        print(json.dumps(build_document(APP, {})))
    """
    variables = os.environ | {"CAIRNWAY_GAMES": str(HERE)}
    document = json.loads(subprocess.check_output([sys.executable, "-c", script], env=variables))

    journey = "/v1/campaigns/{campaign_id}/journeys/{journey_id}"
    assert document["paths"][f"{journey}/commands/row"]["post"]["tags"] == ["Commands: ferry"]
    assert document["paths"][f"{journey}/remaining"]["get"]["summary"] == "Ask how far it is"
    assert "rowed" in document["components"]["schemas"]["Event"]["discriminator"]["mapping"]


MISTAKES = [
    ('Rule("row"', 'Rule("end-leg"', "Two commands are called end-leg", 1),
    ('tag="rowed"', 'tag="leg_opened"', "Two events are called leg_opened", 1),
    ("Remaining", "Problem", "Two schemas are called Problem", 2),
    ("NARRATION.on(Rowed)", "", "Rowed needs a line of narration", 1),
    ('Rule("row"', 'Rule("undo"', "Two operations are called undo", 1),
    ("    who: Traveller", "    who: Traveller\n    leg: int", "Two fields are called leg", 1),
    ("Remaining", "Forecast", "Two schemas are called Forecast", 1),
    ('"ferry"', '"legs"', "Two games are called legs", 1),
    ("GAME = ", "FERRY = ", "needs a RuleSet called GAME", 1),
    ('name="ferry"', 'name="boat"', 'needs tag="boat"', 1),
    ('"remaining"', '"route"', "Two queries are called route", 1),
    ('"remaining"', '"offers"', "already registered for path", 1),
    ("expected_lengths: float | None = None", "expected_lengths: float", "needs a default", 1),
]


@pytest.mark.parametrize("mistake", first(4, MISTAKES), ids=lambda mistake: mistake[2])
def test_a_name_that_is_taken_is_refused_at_the_start(service, tmp_path, mistake):
    old, new, saying, workers = mistake
    (tmp_path / "ferry").mkdir()
    (tmp_path / "ferry/__init__.py").touch()
    (tmp_path / "ferry/ruleset.py").write_text((HERE / "ferry/ruleset.py").read_text().replace(old, new))

    arguments = ("serve", "--port=0", f"--workers={workers}")
    ran = cairnway(service.database_url, *arguments, command=LAUNCH, games=tmp_path)

    assert (ran.returncode, ran.stdout, "Traceback" in ran.stderr) == (1, "", False), ran.stderr
    assert saying in ran.stderr
