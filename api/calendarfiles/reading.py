"""Recognising a calendar file by its fields."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Raw

from api.calendarfiles import foundry, simple_calendar
from api.calendarfiles.drafts import checked
from api.mapfiles.report import Remarks
from api.mapfiles.text import load_json
from domain.decoding import decode
from domain.errors import Invalid, TooLarge, Unreadable
from domain.values import Value
from domain.world.calendar import Calendar

MAX_FILE = 2_000_000


class CalendarFormat(StrEnum):
    """`json` is Cairnway's own."""

    JSON = "json"
    SIMPLE_CALENDAR = "simple-calendar"
    FOUNDRY = "foundry"


class CalendarReading(Value):
    """A calendar file, as it was read."""

    calendar: Annotated[Calendar, Meta(description="To be sent to `set-calendar`.")]
    format: CalendarFormat
    remarks: Annotated[tuple[str, ...], Meta(description="What was left out, changed or assumed.")]


def read_calendar(content: bytes) -> CalendarReading:
    if len(content) > MAX_FILE:
        raise TooLarge(f"A calendar file may have at most {MAX_FILE:,} bytes. Export it without its notes.")
    remarks = Remarks()
    draft, format_ = _draft(_parsed(content), remarks)
    return CalendarReading(checked(draft), format_, tuple(remark.message for remark in remarks.listed()))


def _parsed(content: bytes) -> dict[str, object]:
    try:
        file = decode(load_json(content, Raw), object, whole="The file")
    except Unreadable as error:
        raise Invalid(str(error)) from None
    return file if isinstance(file, dict) else {}


def _draft(file: dict[str, object], remarks: Remarks) -> tuple[object, CalendarFormat]:
    match file:
        case {"static_data": _}:
            raise Invalid(
                "This is a Fantasy-Calendar export, which cannot be read."
                " Write the calendar in Cairnway's JSON, or export it from Simple Calendar."
            )
        case {"exportVersion": _} | {"calendars": _}:
            return simple_calendar.read_export(file, remarks), CalendarFormat.SIMPLE_CALENDAR
        case {"monthSettings": _}:
            return simple_calendar.read_old_export(file, remarks), CalendarFormat.SIMPLE_CALENDAR
        case {"calendar": {"months": [{"numberOfDays": _}, *_]} | {"currentDate": _}}:
            return simple_calendar.read_preset(file, remarks), CalendarFormat.SIMPLE_CALENDAR
        case {"months": [{"numberOfDays": _}, *_]}:
            return simple_calendar.read_preset({"calendar": file}, remarks), CalendarFormat.SIMPLE_CALENDAR
        case {"days": {"values": _}} | {"months": {"values": _}}:
            return foundry.read_config(file, remarks), CalendarFormat.FOUNDRY
        # A reading that was saved, or the body of `set-calendar`.
        case {"calendar": dict(calendar)}:
            return calendar, CalendarFormat.JSON
        case _ if file.keys() & Calendar.__struct_fields__:
            return file, CalendarFormat.JSON
    raise Invalid("The file is not a calendar. Send the JSON of Simple Calendar, Foundry or Cairnway.")
