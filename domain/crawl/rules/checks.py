"""A check: who makes it, what it is against, and which band its dice give."""

from collections.abc import Generator, Sequence

from domain.crawl.events import CheckSettled, SecretCheckSettled, Verdict
from domain.crawl.procedure.deeds import ProcedureCheck, ProcedureDeed, ResultBand
from domain.crawl.reducer import CrawlPlay
from domain.crawl.rules.conditions import holds
from domain.crawl.sheets import Wayfarer
from domain.crawl.state import CrawlJourney
from domain.dice import Roll
from domain.events import Event
from domain.journey.events import rolled, rolled_in_secret
from domain.land.crossings import Way
from domain.tables.notation import parse
from domain.values import Value


class Doing(Value):
    """A rule or an activity that is being carried out. `way` is that of the step that brought it on."""

    deed: ProcedureDeed
    way: Way | None = None
    secret: bool = False

    def rolled(
        self, roll: Roll, label: str, who: str | None, modifier: int = 0, *, house_rule: bool
    ) -> Event:
        if self.secret:
            return rolled_in_secret(roll, f"{label} at {modifier:+}" if modifier else label, who)
        return rolled(roll, label, who, modifier=modifier, house_rule=house_rule)


class Reckoning(Value, kw_only=True):
    """A check as it stands for one character, here and now."""

    check: ProcedureCheck
    bands: tuple[ResultBand, ...]
    dice: str
    modifier: int
    target: int
    against: str

    def band_of(self, thrown: int) -> ResultBand:
        sign = -1 if self.check.under else 1
        margin = sign * (thrown + self.modifier - self.target)
        index = sum(band.margin is not None and margin >= band.margin for band in self.bands)
        if self.check.naturals:
            least, most = parse(self.dice).bounds
            index += sign * ((thrown == most) - (thrown == least))
        return self.bands[min(max(0, index), len(self.bands) - 1)]


def reckon(journey: CrawlJourney, doing: Doing, who: Wayfarer) -> Reckoning:
    check, land = doing.deed.check, journey.procedure.land
    assert check, "only a check is reckoned"
    shifts = [shift for shift in check.shifts if holds(shift.when, journey, who, doing.way)]
    dice = next((shift.dice for shift in reversed(shifts) if shift.dice), check.dice)
    target = (
        land.number(journey.here.terrain, check.target) if isinstance(check.target, str) else check.target
    )
    target += check.per_forced_march * journey.forced + sum(shift.target for shift in shifts)
    return Reckoning(
        check=check,
        bands=doing.deed.bands,
        dice=dice,
        modifier=check.modifier + modifier_of(journey, who, check) + sum(shift.modifier for shift in shifts),
        target=target,
        against=_in_words(journey, check, dice, target),
    )


def modifier_of(journey: CrawlJourney, who: Wayfarer, check: ProcedureCheck | None) -> int:
    if check is None or check.skill is None:
        return 0
    state = sum(counter.to_checks * who.counters[counter.name] for counter in journey.procedure.counters)
    return who.skill(check.skill) + state + (journey.weather.skills if journey.weather else 0)


def best_at(journey: CrawlJourney, deed: ProcedureDeed, among: Sequence[Wayfarer]) -> list[Wayfarer]:
    """One of them, if there are any. Of equals it is the first."""
    sign = -1 if deed.check and deed.check.under else 1
    return [max(among, key=lambda who: sign * modifier_of(journey, who, deed.check))] if among else []


def _in_words(journey: CrawlJourney, check: ProcedureCheck, dice: str, target: int) -> str:
    if not check.under:
        return f"{journey.procedure.target_word or 'a target of'} {target}"
    sides = parse(dice).sides
    return f"{target} in {sides[0]}" if len(sides) == 1 else f"{target} or less"


def make_check(
    play: CrawlPlay, doing: Doing, who: Wayfarer, faces: Sequence[int] | None
) -> Generator[Event, None, ResultBand]:
    reckoning, name = reckon(play.state, doing, who), doing.deed.name
    check, term = reckoning.check, parse(reckoning.dice)
    roller = who.id if check.skill or doing.deed.is_personal else None
    roll = play.dice.roll(purpose_for(play, name, roller), term.sides, faces)
    thrown = term.total(iter(roll.faces))
    band = reckoning.band_of(thrown)
    verdict = Verdict(
        name=name,
        character=roller,
        total=thrown + reckoning.modifier,
        against=reckoning.against,
        target=reckoning.target,
        band=band.name,
    )
    yield doing.rolled(roll, name, roller, reckoning.modifier, house_rule=check.house_rule)
    yield SecretCheckSettled(verdict) if doing.secret else CheckSettled(verdict)
    return band


def purpose_for(play: CrawlPlay, what: str, character: str | None = None) -> str:
    """One command may come to the same roll on many days."""
    whose = f" of {character}" if character else ""
    return f"{what} #{play.nth(what + whose)}{whose}"
