"""Editing a character, with two GMs at it."""

import pytest

from domain.campaign import REDUCER, CharacterProfile, save_character
from domain.errors import TooLarge
from tests.support.scenes import assert_problem

SHEETS = (
    {"rules": "legs", "rations": 3, "items": ["Rope"]},
    {"rules": "hexes", "mount": "A pony", "skills": {"survival": 2}, "inventory": {"rations": 4}},
)


@pytest.fixture
def wren(gm):
    return f"characters/{gm.add_character('Wren', *SHEETS)}"


def test_a_patch_changes_the_fields_that_it_names_and_no_other(gm, wren):
    before = gm.get(wren)
    legs, hexes = before["sheets"]
    patch = {"rules": "hexes", "mount": None, "skills": {"charms": 1}, "inventory": {"materials": 2}}

    after = gm.request("PATCH", wren, json={"vtt_id": "A1", "sheets": [patch]}).json()

    merged = {"skills": {"survival": 2, "charms": 1}, "inventory": {"rations": 4, "materials": 2}}
    assert after == before | {"vtt_id": "A1", "version": 2, "sheets": [legs, hexes | patch | merged]}
    assert gm.get(wren) == after


def test_a_patch_of_a_sheet_that_is_missing_starts_from_the_defaults(gm):
    path = f"characters/{gm.add_character('Ash')}"

    [sheet] = gm.request("PATCH", path, json={"sheets": [{"rules": "legs", "hurt": 1}]}).json()["sheets"]

    assert (sheet["hurt"], sheet["max_aura"]) == (1, 5)


def test_a_patch_is_as_strict_as_a_whole_character(gm, wren):
    refused = gm.request("PATCH", wren, json={"sheets": [{"rules": "legs", "armour": 5}]})

    assert assert_problem(refused, 422)["pointer"] == "/sheets/0/armour"


@pytest.mark.parametrize("method", ["PUT", "PATCH"])
def test_an_edit_of_a_character_that_has_changed_since_it_was_read_is_refused(gm, wren, method):
    read = {"If-Match": gm.request("GET", wren).headers["etag"]}
    gm.add_character("Bram")
    first = gm.request(method, wren, read, json={"name": "Wren the Elder"})

    assert_problem(gm.request(method, wren, read, json={"name": "Wrenna"}), 412, "Wren the Elder is at")
    assert gm.get(wren) == first.json()
    assert gm.request("GET", wren, {"If-None-Match": first.headers["etag"]}).status_code == 304


def test_a_repeated_edit_gets_its_first_answer_and_overwrites_nothing(gm, wren):
    headers = {"If-Match": '"1"', "Idempotency-Key": "once"}
    first = gm.request("PATCH", wren, headers, json={"name": "Wrenna"}).json()
    gm.request("PATCH", wren, json={"name": "Jenny"}).raise_for_status()

    assert gm.request("PATCH", wren, headers, json={"name": "Wrenna"}).json() == first
    assert gm.get(wren)["name"] == "Jenny"


def test_a_character_can_be_sent_back_as_it_was_read(gm, wren):
    read = gm.get(wren)

    assert gm.request("PUT", wren, json=read).json() == read | {"version": 2}


def test_a_patch_changes_a_skill_however_its_name_is_written(gm, wren):
    for skills in ({"Survival": 3}, {"survival": 5}):
        patched = gm.request("PATCH", wren, json={"sheets": [{"rules": "hexes", "skills": skills}]}).json()

        assert patched["sheets"][1]["skills"] == skills


def test_a_campaigns_sheets_have_a_limit_past_which_they_can_only_shrink(monkeypatch):
    def saved(campaign, who, name):
        return REDUCER.evolve(campaign, save_character(campaign, who, CharacterProfile(name=name)))

    campaign = saved(saved(REDUCER.blank, "a", "Wren the Wanderer"), "b", "Bram")
    monkeypatch.setattr("domain.campaign.characters.MAX_SHEET_BYTES", campaign.sheet_bytes - 5)

    with pytest.raises(TooLarge, match="shorten some sheets"):
        saved(campaign, "b", "Bramwell")
    assert saved(saved(campaign, "a", "Wren"), "b", "Bramwell").characters["b"].name == "Bramwell"
