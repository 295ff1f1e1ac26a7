"""A refusal is a sentence for a person. Its `pointer` is for programs."""

import copy
import json
import random
import re
import tracemalloc

import pytest

from api.routes.pages import DOCUMENT
from domain.decoding import decode
from domain.describing import either
from domain.errors import Invalid
from domain.games import GAMES
from tests.document import examples_in
from tests.support.application import OPERATIONS
from tests.support.scenes import PLAN, assert_problem

EXAMPLES = examples_in(json.loads(DOCUMENT.read_bytes()))
BODIES = {each.id: each.bodies["application/json"] for each in OPERATIONS if EXAMPLES[each.id].request}
BODIES["setOut"] = BODIES["createPlan"]
WRONG = [None, True, -(10**9), 2.5, "", "\n", "x" * 5_000, [], [None], {}, {"?": 1}]
JARGON = re.compile(r"Expected|`|\$\.|\[\^|\\x|documented|[0-9a-f]{20}")


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


def with_value(body, path, value):
    if not path:
        return value
    changed = copy.copy(body)
    changed[path[0]] = with_value(body[path[0]], path[1:], value)
    return changed


@pytest.mark.parametrize("name", BODIES)
def test_any_wrong_value_anywhere_is_explained_in_plain_words_and_pointed_at(name):
    example, refused = EXAMPLES[name].request, 0
    paths = list(places(example))
    for path in random.Random(name).sample(paths, min(len(paths), 25)):
        for wrong in WRONG:
            try:
                decode(json.dumps(with_value(example, path, wrong)).encode(), BODIES[name])
            except Invalid as error:
                refused += 1
                assert not JARGON.search(str(error))
                assert error.pointer.startswith("".join(f"/{key}" for key in path))
    assert refused


@pytest.mark.parametrize(
    ("body", "pointer", "detail"),
    [
        (
            {"name": "Wren", "sheets": [{"rules": "legs", "max_aura": None}]},
            "/sheets/0/max_aura",
            "Max aura needs a whole number from 0 to 9,999 (in item 1 of sheets).",
        ),
        (
            {"name": "Wren", "sheets": [{"rules": "boats"}]},
            "/sheets/0/rules",
            f"Rules needs one of {either(GAMES)} (in item 1 of sheets).",
        ),
        (
            {"name": "Wren", "sheets": [{"rules": "legs", "confidence": 7}]},
            "/sheets/0/confidence",
            "Confidence needs one of 2, 4, 6, 8, 10 or 12 (in item 1 of sheets).",
        ),
        (
            {"name": "Wren", "sheets": [{"rules": "hexes", "inventory": {"other": {"a/b": -1}}}]},
            "/sheets/0/inventory/other/a~1b",
            "A/b needs a whole number from 0 to 9,999 (in item 1 of sheets, inventory, other).",
        ),
        ({"name": " "}, "/name", "Name needs one line of 1 to 200 characters."),
        ({"name": "Wren", "retired": "no"}, "/retired", "Retired needs true or false."),
        ([], None, "The body needs an object."),
    ],
)
def test_a_refusal_says_what_the_field_takes(gm, body, pointer, detail):
    problem = assert_problem(gm.request("POST", "characters", json=body), 422)

    assert (problem["detail"], problem.get("pointer")) == (detail, pointer)


def test_a_wrong_choice_lists_the_right_ones(scene):
    role = scene.campaign.request("POST", "tokens", json={"name": "Ana", "role": "king"})
    command = scene.gm.request("POST", "odds", json={"command": "fly", "body": {}})

    assert_problem(role, 422, "Role needs one of gm, player or spectator.")
    assert_problem(scene.gm.request("GET", "dice?by=moon"), 422, "by needs one of character or player")
    assert_problem(
        scene.gm.request("GET", "recap?veiw=player"),
        422,
        "veiw is not known here; use full, gap_hours, leg, evenings or view.",
    )
    assert_problem(scene.gm.request("POST", "commands/find_way", json={}), 404, "feed-crew, find-way,")
    assert_problem(command, 409, "no fly command; use add-stage, adjust,")


def test_no_refusal_quotes_an_id_or_a_header(scene):
    nobody, gm, key = "0123456789abcdef0123", scene.campaign, {"Idempotency-Key": "once"}
    cart = {"name": "Cart", "kind": "cart", "users": [nobody]}
    scene.gm.request("POST", "commands/note", key, json={"text": "One."})
    refusals = [
        gm.request("POST", "journeys", json=PLAN | {"characters": [nobody]}),
        gm.request("POST", "journeys", json=PLAN | {"continues": nobody}),
        gm.request("POST", "journeys", json=PLAN | {"resources": [cart]}),
        gm.request("POST", "tokens", json={"name": "Ana", "characters": [nobody]}),
        scene.gm.request("POST", "commands/end-leg", json={"force": True, "armour": {scene.wren: [1]}}),
        scene.gm.request("POST", "commands/end-leg", json={"force": True, "armour": {nobody: [1]}}),
        scene.gm.request("POST", "commands/end-leg", json={"force": True, "against": {nobody: 1}}),
        scene.gm.request("POST", "commands/resume-after-scene", json={"armour": {scene.wren: [0]}}),
        scene.gm.request("POST", "commands/note", key, json={"text": "Two."}),
        scene.gm.request("POST", "commands/note", {"If-Match": '"1"'}, json={"text": "Two."}),
        scene.gm.request("POST", "commands/note", content="{}"),
        scene.gm.request("GET", f"value-history?field=aura&character={nobody}"),
        scene.gm.request("GET", f"value-history?field=luck&character={scene.wren}"),
        gm.holding("").request("GET", "", {"Authorization": "Basic x"}),
    ]

    for refusal in refusals:
        assert not re.search(r"[0-9a-f]{20}|\b[A-Z]\w*-[A-Z]|Authorization", refusal.json()["detail"])


def test_faces_for_a_defence_that_is_not_rolled_are_refused_by_the_characters_name(scene):
    reply = scene.gm.request("POST", "commands/end-leg", json={"force": True, "armour": {scene.wren: [1]}})

    assert_problem(reply, 409, "Wren has no armour roll to make; leave their faces out.")


def test_a_list_that_is_too_long_is_refused_as_that_without_a_look_at_its_end(gm):
    refusal = gm.request("POST", "journeys", json=PLAN | {"stages": [{"name": "A"}] * 201 + [0] * 100_000})

    assert_problem(refusal, 422, "Stages needs a list of at most 200 items.")


@pytest.mark.parametrize(
    "body",
    [
        b'{"name": 3, "name": "Wren"}',
        b'{"name": "Wren", "sheets": [{"rules": "legs", "armour": "4", "armour": 4}]}',
    ],
)
def test_a_wrong_value_is_refused_even_if_its_field_comes_again(gm, body):
    reply = gm.request("POST", "characters", {"Content-Type": "application/json"}, content=body)

    assert_problem(reply, 422, "The body gives a field twice.")


def test_a_huge_number_is_not_written_out_in_the_search_for_a_fault():
    body = b'{"name": [%b1]}' % (b"1e308," * 20_000)
    tracemalloc.start()
    try:
        with pytest.raises(Invalid, match="Name needs"):
            decode(body, BODIES["createCharacter"])
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert peak < 20 * len(body)


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        (b"{", "it is cut short, or"),
        (b'{"text": "a"}x', "it is malformed, at byte 14."),
        (b'{"text": "\xff"}', "it is cut short, or has a broken character."),
        (b"[" * 50_000, "it is nested too deeply."),
    ],
)
def test_a_body_that_is_not_json_is_told_how(scene, content, saying):
    reply = scene.gm.request("POST", "commands/note", {"Content-Type": "application/json"}, content=content)

    assert_problem(reply, 400, f"The body is not JSON in UTF-8: {saying}")
