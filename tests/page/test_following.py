"""What is on the screen follows from the state."""

import random

import pytest
from playwright.sync_api import expect

from api.client import Rejection
from tests.support.depth import first
from tests.support.scenes import PLAN
from tests.support.setups import SETUPS, enter

# All but what is the user's own: open folds, where the map is looking, and the serial numbers of fields.
_SHOWN = """() => {
  const screen = document.querySelector("#screen").cloneNode(true);
  for (const each of screen.querySelectorAll("[open]")) each.removeAttribute("open");
  for (const each of screen.querySelectorAll(".viewport svg")) each.removeAttribute("viewBox");
  const pair = ({ name, value }) => `${name}=${value.replace(/^field-[0-9]+/, "field")}`;
  const told = (node) =>
    node instanceof Element
      ? [node.tagName, ...[...node.attributes].map(pair).sort(),
         ...[...node.childNodes].flatMap(told)]
      : node.textContent;
  return [document.title, ...told(screen)];
}"""
RARE = {"end-journey": 0, "leave": 0.1, "sit-out": 0.1, "paint-road": 0.5}
COMMON = {"end-leg": 6, "march": 6, "camp": 4, "rest": 2, "settle-decision": 5, "end-encounter": 9}


def play_a_step(rng, journey):
    """Any kind of command, and now and then an undo, a redo or an amendment."""
    kind = rng.choices(["command", "undo", "redo", "amend"], [12, 2, 1, 2])[0]
    if kind == "command":
        at = rng.choice(journey.get("map")["hexes"])["hex"] if "position" in journey.get() else {}
        legal = [offer for offer in journey.get("offers", **at)["offers"] if offer["legal"]]
        names = sorted({offer["command"] for offer in legal})
        [name] = rng.choices(names, [(RARE | COMMON).get(each, 1) for each in names])
        offer = rng.choice([offer for offer in legal if offer["command"] == name])
        return journey.post(f"commands/{name}", offer["body"])
    if kind == "amend":
        commit = rng.choice([each for each in journey.all("commits") if each["amendable"]])
        call = {"command": "note", "body": {"text": "An afterthought.", "secret": rng.random() < 0.5}}
        return journey.post("amend", {"action": "insert_after", "commit": commit["id"], "call": call})
    return journey.post(kind, {"to_leg": 1} if kind == "undo" and rng.random() < 0.3 else {})


@pytest.mark.parametrize("rules", first(2, SETUPS))
def test_after_every_step_of_random_play_each_open_page_equals_a_freshly_loaded_one(
    seated, gm, rules, thorough
):
    rng = random.Random(5)
    journey, player = enter(gm, *SETUPS[rules].random_setup(rng))
    table, timeline = f"#/journey/{journey.id}", f"#/timeline/{journey.id}"
    screens = [
        (journey, table, False),
        (player, table, True),
        (player, timeline, True),
        (journey, f"{table}/1", False),
    ]
    if thorough:
        screens += [
            (journey, f"{timeline}/2", False),
            (player, f"{table}/2", True),
            (journey, "#/campaign", False),
        ]
    pages = [(who, screen, seated(who, screen, phone=phone)) for who, screen, phone in screens]
    spares = {journey: seated(journey, "#/campaign"), player: seated(player, "#/campaign", phone=True)}

    for step in range(60 if thorough else 4):
        try:
            play_a_step(rng, journey)
        except Rejection as refusal:
            assert refusal.status == 409
            continue
        for who, screen, live in pages:
            version, fresh = who.get()["version"], spares[who]
            live.line.settle(version)
            # Going to an address makes its screen anew, and is much quicker than a reload.
            fresh.page.evaluate("(screen) => { location.hash = screen }", screen)
            if thorough:
                fresh.page.reload()
                expect(fresh.root.get_by_role("button", name=": live")).to_be_visible()
            fresh.line.settle(version)
            assert live.page.evaluate(_SHOWN) == fresh.page.evaluate(_SHOWN), (step, screen)

    # A past leg that has not been reached, or was undone, is rightly not found.
    for sitter in (*spares.values(), *(live for _, _, live in pages)):
        sitter.complaints[:] = [line for line in sitter.complaints if "status of 404" not in line]


def test_players_are_told_that_the_next_journey_has_begun(seated, gm, scene):
    sitter = seated(scene.player, phone=True)
    scene.gm.send("end-journey")
    sitter.sees("The journey is over.")

    gm.set_out(PLAN | {"name": "Home again"})

    expect(sitter.root.get_by_text("Home again has begun.")).to_be_in_viewport()
    sitter.go("Go to Home again")
    expect(sitter.root.get_by_role("heading", level=1)).to_have_text("Home again")


def test_a_past_view_follows_an_amendment_and_forecasts_from_its_own_leg(seated, scene):
    for _ in range(2):
        scene.gm.send("end-leg")
    sitter = seated(scene.player, f"#/journey/{scene.gm.id}/2")

    call = {"command": "adjust", "body": {"field": "rations", "character": scene.wren, "value": 7}}
    scene.gm.post(
        "amend", {"action": "insert_after", "commit": scene.gm.all("commits")[0]["id"], "call": call}
    )

    expect(sitter.card("Wren")).to_contain_text("7 Rations")
    sitter.press("Forecast")
    expect(sitter.dialog).to_contain_text(f"Leg {scene.gm.get('forecast')['expected_leg'] - 1:.1f}")
