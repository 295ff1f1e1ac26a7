import pytest

from tests.support.scenes import PLAN, assert_problem

JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize("content", [b"", b"{", b'{"text": "\xff"}', b'{"text": "\\ud800"}', b"text=hello"])
def test_a_body_that_is_not_json_is_unreadable(scene, content):
    assert_problem(scene.gm.request("POST", "commands/note", JSON, content=content), 400)


def test_a_body_nested_without_end_is_unreadable(scene):
    content = b'{"command": "note", "body": ' + b"[" * 100_000

    assert_problem(scene.gm.request("POST", "odds", JSON, content=content), 400)


@pytest.mark.parametrize(
    ("change", "pointer", "saying"),
    [
        ({"challenge": "3"}, "/challenge", "Challenge needs a whole number from 2 to 6."),
        ({"challenge": 3.5}, "/challenge", "Challenge needs a whole number from 2 to 6."),
        ({"colour": "red"}, "/colour", "is not known here; use name, characters,"),
        ({"a/b": 1}, "/a~1b", "is not known"),
        ({"stages": [{"name": "A"}, {}]}, "/stages/1/name", "Name is missing"),
        ({"stages": [{"name": "A"}] * 201}, "/stages", "200"),
        ({"name": "two\nlines"}, "/name", "one line"),
        ({"name": "a last newline\n"}, "/name", "one line"),
        ({"secrets": ["nul \0"]}, "/secrets/0", "NUL"),
        ({"characters": ["a", "\0"]}, "/characters/1", "NUL"),
        ({"secrets": ["x" * 4001]}, "/secrets/0", "4,000"),
    ],
)
def test_an_invalid_field_is_pointed_at(gm, change, pointer, saying):
    problem = assert_problem(gm.request("POST", "journeys", json=PLAN | change), 422, saying)

    assert (problem["pointer"], problem["type"]) == (pointer, "urn:cairnway:problem:invalid")


@pytest.mark.parametrize("query", ["limit=0", "limit=x", "leg=null", "limt=5", "limit=1&limit=2", "view=gm"])
def test_a_wrong_query_is_refused_by_name(scene, query):
    assert_problem(scene.gm.request("GET", f"events?{query}"), 422, query.partition("=")[0])


def test_a_whole_number_may_be_written_with_a_point(scene):
    assert scene.campaign.set_out(PLAN | {"challenge": 4.0}).get()["challenge"] == 4


def test_a_body_of_another_type_is_refused(scene):
    assert_problem(scene.gm.request("POST", "commands/note", data={"text": "Hello"}), 415, "application/json")


@pytest.mark.parametrize("content", [b" " * (2**20 + 1), iter([b" " * 2**19] * 3)], ids=["sized", "chunked"])
def test_a_request_past_a_mebibyte_is_refused(scene, content):
    assert_problem(scene.gm.request("POST", "odds", JSON, content=content), 413, "1 MiB")


@pytest.mark.parametrize("path", ["commands/fly", "/nowhere", "/web/nothing.js", "../%00"])
def test_an_unknown_path_is_a_problem_too(scene, path):
    assert_problem(scene.gm.request("GET", path), 404)


def test_a_wrong_method_names_the_right_ones(scene):
    response = scene.gm.request("GET", "commands/note")

    assert_problem(response, 405)
    assert response.headers["allow"] == "POST"


def test_a_refusal_tells_the_player_what_to_do(scene):
    scene.player.send("improvise", character=scene.wren, text="Whittles.")

    refused = scene.player.request("POST", "commands/find-way", json={"character": scene.wren})

    assert "Resolve" in assert_problem(refused, 409, "Wren")["detail"]


def test_a_command_of_the_other_game_is_against_the_rules(scene):
    assert_problem(scene.gm.request("POST", "commands/rest", json={}), 409, "legs")
