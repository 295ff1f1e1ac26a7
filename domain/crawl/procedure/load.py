"""The most work that a day of a procedure can be, in dice and effects."""

from domain.crawl.procedure.deeds import COMPANY, ProcedureDeed
from domain.crawl.procedure.effects import CounterEffect
from domain.crawl.procedure.model import Procedure
from domain.people import MAX_CHARACTERS
from domain.tables.notation import parse

MAX_LOAD = 10_000


def daily_load(procedure: Procedure) -> int:
    """For the largest company, with one step and one forced march."""
    parts, duties = len(procedure.parts), {role.activity for role in procedure.roles}
    return sum(
        _load(rule) * (1 if rule.daily else sum(parts if at in ("part", "part_end") else 1 for at in rule.at))
        for rule in procedure.rules
    ) + sum(_load(activity) * parts for activity in procedure.activities if activity.name in duties)


def _load(deed: ProcedureDeed) -> int:
    dice = [deed.check.dice, *(shift.dice for shift in deed.check.shifts)] if deed.check else []
    effects = (
        (1 + _count(each.thrown))
        * (MAX_CHARACTERS if isinstance(each, CounterEffect) and each.everyone else 1)
        for each in deed.every_effect()
    )
    return (1 + max(map(_count, dice), default=0) + sum(effects)) * (
        1 if deed.who == COMPANY else MAX_CHARACTERS
    )


def _count(dice: str | None) -> int:
    return len(parse(dice).sides) if dice else 0
