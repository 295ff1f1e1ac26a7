"""The commands of dice, tables, checks and weather, and their offers."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from domain.describing import shortened
from domain.events import Event
from domain.journey.adjustments import ruling
from domain.journey.advice import MORE, Ask, Proposal, ask_which
from domain.journey.play import Context, Play
from domain.journey.ruleset import Rule
from domain.journey.state import ALWAYS, UNFINISHED, Choice, J, Journey
from domain.journey.travel import results, rolling, weathering
from domain.journey.travel.commands import RerollResult, RollDice, RollOnTable, SetWeather, VetoResult
from domain.journey.travel.hooks import TravelHooks
from domain.journey.travel.results import C
from domain.journey.wording import name_choices
from domain.journey.world_rules import check_in_world
from domain.tables.library import Library

_TABLES_OFFERED = 100

_DICE = Ask(field="dice", label="Dice", kind="text", choices=name_choices(("d20", "2d6", "d100", "d66")))
_LABEL = Ask(field="label", label="What for", kind="text", group=MORE)
_FACES = Ask(field="faces", label="Faces rolled", kind="numbers", reports=True)
_SECRET = Ask(field="secret", label="In secret", kind="flag")


def travel_rules(hooks: TravelHooks[J]) -> tuple[Rule[J, Any], ...]:
    on_table, set_weather = partial(rolling.roll_on_table, hooks), partial(weathering.set_weather, hooks)
    veto, reroll = partial(results.veto, hooks), partial(results.reroll, hooks)
    return (
        Rule("roll-dice", RollDice, rolling.roll_dice, rolling.check_roll_dice, during=ALWAYS),
        Rule("roll-on-table", RollOnTable, on_table, gm_only=True, during=ALWAYS),
        _on_a_result("veto-result", VetoResult, veto),
        _on_a_result("reroll-result", RerollResult, reroll),
        Rule("set-weather", SetWeather, set_weather, check_in_world, gm_only=True, during=UNFINISHED),
    )


def _on_a_result(name: str, command: type[C], decide: Callable[[Play[J], C], Iterable[Event]]) -> Rule[J, C]:
    check, spell_out = results.check_veto, results.name_result
    return Rule(name, command, decide, check, gm_only=True, during=UNFINISHED, spell_out=spell_out)


def travel_proposals(journey: Journey, context: Context, *, gm: bool) -> Iterator[Proposal]:
    yield Proposal(
        command=RollDice(dice="d20"), label="Roll dice", asks=(_DICE, *[_SECRET] * gm, _FACES, _LABEL)
    )
    if gm:
        yield from _on_tables(context)
    if gm and journey.status in UNFINISHED:
        yield from _on_results(journey, context.tables.latest)
        yield from _on_weather(journey, context)


def _on_tables(context: Context) -> Iterator[Proposal]:
    """Among very many, the newest are suggested, and any other is named."""
    tables = list(context.tables.latest.tables.values())
    if choices := tuple(Choice(each.id, each.table.name) for each in tables[-_TABLES_OFFERED:]):
        are_all = len(choices) == len(tables)
        choices = choices if are_all else name_choices(each.label for each in choices)
        which = replace(ask_which("table", "Table", choices), kind="choice" if are_all else "text")
        command = RollOnTable(table=choices[0].value)
        yield Proposal(command=command, label="Roll on a table", asks=(which, _SECRET, _FACES))


def _on_results(journey: Journey, library: Library) -> Iterator[Proposal]:
    for result in journey.results:
        if not result.vetoed and result.occasion.leg >= journey.leg - 1:
            name = shortened(result.text or result.occasion.check, 40)
            yield ruling(VetoResult(result=result.id), f"Veto: {name}")
            if result.occasion.table in library.tables:
                yield ruling(RerollResult(result=result.id), f"Reroll: {name}", _FACES)


def _on_weather(journey: Journey, context: Context) -> Iterator[Proposal]:
    if not (context.world and context.world.skies().climates):
        return
    climate, _ = context.world.skies().climate_of(journey.setting(context).region)
    if climate:
        choices = name_choices(kind.name for kind in climate.weather)
        now = journey.weather.name if journey.weather else ""
        command = SetWeather(weather=next((each.value for each in choices if each.value == now), None))
        label = "Weather (None leaves it to the dice)"
        which = Ask(field="weather", label=label, kind="choice", choices=choices, clearable=True)
        yield ruling(command, "Overrule today's weather", which)
