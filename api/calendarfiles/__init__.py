"""Reading calendars from the files that other tools write, and from our own."""

from api.calendarfiles.reading import CalendarFormat, CalendarReading, read_calendar

__all__ = ["CalendarFormat", "CalendarReading", "read_calendar"]
