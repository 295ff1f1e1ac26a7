import json
from math import inf
from typing import Annotated

import psycopg
import pytest
from msgspec import Meta, Raw, Struct
from msgspec.inspect import type_info

from api.routes.http.body_limits import longest_json
from domain.values import MAX_NAME, MAX_TEXT, Name, Value
from tests.edge.uploads import LARGE_MAP, MIB, begun, proposal
from tests.hosting.streams import eventually
from tests.support.scenes import assert_problem

JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("path", "kib"), [("/v1/pair", 4), ("commands/note", 64)])
def test_a_small_operation_takes_a_small_body_and_names_its_limit(scene, path, kib, chunked):
    def sent(length):
        body = b"{}".ljust(length)
        return scene.gm.request("POST", path, JSON, content=iter([body]) if chunked else body)

    assert_problem(sent(kib * 1_024), 422)
    assert_problem(sent(kib * 1_024 + 1), 413, f"at most {kib} KiB")


def test_the_longest_way_to_write_a_valid_body_still_fits(scene):
    note, code = (
        json.dumps(body, indent=8) for body in ({"text": "🎲" * MAX_TEXT}, {"code": "🎲" * MAX_NAME})
    )

    assert scene.gm.request("POST", "commands/note", JSON, content=note).is_success
    assert_problem(scene.gm.request("POST", "/v1/pair", JSON, content=code), 404)


class Tree(Value):
    branches: Annotated[list["Tree"], Meta(max_length=2)]


class Lenient(Struct):
    name: Name


@pytest.mark.parametrize("kind", [str, list[Name], dict[Name, int], Name | list[int], Raw, Tree, Lenient])
def test_a_type_with_no_longest_value_gets_no_smaller_limit(kind):
    assert longest_json(type_info(kind)) == inf


def test_a_token_revoked_while_its_large_body_arrives_stores_nothing(service, dial, gm):
    rival = gm.admit("Rival", role="gm")
    wire = begun(dial(service, proposal(rival)))
    wire.offer(LARGE_MAP[:-1])

    gm.request("DELETE", f"tokens/{rival.get('/v1/me')['id']}").raise_for_status()
    wire.offer(LARGE_MAP[-1:])

    assert_problem(wire.reply(), 401)
    assert gm.all("maps") == []


def test_a_body_is_not_asked_for_before_its_sender_is_let_in(service, dial, gm):
    assert dial(service, proposal(gm.holding("nobody"))).status() == 401
    assert dial(service, proposal(gm.admit("Ana"))).status() == 403


def test_unfinished_uploads_hold_no_turn(service, dial, gm):
    for _ in range(5):
        begun(dial(service, proposal(gm))).offer(LARGE_MAP[:-1])

    assert gm.request("POST", "maps?format=csv", content=LARGE_MAP).status_code == 201


def test_a_campaigns_large_bodies_take_turns_and_leave_turns_for_others(service, dial, gm):
    neighbour = service.admin.create_campaign("Next door")
    with psycopg.connect(service.database_url) as blocker:
        blocker.execute("SELECT FROM campaigns WHERE campaign_id = %s FOR UPDATE", [gm.id])
        waiting = [begun(dial(service, proposal(gm))) for _ in range(8)]
        for wire in waiting:
            wire.offer(LARGE_MAP)

        assert neighbour.request("POST", "maps?format=csv", content=LARGE_MAP).status_code == 201

    assert [wire.reply().status_code for wire in waiting] == [201] * 8


def test_a_campaign_whose_share_of_the_disk_is_taken_waits_and_others_do_not(service, dial, gm):
    taken = [begun(dial(service, proposal(gm, 16 * MIB))) for _ in range(16)]

    refusal = dial(service, proposal(gm)).reply()

    assert_problem(refusal, 429, "under way")
    assert refusal.headers["retry-after"] == "5"
    assert gm.add_character("Wren")
    begun(dial(service, proposal(service.admin.create_campaign("Next door"))))
    taken[0].close()
    eventually(lambda: gm.request("POST", "maps?format=csv", content=LARGE_MAP).is_success)


def test_when_the_whole_disk_is_taken_a_campaign_still_gets_one_transfer(service, dial, gm):
    for hoarder in [service.admin.create_campaign("Hoarders") for _ in range(4)]:
        for _ in range(16):
            begun(dial(service, proposal(hoarder, 16 * MIB)))

    assert [dial(service, proposal(gm)).status() for _ in range(2)] == [100, 429]
