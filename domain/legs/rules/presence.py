"""Characters who join, sit out or leave."""

from collections.abc import Iterator

from domain.errors import Refused
from domain.events import Event
from domain.journey.state import ChoiceOwed, decisions_of
from domain.legs.events.crew import CrewMemberJoined, HelpEnded
from domain.legs.events.telegraphs import TelegraphWithdrawn
from domain.legs.reducer import LegPlay
from domain.legs.rules.open_rolls import close_as_it_stands, drop_moot_answers
from domain.legs.rules.setting_out import as_member
from domain.legs.state import LegJourney
from domain.people import Recruit


def enlist(play: LegPlay, recruit: Recruit) -> Iterator[Event]:
    yield CrewMemberJoined(as_member(play, recruit))


def excuse(play: LegPlay, character: str) -> Iterator[Event]:
    for decision, roll in play.state.open_rolls.items():
        if roll.character == character:
            yield from close_as_it_stands(play, decision)
    for telegraph in play.state.telegraphs.values():
        if telegraph.character == character:
            yield TelegraphWithdrawn(telegraph.id, "target_gone")
    yield from drop_moot_answers(play)
    for helper, offer in play.state.help_offered.items():
        if character in (helper, offer.to):
            yield HelpEnded(helper, taken_up=False)


def require_free(journey: LegJourney, character: str) -> None:
    """Going makes telegraphs and choices lapse, so a player could shed them by sitting out and rejoining."""
    name = journey.characters[character].name
    for telegraph in journey.telegraphs.values():
        if telegraph.character == character:
            raise Refused(
                f"{telegraph.text} is aimed at {name}; see it through, or ask the GM to excuse them."
            )
    if owed := decisions_of(journey, character):
        raise ChoiceOwed(f"{name} has a choice to make; settle it, or ask the GM to excuse them.", owed)
