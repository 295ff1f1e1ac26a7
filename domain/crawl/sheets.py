"""A character: their sheet in the campaign, and what a crawl keeps of them."""

from typing import Annotated

from msgspec import Meta

from domain.journey.state import Traveller
from domain.people import Sheet
from domain.values import Count, ShortName

MAX_KINDS = 50

SkillModifier = Annotated[int, Meta(ge=-99, le=99)]


class CrawlSheet(Sheet, tag="crawl", kw_only=True):
    """A character's numbers for crawls. Letter case does not matter in their names."""

    speed: Annotated[Count | None, Meta(description="By default, the procedure's usual speed.")] = None
    skills: Annotated[
        dict[ShortName, SkillModifier],
        Meta(max_length=MAX_KINDS, description="Modifiers to checks. One that is left out is 0."),
    ] = {}
    counters: Annotated[
        dict[ShortName, Count],
        Meta(max_length=MAX_KINDS, description="One that is left out starts as the procedure says."),
    ] = {}


class Wayfarer(Traveller, kw_only=True):
    """A member of the company."""

    speed: Annotated[int | None, Meta(description="Before any counter's effect. Null is the usual speed.")]
    skills: dict[str, int]
    counters: Annotated[dict[str, int], Meta(description="The procedure's, and any others on their sheet.")]
    role: str | None = None

    def skill(self, name: str) -> int:
        return self.skills.get(name.lower(), 0)
