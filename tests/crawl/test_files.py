"""Reading a procedure's file."""

import random
import re

import pytest

from domain.crawl.procedure.load import daily_load
from domain.crawl.procedure.reading import PRESETS, preset_file, read_procedure
from domain.crawl.rules import lookout
from domain.errors import Invalid
from tests.crawl.table import SRD, bare, crawl, edited

TEXT = preset_file(SRD).file


def refusal(text):
    with pytest.raises(Invalid) as caught:
        read_procedure(text)
    return str(caught.value)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_credits_its_source_and_labels_its_house_rules(preset):
    procedure = read_procedure(preset_file(preset).file)

    assert re.search("Creative Commons|Open Game License", procedure.credit)
    assert procedure.house_rules
    assert all(rule.house_rule for rule in procedure.rules if rule.check and rule.check.house_rule)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\N{BYTE ORDER MARK}" + text,
        lambda text: f"\n\n{text.rstrip()}",
        lambda text: text.replace("  {", "\t{").replace(" = ", "="),
        lambda text: text.replace('names = ["plains"', 'names = [" Plains"'),
    ],
    ids=["windows", "old mac", "marked", "blank lines", "spacing", "letter case"],
)
def test_a_file_as_people_save_it_reads_the_same(saved):
    assert read_procedure(saved(TEXT)) == read_procedure(TEXT)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("hex_size = 6", 'hex_size = "six"', "Hex size needs a number"),
        ("hex_size = 6", "hex_sise = 6", '"hex_sise" is not known here; use hex_size, hex_unit'),
        ('leftover = "carried"', 'leftover = "kept"', "needs one of carried or lost"),
        (
            'usual_pace = "normal"',
            'usual_pace = "brisk"',
            '"brisk", which is no pace; use slow, normal or fast',
        ),
        ('{ name = "fast", day = 30', '{ name = "fast", day = 20', "must be above the one before it, 24"),
        (
            '["beach", "coast", "coastal"], cost',
            '["beach", "Plains"], cost',
            '"plains", which an earlier row has',
        ),
        ('{ do = "lose-way" }', '{ do = "explode" }', "Do needs one of change, set, consume"),
        ('counter = "food", by', 'counter = "fod", by', '"fod", which is no counter; use food, water'),
        ('counter = "water", by = "1d6"', 'counter = "water", by = "1d"', '"1d" cannot be rolled'),
        ('dice = "d20", target = 17', 'dice = "9d20", target = 17', "too many dice for exact odds"),
        ('target = "navigate"', 'target = "sail"', '"sail", which is no number of the first terrain'),
        (
            'terrain = ["mountains",',
            'terrain = ["mountians",',
            '"mountians", which is no terrain of the land',
        ),
        ('who = "navigator"', 'who = "pilot"', "Who needs each, company, navigator or forager"),
        ('name = "Thirst"', 'name = "hunger"', '"hunger", which is taken'),
        ('activity = "Forage"', 'activity = "Search"', "no activity that takes no time"),
        ('at = ["forced_march"]', 'at = ["noon"]', "needs one of dawn"),
        ("start = 5", "start = -5", "Start needs a whole number from 0 to 9,999"),
    ],
)
def test_a_fault_is_refused_with_its_line_and_cause(old, new, cause):
    line = TEXT[: TEXT.index(old)].count("\n") + 1

    said = refusal(edited(SRD, (old, new))["file"])

    assert f"Line {line}: " in said
    assert cause in said


def test_a_missing_field_is_placed_at_its_table():
    line = TEXT[: TEXT.index('[[rules]]\nname = "Hunger"')].count("\n") + 1

    assert f"Line {line}: Name is missing" in refusal(TEXT.replace('name = "Hunger"\n', ""))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Name is missing"),
        ('name = "A\nparts = []', "(at line 1, column 10)"),
        ("name = \N{LEFT DOUBLE QUOTATION MARK}A\N{RIGHT DOUBLE QUOTATION MARK}", "(at line 1, column 8)"),
        ('{"name": "JSON"}', "not TOML"),
        ("a." * 10_000 + "a = 1", "Line 1 is longer than 1,000 characters"),
        ("a = " + "[\n" * 5_000, "nested too deeply"),
        (TEXT.replace("moves = 100", "moves = 0"), "needs one with moves above 0"),
        (TEXT.replace("usual_speed = 30", "divide_speed_by = 5"), "exactly one of paces"),
        (TEXT.replace(", hour = 3", ""), "needs either points or a percent"),
        (TEXT.replace('name = "lost"', 'name = "lost"\nmargin = -5'), "is the lowest, and has no margin"),
        (TEXT.replace('name = "Hunger"', 'name = "Hunger"\ndaily = true'), "is for a rule with a check"),
        (TEXT.replace('name = "Hunger"', 'name = "Hun\\u0000ger"'), "NUL"),
    ],
    ids=lambda value: value[-24:],
)
def test_other_faults_name_their_cause(text, cause):
    assert cause in refusal(text)


HEAVY = """[[rules]]
name = "Heavy"
secret = true
who = "{}"
at = ["dawn", "part", "step", "hex", "part_end"]
effects = [{{ do = "change", counter = "marks", by = "{}" }}]
"""


def test_a_day_of_too_many_dice_is_refused_though_the_same_rule_will_do_for_the_company():
    assert "could come to 17,136 dice and effects in a day" in refusal(
        bare(HEAVY.format("each", "100d6"))["file"]
    )
    assert read_procedure(bare(HEAVY.format("company", "100d6"))["file"]).rules


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_leaves_room_for_house_rules(preset):
    assert daily_load(read_procedure(preset_file(preset).file)) < 1_000


def test_secret_rolls_by_the_thousand_stop_travel(monkeypatch):
    monkeypatch.setattr(lookout, "_MAX_EVENTS", 20)
    table = crawl(bare(HEAVY.format("each", "d2-9")))

    stop = table.do("travel", path=["east"] * 9, onward=True)[-1]

    assert (stop.reason, table.state.leg) == ("limit", 1)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_garbled_file_is_refused_or_plays(preset, thorough):
    rng, lines = random.Random(preset), preset_file(preset).file.splitlines()
    outcomes = set()
    for _ in range(1_000 if thorough else 15):
        garbled, at = list(lines), rng.randrange(len(lines))
        number = re.sub(r"\d+", str(rng.choice([0, 1, 60, 9_999])), lines[at], count=1)
        garbled[at] = rng.choice(["", rng.choice(lines), number, number])
        try:
            table = crawl({"file": "\n".join(garbled)})
        except Invalid:
            outcomes.add("refused")
            continue
        for offer in table.offers():
            if offer.legal and offer.group != "gm" and offer.command != "sit-out" and offer in table.offers():
                table.take(offer)
        outcomes.add("played")
        assert table.replayed() == table.views

    assert outcomes == {"refused", "played"}
