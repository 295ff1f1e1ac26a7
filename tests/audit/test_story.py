"""The recap as a story, and the evenings that it can be asked for."""

import re
from datetime import UTC, datetime, timedelta

import msgspec
import pytest

from api.demo import hexes, legs
from api.routes.recaps import MAX_JOURNEYS_TOLD
from domain.audit.recap import Recap, last_evenings
from domain.journey.commands import Note
from domain.land.tiles import Point, Tile
from domain.people import Recruit
from domain.timeline.amending.requests import Amendment
from domain.timeline.commits import CommitBuilder, call_of
from domain.timeline.undo import Undo
from tests.hexes.table import EAST, HOME, eastward, plain, planned
from tests.legs.table import FOG, RECRUITS, a_plan
from tests.support.scenes import PLAN, assert_problem, set_scene
from tests.timeline.journal import Journal

FRIDAY = datetime(2030, 3, 1, 19, tzinfo=UTC)
DICE_OR_IDS = re.compile(r"\bd\d+\b|\brolls\b|\bid\d+|[0-9a-f]{20}")


class Played(Journal):
    """Its clock stands at `hour`, counted from a Friday evening."""

    hour = 0

    def do(self, command, /, **body):
        return self.send(msgspec.convert(body, self.game.rule(command).command))

    def note(self, hour, text, **more):
        self.hour = hour
        self.send(Note(text=text, **more))

    def _builder(self):
        return CommitBuilder(*self._head, FRIDAY + timedelta(hours=self.hour), lambda: next(self._ids))


def crew(**plan):
    return Played("legs", setup=(RECRUITS, {}, a_plan(**plan)))


def recap_of(journal, *, full=False):
    return Recap(journal.game, journal.public, journal.read(gm=False), full)


def story(journal, *, full=False):
    return "".join(recap_of(journal, full=full).whole())


def lately(*journals, evenings=1, gap=6):
    stories = last_evenings(list(map(recap_of, journals)), evenings, timedelta(hours=gap), "#")
    return "".join(map("".join, stories))


def test_a_leg_journeys_story_has_its_stages_troubles_finds_and_notes():
    stages = [
        {"name": "The Ford"},
        {"name": "The Fells", "read_aloud": "Mist.", "secrets": ["It is watched"]},
    ]
    journal = crew(stages=stages, knows_the_way=True)
    journal.do("pick-from-road-table", row=FOG)
    journal.do("end-leg")
    journal.do("note", text="Bram sulks")
    journal.do("end-leg")

    assert story(journal) == (
        "# Reach the abbey\n\n## Leg 1\n\n"
        "Wren, Bram and Isolde set out by way of The Ford. They suffered thick fog. They got no further.\n"
        "\n## Leg 2\n\nBram sulks. They reached The Fells. Mist. They learned: It is watched.\n"
        "\nAll told: They ate into their supplies.\n"
    )


def test_a_hex_journeys_story_joins_steps_and_names_what_was_found_and_met():
    land = plain(
        eastward("plains", "forest", Tile("plains", points=(Point("Heron Mill", visibility="obvious"),)))
    )
    journal = Played("hexes", setup=([Recruit("wren", "Wren")], {"map": land}, planned(start=HOME)))
    for _ in range(4):
        journal.do("march", path=[EAST])
    journal.do("begin-encounter", text="Wolves circle.")

    assert story(journal).splitlines()[-1] == (
        "Wren set out from 0000. They marched east through plains and forest to Heron Mill. "
        "They went east through plains to 0400. Then: Wolves circle."
    )


def test_a_leg_with_nothing_to_tell_is_left_out():
    journal = crew()
    for _ in range(2):
        journal.do("end-leg")

    assert "Leg 2" not in story(journal)
    assert "".join(recap_of(journal).whole(3)) == "# Reach the abbey\n\nThere is nothing to tell.\n"


def test_gains_and_losses_are_net_and_those_who_fared_alike_share_a_sentence():
    journal = crew()
    for who, field, value in [
        *(("wren", "rations", count) for count in (9, 2)),
        *(("wren", "items", items) for items in (["Longbow", "Rope"], ["Rope"])),
        *((who, "hurt", 2) for who in ("bram", "isolde")),
    ]:
        journal.do("adjust", character=who, field=field, value=value)

    assert story(journal).endswith(
        "All told: Wren gained Rope, and lost Longbow. Bram and Isolde each took 2 Hurts.\n"
    )


@pytest.mark.parametrize("rules", ["legs", "hexes"])
def test_the_story_of_random_play_is_at_most_a_fifth_as_long_with_no_dice_or_ids(rules):
    journals = [Journal(rules, seed) for seed in range(4)]
    for journal in journals:
        journal.play(40)

    told, full = ("".join(story(each, full=full) for each in journals) for full in (False, True))

    assert 0 < 5 * len(told) <= len(full)
    assert not DICE_OR_IDS.search(told)


@pytest.mark.parametrize("demo", [legs, hexes])
def test_the_story_of_each_demo_is_at_most_a_fifth_as_long(gm, demo):
    journey = gm.journey(demo.play(gm))

    told, full = journey.get("recap"), journey.get("recap", full=True)

    assert 5 * len(told) <= len(full)
    assert not DICE_OR_IDS.search(told)


def test_the_story_has_no_secret_nothing_undone_and_no_markup_of_anyones():
    journal = crew(secrets=["The abbot is a wolf."])
    journal.note(0, "A wolf lurks.", secret=True)
    journal.note(0, "A wolf howls.")
    journal.revise(Undo())
    journal.note(0, "Hi\n\n## Leg 9 <b>")

    assert "wolf" not in story(journal)
    assert story(journal).endswith(r"The Ford. Hi \#\# Leg 9 \<b\>." + "\n")


def test_an_evening_goes_back_to_the_last_long_gap_and_an_earlier_start_can_be_chosen():
    journal = crew()
    for hour, text in ((100, "One."), (200, "Two."), (206, "Three.")):
        journal.note(hour, text)

    assert lately(journal) == "# Reach the abbey\n\n## Leg 1\n\nTwo. Three.\n"
    assert lately(journal, gap=5).endswith("\n\nThree.\n")
    assert lately(journal, evenings=2).endswith("\n\nOne. Two. Three.\n")
    assert lately(journal, evenings=9) == story(journal)


def test_secret_and_undone_commands_neither_make_an_evening_nor_join_two():
    journal = crew()
    journal.note(5, "A plot.", secret=True)
    journal.note(10, "Rain.")
    journal.note(100, "A plot thickens.", secret=True)
    journal.note(200, "A slip.")
    journal.revise(Undo())

    assert lately(journal).endswith("## Leg 1\n\nRain.\n")


def test_an_evening_spans_journeys_and_leaves_out_those_not_played_in_it():
    north, south, idle = (crew(name=name) for name in ("North", "South", "Idle"))
    south.note(100, "One.")
    north.note(105, "Two.")
    south.note(110, "Three.")

    assert lately(north, south, idle) == "# South\n\n## Leg 1\n\nOne. Three.\n# North\n\n## Leg 1\n\nTwo.\n"


def test_a_command_amended_into_the_past_belongs_to_the_evening_around_it():
    journal = crew()
    journal.note(100, "One.")
    journal.note(101, "Three.")
    journal.hour = 300
    added = call_of("note", Note(text="Two."))
    journal.revise(Amendment(action="insert_before", commit=journal.record[-1].details().id, call=added))

    assert lately(journal).endswith("\n\nOne. Two. Three.\n")


def test_an_evening_that_begins_within_a_leg_names_the_troubles_left_standing():
    journal = crew()
    journal.do("pick-from-road-table", row=FOG)
    journal.hour = 100
    journal.do("end-leg")

    assert "\n\nThey suffered thick fog. They got no further.\n" in lately(journal)


def test_a_worlds_recap_tells_each_journey_with_its_dates_and_is_the_same_for_all(gm):
    world = gm.make_world("The Fells")
    assert world.get("recap") == "# The Fells\n\nNobody has set out yet.\n"
    scene = set_scene(gm, world=world.id, secrets=["A wolf."])
    date = scene.gm.send("end-leg")["state"]["date"]["text"]
    scene.player.send("note", text="Rain at last.")
    gm.set_out(PLAN | {"name": "Home", "world": world.id, "characters": [gm.add_character("Ash")]})

    told = world.get("recap")

    assert told == world.holding(scene.player.token).get("recap")
    assert re.findall("^##? .*", told, re.MULTILINE) == ["# The Fells", "## To the abbey", "## Home"]
    assert f"\n### Leg 2: {date}\n\nRain at last.\n" in told
    assert f"\n## Leg 2: {date}\n\nRain at last.\n" in scene.player.get("recap", evenings=1)
    assert "Supplies drops from d8" in world.get("recap", full=True)
    assert_problem(scene.gm.request("GET", "recap?leg=1&evenings=1"), 422, "not both")


def test_a_worlds_recap_keeps_to_the_journeys_played_last_and_says_so(gm):
    plan = {"rules": "legs", "world": gm.make_world("The Fells").id, "told": {"days": 1}}
    gm.add_character("Ash")
    first, *_ = [gm.set_out(plan | {"name": f"Trip {n}"}) for n in range(MAX_JOURNEYS_TOLD + 1)]
    first.send("note", text="We remember it well.")

    told = gm.world(plan["world"]).get("recap")

    assert "only the 20 journeys" in told
    assert ("## Trip 0\n" in told, "## Trip 1\n" in told) == (True, False)
