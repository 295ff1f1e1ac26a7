"""What the readers share: from a file's JSON to its parts, and from a draft to a calendar that holds."""

from collections.abc import Iterable, Iterator
from typing import Annotated, TypeVar, dataclass_transform

from msgspec import Meta, Struct, ValidationError, convert, field, json
from msgspec.structs import replace

from api.mapfiles.report import Remarks, quoted
from api.mapfiles.text import one_line
from domain.decoding import decode
from domain.errors import Invalid, Refused
from domain.journey.dates import Date
from domain.validation import find_fault
from domain.values import MAX_NAME
from domain.world.calendar import Calendar
from domain.world.years import LeapRule, Month

T = TypeVar("T")

Number = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]

_LONGEST_NAME = MAX_NAME // 2


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Foreign(Struct, frozen=True, rename="camel"):
    """Part of another tool's file. Fields that are not declared are passed over."""


def shaped(file: object, shape: type[T], tool: str) -> T:
    """Not strictly, since the tools' forms have saved numbers as text."""
    try:
        return convert(file, shape, strict=False)
    except ValidationError:
        fault = find_fault(file, shape, strict=False)
        raise Invalid(f"This {tool} file cannot be read. {fault.sentence('It')}", fault.pointer) from None


def checked(draft: object) -> Calendar:
    """Holds a calendar, or the JSON values of one, to all that `set-calendar` does."""
    calendar: Calendar = decode(json.encode(draft), Calendar, whole="The calendar")
    try:
        calendar.check()
    except Refused as refusal:
        raise Invalid(str(refusal)) from None
    return calendar


def name_of(text: str, kind: str, remarks: Remarks) -> str:
    name = one_line(text, f"A {kind}'s name")
    if not name:
        remarks.add(f'A {kind} has no name, and is called "{kind.capitalize()}".')
    elif len(name) > _LONGEST_NAME:
        remarks.add(f"The name {quoted(name)} was cut to {_LONGEST_NAME} characters.")
    return name[:_LONGEST_NAME] or kind.capitalize()


def month_names(texts: Iterable[str], remarks: Remarks) -> Iterator[str]:
    """Dates name their months, so namesakes are told apart by their place in the year."""
    taken: set[str] = set()
    for number, text in enumerate(texts, 1):
        name = name_of(text, "month", remarks).strip()
        if name.casefold() in taken:
            name = f"{name[: _LONGEST_NAME - len(f' ({number})')]} ({number})"
            remarks.add(f"Month {number} has the name of an earlier one, and is called {quoted(name)}.")
        taken.add(name.casefold())
        yield name


def outline(
    months: Iterable[Month], rules: Iterable[LeapRule], weekdays: Iterable[str], year: int
) -> Calendar:
    """A calendar with no seasons or moons yet, which starts with `year`."""
    draft = Calendar(
        months=tuple(months), leap_rules=tuple(rules), weekdays=tuple(weekdays), seasons=(), moons=()
    )
    try:
        years = draft.years
    except Refused as refusal:
        raise Invalid(str(refusal)) from None
    return replace(draft, start=Date(*years.locate(years.month_start(year, 1))))


def with_weekday(calendar: Calendar, year: int, weekday: int) -> Calendar:
    """The calendar in which `year` begins on `weekday`, counted from 0."""
    first = (weekday - calendar.years.weekdays_before(year, 1)) % (len(calendar.weekdays) or 1)
    return replace(calendar, first_weekday=first + 1)
