"""The story so far as Markdown, fit to read to the players: from the public events that stand."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain, groupby, takewhile
from operator import attrgetter
from typing import Any, NamedTuple

from domain.audit.evenings import starts
from domain.audit.markdown import inert
from domain.events import Event
from domain.games import Game
from domain.journey.state import Journey
from domain.journey.story import Storyteller
from domain.journey.travel.events import HappeningWithdrawn
from domain.journey.wording import sentence
from domain.journey.world import World
from domain.timeline.commits import EventMetadata
from domain.timeline.record import Record


class _Heard(NamedTuple):
    leg: int
    position: int
    event: Event
    metadata: EventMetadata


@dataclass(frozen=True)
class Recap:
    """`journey` and `record` are the players'. A `full` one has every line, and a bullet for each command."""

    game: Game
    journey: Journey
    record: Record[Any]
    full: bool = False
    world: World | None = None

    def whole(self, only_leg: int | None = None) -> Iterator[str]:
        heard = self._heard(only_leg or 1)
        if only_leg:
            heard = takewhile(lambda each: each.leg == only_leg, heard)
        return self._written(heard, 0, "#")

    def since(self, leg: int, position: int, heading: str) -> Iterator[str]:
        """From a command that was sent in this leg."""
        return self._written(self._heard(leg), position, heading)

    def _heard(self, from_leg: int) -> Iterator[_Heard]:
        record = self.record
        for commit in record.towards_leg(from_leg) if from_leg > 1 else record.along(record.own.path):
            if commit.leg >= from_leg:
                for event, metadata in commit.with_metadata(commit.details(), gm=False):
                    if metadata.leg >= from_leg:
                        yield _Heard(metadata.leg, commit.public_position, event, metadata)

    def _written(self, heard: Iterable[_Heard], start: int, heading: str) -> Iterator[str]:
        yield f"{heading} {inert(self.journey.name)}\n"
        body = self._body(heard, start, heading)
        yield next(body, "\nThere is nothing to tell.\n")
        yield from body

    def _body(self, heard: Iterable[_Heard], start: int, heading: str) -> Iterator[str]:
        teller = self.game.storyteller(self.journey)
        for _, within in groupby(_from(start, heard, teller), key=attrgetter("leg")):
            yield from self._chapter(within, heading, teller)
        yield from _paragraph("\nAll told: ", teller.net_changes())

    def _chapter(self, heard: Iterator[_Heard], heading: str, teller: Storyteller[Any]) -> Iterable[str]:
        first = next(heard)
        heard, where = chain((first,), heard), first.metadata.where
        date = f": {inert(self.world.date_text(where.day))}" if where and self.world else ""
        title = f"\n{heading}# {self.game.leg_word.capitalize()} {first.leg}{date}\n\n"
        return chain((title,), _bullets(heard)) if self.full else _paragraph(title, _told(teller, heard))


def last_evenings(
    recaps: Sequence[Recap], evenings: int, gap: timedelta, heading: str
) -> list[Iterator[str]]:
    """The part of each journey that was played then, in the order that they were taken up."""
    found = starts([each.record for each in recaps], evenings, gap)
    return [recaps[start.journey].since(start.leg, start.position, heading) for start in found]


def _from(start: int, heard: Iterable[_Heard], teller: Storyteller[Any]) -> Iterator[_Heard]:
    for each in heard:
        if each.position >= start:
            yield each
        else:
            teller.recall(each.event)


def _bullets(heard: Iterable[_Heard]) -> Iterator[str]:
    for _, command in groupby(heard, key=attrgetter("position")):
        yield f"- {inert(' '.join(each.metadata.narration for each in command))}\n"


def _told(teller: Storyteller[Any], heard: Iterable[_Heard]) -> Iterator[str]:
    """What the GM set aside within the leg is left out."""
    said: list[str] = []
    for each in heard:
        if not (isinstance(each.event, HappeningWithdrawn) and _unsay(said, each.event.text)):
            said += teller.tell(each.event, each.metadata.narration)
    yield from (*said, *teller.end_leg())


def _unsay(said: list[str], text: str) -> bool:
    for at in reversed(range(len(said))) if text else ():
        if said[at].endswith(sentence(text)):
            del said[at]
            return True
    return False


def _paragraph(opening: str, sentences: Iterable[str]) -> Iterator[str]:
    """Nothing at all, if there is nothing to say."""
    said = False
    for each in filter(None, sentences):
        yield (" " if said else opening) + inert(each)
        said = True
    if said:
        yield "\n"
