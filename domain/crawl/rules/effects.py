"""What each of a procedure's effects does."""

from collections.abc import Generator, Iterator, Sequence
from typing import assert_never

from msgspec.structs import replace

from domain.crawl.events import LandSearched
from domain.crawl.procedure import effects
from domain.crawl.reducer import CrawlPlay
from domain.crawl.rules.checks import Doing, purpose_for
from domain.crawl.rules.conditions import holds
from domain.crawl.rules.counters import consume, set_counter
from domain.crawl.sheets import Wayfarer
from domain.crawl.state import CrawlJourney
from domain.events import Event
from domain.journey.events import Noted, SecretNoted
from domain.journey.travel.checking import wandering_table
from domain.journey.travel.checks import Moment, Occasion
from domain.journey.travel.results import CHECKS, bring_result
from domain.journey.travel.rolling import tables_for
from domain.land.grid import disc
from domain.land.rules.bearings import is_mistaken, set_right
from domain.land.rules.searching import search
from domain.land.rules.travel import LandHooks
from domain.tables.notation import parse
from domain.tables.table import Effect as Outcome

_BY_RULE = "procedure"
_ON_THE_MOVE: tuple[Moment, ...] = ("hex", "part", "dawn", "camp", "rest")
_ASLEEP: tuple[Moment, ...] = ("rest", "camp", "part", "hex", "dawn")


class CrawlHooks(LandHooks[CrawlJourney]):
    has_encounter_chances = True


TRAVEL = CrawlHooks()


def take_effect(
    play: CrawlPlay, doing: Doing, listed: Sequence[effects.Effect], subjects: Sequence[Wayfarer]
) -> Iterator[Event]:
    """An effect on a counter is for each subject. Any other happens once."""
    for effect in listed:
        journey, everyone = play.state, isinstance(effect, effects.CounterEffect) and effect.everyone
        as_they_are = journey.company if everyone else [journey.characters[who.id] for who in subjects]
        if met := [who for who in as_they_are if holds(effect.when, journey, who, doing.way)]:
            yield from _do(play, doing, effect, met)


def _do(
    play: CrawlPlay, doing: Doing, effect: effects.Effect, subjects: Sequence[Wayfarer]
) -> Iterator[Event]:
    journey, name = play.state, doing.deed.name
    match effect:
        case effects.ChangeEffect():
            yield from _change(play, doing, effect, subjects)
        case effects.SetEffect():
            yield from set_counter(journey, effect.counter, {who.id: effect.to for who in subjects}, name)
        case effects.ConsumeEffect():
            yield from consume(play, effect, subjects, name)
        case effects.LoseWayEffect():
            if not TRAVEL.why_no_getting_lost(journey):
                yield from TRAVEL.get_lost(play, _BY_RULE, purpose_for(play, f"{name}, veering"))
        case effects.BearingsEffect():
            yield from _bearings(play)
        case effects.SearchEffect():
            yield from _search(play, doing, effect)
        case effects.EncounterEffect() | effects.TableEffect():
            yield from _from_table(play, doing, effect.table, effect.outcome)
        case effects.NoteEffect():
            yield from _note(play, doing, effect)
        case _:
            assert_never(effect)


def _throw(
    play: CrawlPlay, doing: Doing, dice: str, what: str, who: str | None = None, *, house_rule: bool = False
) -> Generator[Event, None, int]:
    term, label = parse(dice), f"{doing.deed.name}, {what}"
    roll = play.dice.roll(purpose_for(play, label[:150], who), term.sides)
    yield doing.rolled(roll, label, who, house_rule=house_rule)
    return term.total(iter(roll.faces))


def _change(
    play: CrawlPlay, doing: Doing, effect: effects.ChangeEffect, subjects: Sequence[Wayfarer]
) -> Iterator[Event]:
    values = {}
    for who in subjects:
        by = effect.by
        if isinstance(by, str):
            by = yield from _throw(play, doing, by, effect.counter, who.id, house_rule=effect.house_rule)
        values[who.id] = who.counters[effect.counter] + by
    yield from set_counter(play.state, effect.counter, values, doing.deed.name)


def _note(play: CrawlPlay, doing: Doing, effect: effects.NoteEffect) -> Iterator[Event]:
    text = effect.text
    if effect.dice:
        total = yield from _throw(play, doing, effect.dice, "dice")
        text = f"{text.rstrip('.:')}: {total:,}."
    yield SecretNoted(text) if doing.secret else Noted(text)


def _bearings(play: CrawlPlay) -> Iterator[Event]:
    """A company that has not gone wrong hears nothing. If no rule lost it, it goes on veering."""
    if play.state.astray:
        yield from set_right(play.state) if is_mistaken(play.state) else TRAVEL.stop_veering(play, _BY_RULE)


def _search(play: CrawlPlay, doing: Doing, effect: effects.SearchEffect) -> Iterator[Event]:
    journey = play.state
    hexes = disc(journey.layout, journey.position, effect.rings)
    found, sketch = search(journey, journey.land(play.context), hexes, effect.most)
    if found or not doing.secret:
        yield LandSearched(found, sketch.charted())
        yield from sketch.aftermath()


def _from_table(play: CrawlPlay, doing: Doing, table: str | None, outcome: Outcome) -> Iterator[Event]:
    """With no table an encounter still begins, and the GM says what is met."""
    journey, name = play.state, doing.deed.name
    setting = journey.setting(play.context)
    if table is None:
        setting = replace(setting, road=doing.way == "road") if doing.way else setting
        table = wandering_table(
            play, setting, _ASLEEP if setting.night and not journey.moved else _ON_THE_MOVE
        )
    elif filed := tables_for(play, CHECKS).find(table):
        table = filed.id
    else:
        yield SecretNoted(f'{name}: the campaign has no table called "{table}".')
        if outcome != "encounter":
            return
        table = None
    occasion = Occasion(
        check=name,
        when="hex" if doing.way else "part",
        leg=journey.leg,
        part=setting.part,
        hex=journey.true_hex,
        table=table,
        effect=outcome,
    )
    yield from bring_result(TRAVEL, play, occasion, purpose_for(play, f"{name}, result"))
