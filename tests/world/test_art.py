"""Art under a world's grid, over HTTP."""

from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image

from domain.land.grid import Hex, Layout, disc
from tests.support.scenes import assert_problem
from tests.support.services import cairnway
from tests.tours.hexes import at
from tests.tours.worlds_art import file_of, upload_image
from tests.transfer.files import export, imported, lines_of, sealed, upload
from tests.world.drawings import STRAIGHT, anchors_of, art_in, colour_of, drawing, is_true_to, shown_in

LAND = {Hex(col, row) for col in range(5) for row in range(4)}
KNOWN = set(disc(Layout.ODD_Q, Hex(1, 1), 1))
ANCHORS = anchors_of(STRAIGHT, Layout.ODD_Q, Hex(0, 0), Hex(4, 3))
DRAWING = drawing()
FILE = file_of(DRAWING)
PLAYERS = {"art": True, "view": "player"}


def plains(gm, hexes=LAND, layout="odd-q"):
    tiles = [{"col": each.col, "row": each.row, "terrain": "plains"} for each in hexes]
    return gm.post("maps", {"layout": layout, "hexes": tiles})["id"]


def illustrated(gm, file=FILE, hexes=LAND):
    world = gm.make_world("The Weald", map=plains(gm, hexes))
    world.send("reveal-hexes", hex=at(1, 1), radius=1)
    world.send("lay-art", image=upload_image(gm, file)["id"], anchors=ANCHORS)
    return world


def test_the_gm_sees_art_in_every_hex_and_players_in_those_that_they_know(gm):
    world = illustrated(gm)
    world.send("spread-rumour", hex=at(4, 3), terrain="hills")

    whole = shown_in(world.get("map/picture", art=True))
    theirs = shown_in(world.holding(gm.admit("Ana").token).get("map/picture", art=True))

    assert (set(whole), set(theirs)) == (LAND, KNOWN)
    assert is_true_to(whole) and is_true_to(theirs)
    assert set(shown_in(world.get("map/picture", radius=0, col=1, row=2, **PLAYERS))) == {Hex(1, 2)}


def test_a_picture_has_art_only_if_it_is_asked_for_and_may_then_load_nothing_else(gm):
    world = illustrated(gm)

    plain, with_art = (world.request("GET", "map/picture", params={"art": each}) for each in (False, True))

    assert "<image" not in plain.text
    assert plain.headers["content-security-policy"] == "default-src 'none'"
    assert with_art.headers["content-security-policy"] == "default-src 'none'; img-src data:"


def test_twins_that_differ_under_the_fog_in_extent_and_in_metadata_answer_a_player_alike(gm):
    exif = Image.Exif()
    exif[0x010E] = "The lich is in 0403"
    other = drawing(lambda at: colour_of(at) if at in KNOWN else (255, 0, 0), size=(190, 140))
    file = file_of(other, "WEBP", lossless=True, exif=exif, icc_profile=b"lich")

    twins = illustrated(gm), illustrated(gm, file, LAND | {Hex(6, 3)})

    one, other = (each.get("map/picture", **PLAYERS) for each in twins)
    assert one == other
    assert art_in(one)
    assert twins[0].get(view="player")["secrets"] is None
    assert "art_laid" not in [each["type"] for each in twins[0].all("events", view="player")]


def test_what_a_company_finds_has_art_only_once_it_is_home(gm):
    world = illustrated(gm)
    plan = {"rules": "hexes", "name": "East", "world": world.id, "start": at(2, 1)}
    journey = gm.set_out(plan | {"characters": [gm.add_character("Nessa")]})
    journey.send("march", path=[at(3, 1)], finish=True)

    assert set(shown_in(journey.get("map/picture", **PLAYERS))) == KNOWN
    assert set(shown_in(journey.get("map/picture", art=True))) == LAND
    journey.send("end-journey")
    assert Hex(3, 1) in shown_in(world.get("map/picture", **PLAYERS))


def test_a_journey_on_a_bare_map_has_no_art(gm):
    gm.add_character("Nessa")
    journey = gm.set_out({"rules": "hexes", "name": "East", "map": plains(gm), "start": at(2, 1)})

    assert journey.get("map/picture", art=True) == journey.get("map/picture")


def test_art_is_taken_away_and_that_is_undone(gm):
    world = illustrated(gm)
    before = world.get("map/picture", art=True)

    assert world.send("remove-art")["state"]["secrets"]["art"] is None
    assert world.get("map/picture", art=True) == world.get("map/picture")
    assert_problem(world.request("POST", "commands/remove-art", json={}), 409, "no art")
    assert world.post("undo")["state"]["secrets"]["art"]["anchors"] == ANCHORS
    assert world.get("map/picture", art=True) == before


def test_art_stays_under_a_new_map_unless_its_hexes_lie_another_way(gm):
    world = gm.make_world("The Weald", map=plains(gm))
    world.send("lay-art", image=upload_image(gm, FILE)["id"], anchors=ANCHORS)

    assert world.send("replace-map", map=plains(gm))["state"]["secrets"]["art"]
    assert not world.send("replace-map", map=plains(gm, layout="odd-r"))["state"]["secrets"]["art"]


def test_art_needs_a_map_an_image_of_the_campaigns_and_anchors_on_it(service, gm):
    world, image = gm.make_world("The Weald", map=plains(gm)), upload_image(gm, FILE)["id"]
    foreign = upload_image(service.admin.create_campaign("Another"), FILE)["id"]

    def lay(world, image, anchors=ANCHORS):
        return world.request("POST", "commands/lay-art", json={"image": image, "anchors": anchors})

    assert_problem(lay(gm.make_world("The Void"), image), 409, "no map")
    assert_problem(lay(world, foreign), 409, "no such image")
    assert_problem(lay(world, image, [ANCHORS[0], ANCHORS[1] | {"x": 151}]), 422, "150 by 130 pixels")
    assert_problem(lay(world, image, [ANCHORS[0]] * 2), 422, "a hex of its own")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_an_image_is_turned_upright_before_it_is_measured(gm, kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    world = illustrated(gm, file_of(DRAWING.rotate(90, expand=True), kind, exif=exif))

    [image] = gm.all("images")
    picture = Image.open(BytesIO(gm.request("GET", f"images/{image['id']}/picture").content))
    assert (image["width"], image["height"]) == picture.size == DRAWING.size
    assert is_true_to(shown_in(world.get("map/picture", art=True)))


def test_an_upload_is_stored_once_and_counts_towards_the_quota(service, gm):
    used = gm.get("quota")["used_bytes"]

    first, again = (gm.request("POST", "images", {"Idempotency-Key": "a"}, content=FILE) for _ in range(2))

    assert gm.all("images") == [first.json()] == [again.json()] == [gm.get(first.headers["location"])]
    assert len(FILE) < gm.get("quota")["used_bytes"] - used < len(FILE) + 200
    service.admin.request("PUT", f"{gm.base}/quota", json={"quota_mib": 1}).raise_for_status()
    assert_problem(gm.request("POST", "images", content=FILE + bytes(2**20)), 413, "quota")
    assert_problem(gm.request("POST", "images", content=FILE[:-40]), 422, "truncated")
    second = upload_image(gm, FILE)
    assert gm.all("images", limit=1) == [second, first.json()]


def test_export_and_import_keep_the_art(service, gm):
    world = illustrated(gm, FILE + bytes(400_000))

    twin = imported(service, export(gm))

    assert twin.all("images") == gm.all("images")
    assert twin.world(world.id).get("map/picture", **PLAYERS) == world.get("map/picture", **PLAYERS)
    assert lines_of(export(twin))[2]["content"] == b64encode(FILE + bytes(400_000)).decode()
    assert twin.get("quota")["used_bytes"] > 400_000


def test_an_import_with_a_missing_or_unreadable_image_is_refused(service, gm):
    illustrated(gm)
    header, land, image, *commits = lines_of(export(gm))

    for images, complaint in (
        ([], "is missing"),
        ([image, image], "comes twice"),
        ([image | {"content": image["content"][:400]}], "cannot be read"),
        ([image | {"summary": image["summary"] | {"width": 9}}], "not of the size"),
    ):
        assert_problem(upload(service, sealed([header, land, *images, *commits])), 422, complaint)
    commits[-1]["events"][0]["art"]["anchors"] = [ANCHORS[0]] * 2
    assert_problem(upload(service, sealed([header, land, image, *commits])), 422, "a hex of its own")


def test_verify_names_a_missing_image(service, gm):
    illustrated(gm)
    service.sql("DELETE FROM images WHERE campaign_id = %s", gm.id)

    faults = [
        line for line in cairnway(service.database_url, "verify").stdout.splitlines() if "image" in line
    ]

    service.admin.delete(gm.base)
    assert [gm.id in line and "is missing" in line for line in faults] == [True]
