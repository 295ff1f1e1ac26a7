"""All that the GM can set by hand in a crawl."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.crawl.events import CounterChange, CountersChanged, MovementAdjusted, WayfarerChanged
from domain.crawl.procedure.model import ProcedureCounter
from domain.crawl.procedure.words import named
from domain.crawl.sheets import MAX_KINDS, SkillModifier
from domain.crawl.state import CrawlJourney
from domain.errors import Refused
from domain.events import Event
from domain.journey.adjustments import Adjustable, Adjustments, Key, Target
from domain.journey.advice import Ask, Proposal
from domain.journey.commands import Adjust
from domain.journey.state import Choice
from domain.journey.wording import name_choices
from domain.land.rules.costs import terrain_cost
from domain.values import MAX_NAME, Count


def _counter(journey: CrawlJourney, target: Target) -> ProcedureCounter:
    return named(journey.procedure.counters, target.key, "counter")


def _count(journey: CrawlJourney, target: Target) -> int:
    return journey.characters[target.character].counters[_counter(journey, target).name]


def _check_count(journey: CrawlJourney, target: Target, value: int) -> None:
    counter = _counter(journey, target)
    if value > counter.most:
        raise Refused(f"Nobody can have more than {counter.most:,} {counter.name}.")


def _set_count(journey: CrawlJourney, target: Target, value: int) -> Iterator[Event]:
    change = CounterChange(target.character, _count(journey, target), value)
    changes = (change,) if change.before != value else ()
    yield CountersChanged(counter=_counter(journey, target).name, changes=changes, cause=None)


def _set_speed(journey: CrawlJourney, target: Target, value: int | None) -> Iterator[Event]:
    yield WayfarerChanged(replace(journey.characters[target.character], speed=value), "speed")


def _skills(journey: CrawlJourney, character: str) -> tuple[Choice, ...]:
    return name_choices((*journey.procedure.skills, *journey.characters[character].skills))


def _check_skill(journey: CrawlJourney, target: Target, value: int) -> None:
    if len(target.key) > MAX_NAME // 2:
        raise Refused(f"A skill's name has at most {MAX_NAME // 2} characters.")
    if len({*journey.characters[target.character].skills, target.key.lower()}) > MAX_KINDS:
        raise Refused(f"A character has at most {MAX_KINDS} skills; reuse one of them.")


def _set_skill(journey: CrawlJourney, target: Target, value: int) -> Iterator[Event]:
    who = journey.characters[target.character]
    yield WayfarerChanged(replace(who, skills=who.skills | {target.key.lower(): value}), "skills")


def _check_points(journey: CrawlJourney, target: Target, value: int) -> None:
    if value and (journey.part_over or not journey.part_points):
        raise Refused(f"The company has no movement in this {journey.part.name}, so none can be left.")


def _set_points(journey: CrawlJourney, target: Target, value: int) -> Iterator[Event]:
    yield MovementAdjusted(before=journey.points_left, after=value, points_spent=journey.part_points - value)


ADJUSTMENTS = Adjustments[CrawlJourney](
    (
        Adjustable(
            "counter",
            Count,
            Ask(field="value", label="Counter", kind="number"),
            read=_count,
            write=_set_count,
            check=_check_count,
            of_character=True,
            key=Key(
                "Which", lambda journey, _: name_choices(each.name for each in journey.procedure.counters)
            ),
        ),
        Adjustable(
            "speed",
            Count | None,
            Ask(field="value", label="Speed (empty is the usual one)", kind="number", clearable=True),
            read=lambda journey, target: journey.characters[target.character].speed,
            write=_set_speed,
            of_character=True,
        ),
        Adjustable(
            "skill",
            SkillModifier,
            Ask(field="value", label="Skill's modifier", kind="number"),
            read=lambda journey, target: journey.characters[target.character].skill(target.key),
            write=_set_skill,
            check=_check_skill,
            of_character=True,
            key=Key("Skill", _skills),
        ),
        Adjustable(
            "points_left",
            Count,
            Ask(field="value", label="Points of movement left", kind="number"),
            read=lambda journey, _: journey.points_left,
            write=_set_points,
            check=_check_points,
        ),
        terrain_cost(CrawlJourney),
    )
)


def adjustment_proposals(journey: CrawlJourney) -> Iterator[Proposal]:
    """Those that ask for points say what one is."""
    for each in ADJUSTMENTS.proposals(journey):
        in_points = isinstance(each.command, Adjust) and each.command.field in ("points_left", "terrain_cost")
        note = f". A point is {journey.points_text(1)}" if in_points else ""
        yield replace(
            each, asks=tuple(replace(a, label=a.label + note) if a.field == "value" else a for a in each.asks)
        )
