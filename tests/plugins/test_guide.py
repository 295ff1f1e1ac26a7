"""The plugin author's guide, run as it is printed."""

import json
import re
import sys

import pytest
from playwright.sync_api import expect

from tests.plugins.guides import code_in, run, text_of
from tests.plugins.sites import invite

GUIDE = text_of("plugins.md")
# Collecting its garbage would take half of its time.
GENERATOR = "import gc; gc.disable(); import openapi_python_client.__main__"


def test_the_guide_goes_from_pairing_to_a_live_roll(elsewhere, service, scene):
    code = invite(scene.campaign, "player", scene.wren)
    elsewhere.on("dialog", lambda dialog: dialog.accept(code))

    elsewhere.add_script_tag(content=code_in("plugins.md", "js", service), type="module")
    expect(elsewhere.locator("output")).to_have_text("connected")
    elsewhere.get_by_role("button", name="Find the way").first.click()

    expect(elsewhere.locator("li", has_text="🎲").first).to_be_visible()
    roll = next(event for event in scene.player.all("events") if event.get("character") and "dice" in event)
    assert roll["character"] == scene.wren
    expect(elsewhere.locator("ol")).to_contain_text(roll["narration"])


@pytest.mark.thorough
def test_a_generated_python_client_plays_a_leg(service, gm, tmp_path):
    generate = [sys.executable, "-c", GENERATOR, "generate", "--meta", "none", "--fail-on-warning"]
    # Formatting a thousand files that are run once would take longer than making them.
    (tmp_path / "config.json").write_text(
        json.dumps(json.loads(re.search("echo '([^']*)'", GUIDE)[1]) | {"post_hooks": []})
    )
    (tmp_path / "openapi.json").write_bytes(service.http.get("/openapi.json").content)
    options = ["--path", "openapi.json", "--config", "config.json"]

    run(tmp_path, *generate, *options)
    printed = run(tmp_path, sys.executable, "-c", code_in("plugins.md", "python", service), gm.token)

    paths = service.http.get("/openapi.json").json()["paths"]
    assert len(list(tmp_path.glob("cairnway_client/api/*/[!_]*.py"))) == sum(map(len, paths.values()))
    (journey,) = gm.all("journeys")
    rolls = [event for event in gm.journey(journey["id"]).all("events") if event["type"] == "dice_rolled"]
    assert journey["leg"] == 2
    assert rolls[0]["narration"] in printed
