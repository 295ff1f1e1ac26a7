"""What a column holds, going by its heading as people write them."""

import re
from functools import lru_cache

from api.mapfiles.report import Column
from api.mapfiles.secrecy import IN_SIGHT, is_withheld, visibility_named
from api.mapfiles.text import without_brackets, words_of

_MAX_HEADING = 200
_NUMBER = "no|nr|num|number|id|key|code|ref|reference|label|index|coords?|coordinates?|pos|position"
_TEXT = "text|description|desc|info|information|summary"
_GM = "gm|dm|referee|judge|keeper"
_PLACE = (
    "pois?|points? of interest|places?|sites?|locations?|features?|landmarks?|lairs?|dungeons?|ruins?"
    "|structures?"
)
_SETTLEMENT = "settlements?|towns?|villages?|city|cities"

# Players' text is known only by these whole headings, since a wrong guess reads a secret out to them.
_FOR_PLAYERS = re.compile(
    rf"(({_TEXT}) )?((for|to) (the )?)?(players|player facing|read ?aloud|boxed text|box text)"
    rf"( ({_TEXT}|see|know))?( to (the )?players)?"
    rf"|(player|public) ({_TEXT})|({_TEXT}) (player|public)|what (the )?players (see|know)"
)

# Where one column is wanted and several fit, the one that fits the earlier pattern is taken.
_PATTERNS = (
    (Column.HEX, rf"(map )?(hex|hexes|hexagon)( ?({_NUMBER}|location|address))*"),
    (Column.HEX, r"(map |grid )?(coords?|coordinates?)|xxyy|x ?y|col(umn)? row|(map|grid) ref(erence)?"),
    (Column.COL, rf"(hex |grid |map )?col(umn)?( ({_NUMBER}))?"),
    (Column.ROW, rf"(hex |grid |map )?row( ({_NUMBER}))?"),
    (Column.Q, rf"(hex |axial |coord )?q( ({_NUMBER}|axial))?"),
    (Column.R, rf"(hex |axial |coord )?r( ({_NUMBER}|axial))?"),
    (Column.COL, rf"(hex |grid |map |coord |pos )?xx?( ?({_NUMBER}))?"),
    (Column.ROW, rf"(hex |grid |map |coord |pos )?yy?( ?({_NUMBER}))?"),
    (Column.TERRAIN, r"(hex |main |primary |base |dominant )?terrains?( ?(type|name|1))?|type of terrain"),
    (Column.TERRAIN, r"(hex |main |primary )?biomes?( ?(type|name))?|terrain biome|biome terrain"),
    (Column.TERRAIN, r"land|landscape|land ?type|ground|environment|geography|topography"),
    (Column.REGION, r"(regions?|area|zone|province|realm|kingdom|territory|domain)( name)?"),
    (Column.SETTLEMENT, rf"({_SETTLEMENT})(( or| and)? ({_SETTLEMENT}))*( names?)?"),
    (
        Column.PLACE,
        rf"((hex|key|keyed|notable|main|major|minor|special|hidden|adventure) )?({_PLACE}|{_SETTLEMENT})"
        rf"(( or| and)? ({_PLACE}|{_SETTLEMENT}))*( names?)?( ?\d)?",
    ),
    (Column.NAME, r"(hex )?(name|title)"),
    (Column.SECRET, rf"(secret|({_GM})( only)?) ({_PLACE}|{_SETTLEMENT})( names?)?"),
    (Column.KIND, rf"(({_PLACE}|{_SETTLEMENT}|hex|tile) )?(type|kind|category)|settlement size"),
    (Column.VISIBILITY, rf"visibility|{IN_SIGHT}|(is )?(hidden|secret)|(is )?(gm|dm) only"),
    (Column.DESCRIPTION, rf"((hex|short|long|full|{_GM}|{_PLACE}) )?(descriptions?|desc|details?|summary)"),
    (Column.NOTES, rf"((hex|{_GM}) )?(notes?|comments?|text|contents?|info|entry|key)"),
    (Column.ROAD, r"(has )?(roads?|trails?)( (name|sides?|to))?"),
    (Column.RIVER, r"(has )?rivers?( (name|sides?|to))?"),
    (Column.FORD, r"(has |river )?(fords?|bridges?)(( or| and)? (fords?|bridges?))?( name)?"),
    (Column.CLIFF, r"(has )?cliffs?( (name|sides?))?"),
    (Column.WATER, r"(has |fresh )?water( source)?"),
    (Column.WOOD, r"(has |fire ?)?wood"),
)
_COMPILED = [(meaning, re.compile(pattern)) for meaning, pattern in _PATTERNS]
_MAY_BE_HEX = re.compile(rf"{_NUMBER}|location|loc|place|cell|tile|grid|name|")

Guess = tuple[int, Column]  # The lower the number, the better the heading fits.
UNKNOWN: Guess = len(_PATTERNS), Column.OTHER


def guess(heading: str) -> Guess:
    return _guess(heading) if len(heading) <= _MAX_HEADING else UNKNOWN


def may_be_hex(heading: str) -> bool:
    """Whether labels under this heading would be hexes."""
    words = words_of(heading)
    return bool(heading and _MAY_BE_HEX.fullmatch(words)) or "hex" in words


@lru_cache(maxsize=1_024)
def _guess(heading: str) -> Guess:
    words = words_of(heading)
    if _FOR_PLAYERS.fullmatch(words):
        return 0, Column.PLAYERS
    rank, meaning = _first_fit(words) or _first_fit(words_of(without_brackets(heading))) or UNKNOWN
    if meaning in (Column.ROAD, Column.RIVER, Column.FORD, Column.CLIFF) and is_withheld(words):
        return UNKNOWN  # Players see the lines of any hex that they enter.
    if meaning in (Column.SETTLEMENT, Column.PLACE, Column.NAME) and visibility_named(words) == "secret":
        return rank, Column.SECRET
    return rank, Column.PLACE if meaning is Column.SETTLEMENT and "hidden" in words else meaning


def _first_fit(words: str) -> Guess | None:
    fits = ((rank, meaning) for rank, (meaning, pattern) in enumerate(_COMPILED) if pattern.fullmatch(words))
    return next(fits, None)
