"""What a procedure's own rules, activities and roles do."""

import pytest

from domain.crawl.advice.previews import outlook
from domain.crawl.events import ActivityBegun, CheckSettled, CountersChanged
from domain.errors import Forbidden, Refused
from domain.journey.events import Noted, SecretNoted
from domain.land.tiles import Tile
from tests.crawl.table import OLD_SCHOOL, SRD, all_of, bare, crawl, edited
from tests.hexes.table import HOME, east, eastward, holding
from tests.support.table import GM, player

MARK = '{ do = "change", counter = "marks", by = 1 }'
TWO_BANDS = 'bands = [{ name = "bad" }, { name = "good", margin = 0 }]'


def rule(at, *lines, effects=MARK):
    return "\n".join(("[[rules]]", 'name = "Mark"', f'at = ["{at}"]', f"effects = [{effects}]", *lines, ""))


def activity(check, *lines):
    bands = f'bands = [{{ name = "bad" }}, {{ name = "good", margin = 0, effects = [{MARK}] }}]'
    return "\n".join(("[[activities]]", 'name = "Try"', f"check = {check}", bands, *lines, ""))


@pytest.mark.parametrize(
    ("moment", "times"),
    [("dawn", 2), ("part", 3), ("step", 2), ("hex", 2), ("forced_march", 1), ("part_end", 2), ("day_end", 1)],
)
def test_a_rule_comes_at_its_moment(moment, times):
    table = crawl(bare(rule(moment) + "[forced_march]\npoints = 1"))

    table.travel(2)
    table.do("force-march")
    table.days()

    assert table.count("marks") == times


@pytest.mark.parametrize(
    ("when", "holds"),
    [
        ('terrain = ["Forest"]', True),
        ('terrain = ["plains"]', False),
        ("road = true", False),
        ("river = true, water = true", True),
        ("boat = true", False),
        ('parts = ["day"], night = false', True),
        ('parts = ["night"]', False),
        ("travelled = true, forced = false, acted = false", True),
        ('weather = ["Rain"]', False),
        ("at_least = { food = 3 }, at_most = { food = 3 }", True),
        ("at_least = { food = 4 }", False),
        ('beyond = { food = "grit" }', True),
    ],
)
def test_a_rule_applies_only_where_its_conditions_hold(when, holds):
    table = crawl(bare(rule("hex", f"when = {{ {when} }}")), eastward(Tile("forest", river=True)))

    table.travel(1)

    assert table.count("marks") == holds


def test_an_effect_falls_on_whoever_rolled_unless_it_is_for_everyone():
    for_all = '{ do = "change", counter = "food", by = 1, everyone = true }'
    table = crawl(bare(rule("day_end", 'who = "company"', effects=f"{MARK}, {for_all}")))

    table.days()

    assert [(table.count("marks", who), table.count("food", who)) for who in ("wren", "bram")] == [
        (1, 4),
        (0, 4),
    ]


def test_a_roles_rule_waits_for_someone_to_take_it():
    table = crawl(bare(rule("day_end", 'who = "cook"') + '[[roles]]\nname = "cook"'))
    table.days()

    table.do("take-role", character="bram", role="cook")
    table.days()

    assert (table.count("marks", "wren"), table.count("marks", "bram")) == (0, 1)


def test_a_counter_stays_between_0_and_its_most():
    effects = '{ do = "change", counter = "marks", by = 50 }, { do = "change", counter = "food", by = -50 }'
    table = crawl(bare(rule("dawn", effects=effects)))

    assert (table.count("marks"), table.count("food")) == (9, 0)


@pytest.mark.parametrize(("brams", "left", "unfed"), [(3, 1, 0), (1, 0, 1)])
def test_whoever_is_short_takes_only_what_others_can_spare(brams, left, unfed):
    table = crawl(wren={"counters": {"food": 0}}, bram={"counters": {"food": brams}})

    table.days()

    assert (table.count("food", "bram"), table.count("days without food", "bram")) == (left, 0)
    assert table.count("days without food", "wren") == unfed


def test_someone_who_sits_out_neither_eats_nor_shares():
    table = crawl(wren={"counters": {"food": 0}})
    table.do("sit-out", character="bram")

    table.days()

    assert (table.count("food", "bram"), table.count("days without food", "wren")) == (10, 1)


@pytest.mark.parametrize(("secret", "kind"), [("false", Noted), ("true", SecretNoted)])
def test_a_note_with_its_dice_is_as_secret_as_its_rule(secret, kind):
    note = '{ do = "note", text = "Crows", dice = "3d1" }'

    table = crawl(bare(rule("dawn", f"secret = {secret}", effects=note)))

    assert [each.text for each in table.all(kind)] == ["Crows: 3."]
    assert any("Mark" in line for line in table.heard) == (kind is Noted)


def test_a_table_that_the_campaign_lacks_is_told_to_the_gm_alone():
    table = crawl(bare(rule("dawn", effects='{ do = "table", table = "Omens" }')))

    assert 'no table called "Omens"' in table.last(SecretNoted).text
    assert not any("Omens" in line for line in table.heard)


def test_an_encounter_as_a_part_ends_holds_the_next_until_it_is_over():
    table = crawl()
    table.faces["Encounters"] = 20

    table.do("end-day")
    during = table.state.part.name
    table.do("end-encounter")

    assert (during, table.state.part.name, table.state.leg) == ("day", "night", 1)


def test_the_gm_can_veto_a_procedures_encounter():
    table = crawl()
    table.faces["Encounters"] = 20
    table.travel()

    table.do("veto-result")

    assert (table.state.status, table.state.points_left) == ("underway", 18)


@pytest.mark.parametrize(
    ("check", "chance"),
    [
        ('{ dice = "2d6", target = 7 }', 21 / 36),
        ('{ dice = "2d6", target = 7, modifier = 1, under = true }', 15 / 36),
        ('{ dice = "5d6>=6", target = 1 }', 1 - (5 / 6) ** 5),
        ('{ dice = "d6", target = "luck" }', 3 / 6),
        ('{ dice = "d20", target = 99, naturals = true }', 1 / 20),
        ('{ dice = "d6", target = 6, peril = true }', 5 / 6),
        (
            '{ dice = "d6", target = 6, shifts = [{ when = { night = false }, modifier = 1, target = -1 }] }',
            3 / 6,
        ),
    ],
)
def test_a_gms_own_activity_is_offered_with_exact_odds(check, chance):
    table = crawl(bare(activity(check)), all_of("forest"))

    assert table.offer("Try", player("wren")).prospect.odds.win == pytest.approx(chance)


def test_the_best_rolls_for_the_company():
    check = '{ dice = "d6", skill = "Lore", target = 4 }'
    table = crawl(bare(activity(check, 'who = "company"')), bram={"skills": {"LORE": 2}})

    table.act("try", faces=[2])

    assert (table.last(CheckSettled).verdict.character, table.count("marks", "bram")) == ("bram", 1)


def test_each_character_has_one_free_activity_in_a_part_of_the_day():
    table = crawl()
    table.act("Forage", "wren")

    with pytest.raises(Refused, match="Wren has had this day's activity"):
        table.act("Forage", "wren")
    assert table.act("Forage", "bram")


def test_an_activity_of_a_whole_part_cannot_follow_travel():
    table = crawl(OLD_SCHOOL)
    table.travel(1)

    with pytest.raises(Refused, match="takes the whole day, and some of this one is spent"):
        table.act("Hunt")


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ({"activity": "Fish", "character": "wren"}, 'no activity called "Fish"; pick Forage or Search'),
        ({"activity": "Forage"}, "one character's; say whose"),
        ({"activity": "Forage", "character": "wren", "faces": [3, 4]}, "The roll is d20"),
    ],
)
def test_a_mistaken_activity_is_refused_with_the_cause(body, why):
    with pytest.raises(Refused, match=why):
        crawl().do("take-activity", **body)


def test_faces_are_refused_where_nothing_is_rolled():
    with pytest.raises(Refused, match="Wren makes no check"):
        crawl(OLD_SCHOOL).do("force-march", faces={"wren": [3]})


def test_a_player_acts_only_for_their_own_character():
    with pytest.raises(Forbidden):
        crawl().do("take-activity", player("wren"), activity="Forage", character="bram")


def test_a_forager_forages_once_every_day_without_being_asked():
    table = crawl()
    table.do("take-role", character="bram", role="forager")

    table.act("Forage", "bram")
    table.do("travel-to", hex=east(10))

    assert [each.character for each in table.all(ActivityBegun)] == ["bram", "bram"]


def test_a_role_holds_no_more_than_its_most_and_is_given_up_by_sitting_out():
    table = crawl()
    table.do("take-role", character="wren", role="navigator")

    with pytest.raises(Refused, match="no room for another navigator beside Wren"):
        table.do("take-role", character="bram", role="navigator")
    table.do("sit-out", character="wren")

    assert table.do("take-role", character="bram", role="navigator")


def test_the_outlook_says_what_ending_the_day_then_does():
    table = crawl()
    table.set("water", 0)
    foreseen = [each for each in outlook(table.public) if each.kind == "counter_changes"]
    before = len(table.events)

    table.days()

    told = zip(table.events[before:], table.narration[before:], strict=True)
    assert [each.text for each in foreseen] == [
        line for event, line in told if isinstance(event, CountersChanged)
    ]
    assert [each.text for each in foreseen if each.loss] == ["Thirst: exhaustion up to 1 for Wren and Bram."]


def test_the_outlook_has_the_odds_of_a_daily_check_until_it_is_made():
    def checks():
        return [each.text for each in outlook(table.public) if each.kind == "check_due"]

    table = crawl()
    due = checks()
    table.travel(1)

    assert (due, checks()) == (["Encounters: d20 against DC 17: 80% no encounter and 20% an encounter."], [])


def test_a_forced_marchs_preview_has_a_price_that_comes_only_at_night():
    assert crawl(OLD_SCHOOL).says("force-march")[0] == "A day's travel: weariness up to 1 for Wren and Bram."


@pytest.mark.parametrize(
    ("change", "read", "value"),
    [
        ({"field": "speed", "character": "wren"}, lambda j: j.speed, 10),
        (
            {"field": "skill", "character": "wren", "key": "Lore"},
            lambda j: j.characters["wren"].skills["lore"],
            -2,
        ),
        (
            {"field": "counter", "character": "wren", "key": "FOOD"},
            lambda j: j.characters["wren"].counters["food"],
            4,
        ),
        ({"field": "points_left"}, lambda j: j.points_left, 40),
        ({"field": "terrain_cost", "key": "water"}, lambda j: j.cost_of("water"), 12),
    ],
)
def test_the_gm_sets_any_value_by_hand(change, read, value):
    table = crawl()

    table.do("adjust", **change, value=value)

    assert read(table.public) == value


def test_a_counter_cannot_be_set_past_its_most():
    with pytest.raises(Refused, match="more than 6 exhaustion"):
        crawl().set("exhaustion", 7)


def test_a_journey_that_continues_another_keeps_its_procedure_and_its_company():
    first = crawl(edited(SRD, ("day = 24", "day = 25")))
    first.do("take-role", character="bram", role="navigator")
    first.do("adjust", field="terrain_cost", key="swamp", value=20)
    first.days(travelling=True)
    first.do("end-journey")

    second = crawl(None, earlier=first.views, continues="first")

    assert (second.state.points_left, second.state.position, second.state.cost_of("swamp")) == (
        25,
        east(1),
        20,
    )
    assert (second.count("food"), second.state.characters["bram"].role) == (9, "navigator")


def test_continuing_under_another_procedure_takes_its_costs_and_keeps_other_counters():
    first = crawl(wren={"counters": {"exhaustion": 2}})
    first.do("end-journey")

    second = crawl(OLD_SCHOOL, earlier=first.views, continues="first")

    assert (second.state.cost_of("swamp"), second.state.position) == (12, HOME)
    assert (second.count("exhaustion"), second.count("weariness")) == (2, 0)


def test_only_the_gm_gives_a_role_that_is_the_gms_to_give():
    table, wren = crawl(OLD_SCHOOL), player("wren")
    offered = {
        to.name: [each.value for each in table.offer("Take a role", to).asks[0].choices] for to in (GM, wren)
    }

    with pytest.raises(Refused, match="Only the GM can make someone guide"):
        table.do("take-role", by=wren, character="wren", role="guide")
    assert offered == {"The GM": ["guide", "forager"], "A player": ["forager"]}


def test_a_step_whose_rule_brought_an_encounter_goes_on_without_another():
    table = crawl(bare(rule("step", effects='{ do = "encounter" }')))
    table.travel(1)
    table.do("end-encounter")

    table.travel(2)

    assert (table.state.position, table.state.status) == (east(1), "paused")


@pytest.mark.parametrize(("tile", "reached"), [(Tile("plains"), 3), (holding("Cave"), 1)])
def test_a_secret_search_is_heard_of_only_if_it_finds_something(tile, reached):
    table = crawl(bare(rule("hex", "secret = true", effects='{ do = "search" }')), eastward(tile))

    table.do("travel-to", hex=east(3))

    assert table.state.position == east(reached)
    assert not any("nothing new" in line for line in table.heard)


def test_the_outlook_counts_each_time_that_a_forager_will_roll_and_says_what_that_may_change():
    watches = '{ name = "morning", moves = 50 }, { name = "noon" }, { name = "evening", moves = 50 }'
    table = crawl(edited(SRD, ('{ name = "day", moves = 100 }', watches)))
    table.do("take-role", character="wren", role="forager")
    table.set("water", 0)

    said = [each.text for each in outlook(table.public)]

    assert "Forage: Wren's d20 against DC 15: 70% failure and 30% success. It comes 3 times." in said
    assert "Thirst: exhaustion up to 1 for Wren and Bram. The dice may change that." in said


@pytest.mark.parametrize(
    ("more", "needed"),
    [((), 3), (("daily = true", 'check = { dice = "d6", target = 3 }', TWO_BANDS), 1)],
    ids=["each time", "daily"],
)
@pytest.mark.parametrize("moment", ["step", "hex"])
def test_a_route_counts_what_rules_use_on_the_way(moment, more, needed):
    table = crawl(
        bare(rule(moment, 'who = "company"', *more, effects='{ do = "consume", counter = "food" }'))
    )

    (food,) = table.route(east(3)).supplies
    table.travel(3)

    assert food.needed == needed == 3 - table.count("food")


def test_the_gm_alone_is_told_of_terrains_that_the_procedure_does_not_name():
    table = crawl(bare(), eastward("swamp", "water", "forest"))

    assert table.last(SecretNoted).text.startswith("The procedure does not name swamp: impassable")
