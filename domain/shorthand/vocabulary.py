"""What a label, a direction or a name means."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from domain.describing import shortened
from domain.errors import Refused
from domain.journey.state import Journey
from domain.land.grid import DIRECTIONS_BY_NAME, Direction, Hex, Lettering, label
from domain.land.labels import hex_labelled
from domain.land.state import LandJourney
from domain.values import MAX_ID, Value

_BETWEEN_WORDS = re.compile(r"[-_ ]")
_ACCENTS_AND_COMMAS = re.compile("[\u0300-\u036f,]")


class Vocabulary(Value):
    """`casts` are characters' names by id, the likeliest to be meant first."""

    casts: Sequence[Mapping[str, str]] = ()
    lettering: Lettering | None = None

    @property
    def sample_label(self) -> str:
        return label(Hex(3, 4), self.lettering)

    def hex(self, text: str) -> Hex | None:
        return hex_labelled(text, self.lettering)

    def character(self, text: str) -> str:
        """By id, else by whole name, else by any of its words. Anything else is for a rule to refuse."""
        if any(text in cast for cast in self.casts):
            return text
        wanted = _words(text)
        for fits in (wanted.__eq__, set(wanted).issubset) if wanted else ():
            for cast in self.casts:
                found = [each for each, name in cast.items() if fits(_words(name))]
                if len(found) > 1:
                    names = ", ".join(f"{cast[each]} ({each})" for each in found[:5])
                    raise Refused(f"{text} could be more than one character: {names}. Give an id.")
                if found:
                    return found[0]
        if len(text) > MAX_ID:
            raise Refused(f"No character is called {shortened(text, MAX_ID)}")
        return text


def vocabulary_of(journey: Journey, campaign_cast: Mapping[str, str]) -> Vocabulary:
    """Someone who has left the journey gives way to a namesake who is on it."""
    cast = {each.id: each.name for each in journey.characters.values() if each.presence != "left"}
    return Vocabulary((cast, campaign_cast), journey.lettering if isinstance(journey, LandJourney) else None)


def direction(text: str) -> Direction | None:
    return DIRECTIONS_BY_NAME.get(_BETWEEN_WORDS.sub("", text).lower())


def _words(name: str) -> list[str]:
    """A phone's keyboard curls an apostrophe, and people leave accents off."""
    plain = _ACCENTS_AND_COMMAS.sub("", unicodedata.normalize("NFKD", name))
    return plain.casefold().replace("\u2019", "'").split()
