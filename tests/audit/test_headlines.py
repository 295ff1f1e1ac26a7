"""The few events that tell a command in a chat."""

import random

import pytest

from domain.games import GAMES
from domain.hexes.events.company import EnduranceChanged
from domain.legs.events.crew import HurtChanged
from domain.legs.events.telegraphs import TelegraphLanded
from domain.timeline.headlines import headlines
from tests.support.setups import SETUPS
from tests.support.table import Table

PLAINS = [{"col": col, "row": row, "terrain": "plains"} for col in range(1, 4) for row in range(1, 20)]


def shown(reply):
    return [each["narration"] for each in reply["events"] if each["headline"]]


def company(gm, rules, points=(), size=4, **plan):
    names = ["Wren", "Bram", "Isolde", "Ash", *(f"Porter {n}" for n in range(size - 4))]
    for name in names:
        gm.add_character(name, {"rules": "hexes", "inventory": {"rations": 3}})
    hexes = [each | {"points": list(points) * (each["row"] == 3 and each["col"] == 2)} for each in PLAINS]
    land = gm.post("maps", {"layout": "odd-q", "hexes": hexes}, format="json")["id"]
    return gm.set_out({"rules": rules, "name": "Out", "map": land, "start": "0201", **plan}), names


def test_a_roll_is_its_verdict_and_what_comes_of_it(scene):
    won = scene.gm.send("find-way", character="Wren", faces=[2], against=1)
    scene.gm.post("undo")
    lost = scene.gm.send("find-way", character="Wren", faces=[1], against=2)

    assert shown(won) == ["Find the way: Wren's 2 beats 1.", "The way is found."]
    assert [each["type"] for each in lost["events"] if each["headline"]] == ["roll_judged", "decision_opened"]


def test_a_hex_day_is_a_few_lines_and_a_march_tells_its_finds_and_its_end(gm):
    journey, names = company(gm, "hexes", [{"name": "A cairn", "visibility": "obvious"}])
    foraging = [{"activity": "forage", "character": name, "result": "failure"} for name in names]

    day = [
        journey.send("march", path=["s"] * 6),
        journey.send("camp", activities=foraging, finish=True),
        journey.send("rest", finish=True),
    ]

    cairn, end = shown(day[0])
    assert ("A cairn" in cairn, "0207" in end) == (True, True)
    assert sum(len(each["events"]) for each in day) > 34
    assert sum(len(shown(each)) for each in day) <= 10


def test_what_befalls_several_is_told_of_all_or_of_none(gm):
    journey, names = company(gm, "crawl", procedure="srd-5.2")

    forced = journey.send("force-march", faces={name: [1 if name == "Ash" else 20] for name in names})

    assert shown(forced)[1:] == ["Forced march: exhaustion up to 1 for Ash."]


def test_a_harm_is_told_each_time_that_it_grows(gm):
    journey, names = company(gm, "crawl", procedure="srd-5.2")
    faces = {name: [1 if name == "Ash" else 20] for name in names}

    *_, again = (journey.send("force-march", faces=faces) for _ in range(2))

    assert "Forced march: exhaustion up to 2 for Ash." in shown(again)


@pytest.mark.parametrize(
    "harm",
    [
        EnduranceChanged("a", 3, 2, "adjusted"),
        HurtChanged("a", 0, 1, "telegraph_landed"),
        TelegraphLanded("a", "unanswered"),
    ],
    ids=lambda harm: type(harm).__name__,
)
def test_harms_are_all_told_however_many_suffer(harm):
    assert sorted(headlines([harm] * 9)) == list(range(9))


def test_a_large_partys_checks_are_told_when_they_are_the_only_news(gm):
    journey, names = company(gm, "hexes", size=6)
    foraging = [{"activity": "forage", "character": name, "result": "failure"} for name in names]

    told = " ".join(shown(journey.send("camp", activities=foraging)))

    assert [name for name in names if name not in told] == []


def test_an_undo_is_one_headline_and_players_lose_those_that_it_took_back(scene):
    scene.gm.send("find-way", character="Wren")

    assert [each["type"] for each in scene.gm.post("undo")["events"] if each["headline"]] == [
        "history_changed"
    ]
    found = [each["type"] for each in scene.player.all(f"{scene.campaign.base}/events") if each["headline"]]
    assert found == [each["type"] for each in scene.player.all("events", headline=True)]
    assert found == ["crew_set_out", "history_changed"]


@pytest.mark.parametrize("rules", SETUPS)
def test_a_public_command_has_headlines_and_its_secrets_neither_are_nor_change_any(rules):
    rng = random.Random(2)
    recruits, assets, plan = SETUPS[rules].random_setup(rng)
    table = Table(GAMES[rules], recruits, assets)
    events, secrets = table.start(plan), 0

    for _ in range(80):
        public = [each for each in events if each.public]
        featured = [events[index] for index in sorted(headlines(events))]
        assert featured == [public[index] for index in sorted(headlines(public))]
        assert bool(featured) == bool(public)
        secrets += len(events) - len(public)
        events = table.take(rng.choice([e for e in table.offers() if e.legal and e.command != "end-journey"]))

    assert secrets
