"""Free dice, and rolls on the campaign's tables."""

from collections.abc import Iterable, Iterator, Sequence

from domain.errors import Forbidden, Refused
from domain.events import Event
from domain.journey.events import rolled, rolled_in_secret
from domain.journey.play import Play
from domain.journey.ruleset import require_player_of
from domain.journey.state import J, Journey
from domain.journey.travel.commands import RollDice, RollOnTable
from domain.journey.travel.events import DiceCounted, SecretDiceCounted, SecretTableRead, TableRead
from domain.journey.travel.hooks import TravelHooks
from domain.journey.wording import listed
from domain.people import Actor
from domain.tables.library import FiledTable, Library
from domain.tables.notation import parse
from domain.tables.rolling import Drawing, Drawn
from domain.threats import Threat

NO_SUCH_TABLE = "The campaign has no such table; upload it first."


def check_roll_dice(journey: Journey, command: RollDice, actor: Actor) -> None:
    if command.secret and not actor.is_gm:
        raise Forbidden("Only the GM may roll in secret.")
    if command.character:
        require_player_of(journey, command.character, actor)
    if not parse(command.dice).sides:
        raise Refused(f'"{command.dice}" has no dice. Write dice such as 2d6+1.')


def roll_dice(play: Play[J], command: RollDice) -> Iterator[Event]:
    term, notation = parse(command.dice), command.dice.strip()
    roll, label = play.dice.roll("roll", term.sides, command.faces), command.label.strip() or notation
    total = term.total(iter(roll.faces))
    if command.secret:
        yield from (rolled_in_secret(roll, label, command.character), SecretDiceCounted(notation, total))
    else:
        yield from (rolled(roll, label, command.character), DiceCounted(notation, total))


def tables_for(play: Play[J], use: str) -> Library:
    """A command that is played again reads them as they were when it first had this use for them."""
    tables = play.context.tables
    return tables.at(play.dice.edition(use, tables.latest.edition))


def find_table(play: Play[J], id_or_name: str) -> tuple[Library, FiledTable | None]:
    library = tables_for(play, id_or_name)
    return library, library.find(id_or_name)


def roll_on_table(hooks: TravelHooks[J], play: Play[J], command: RollOnTable) -> Iterator[Event]:
    library, filed = find_table(play, command.table)
    if filed is None:
        raise Refused(NO_SUCH_TABLE)
    name, drawn = filed.table.name, Drawing(library, filed, play.dice, "table", command.faces).roll()
    if command.secret or drawn.is_secret:
        yield from read_in_secret(drawn, name)
        return
    yield from read_aloud(drawn, name, TableRead(name, words_of(drawn)))
    yield from place_all(hooks, play, drawn.telegraphs, sources_for(play, drawn.telegraphs, "source"))


def read_aloud(drawn: Drawn, table: str, reading: Event) -> Iterator[Event]:
    """Players' dice all bear the first table's name, since the others' names are the GM's."""
    yield from (rolled(each.roll, table) for each in drawn.thrown if not each.secret)
    yield reading
    yield from (rolled_in_secret(each.roll, each.table) for each in drawn.thrown if each.secret)
    if drawn.notes:
        yield SecretTableRead(table, "", drawn.notes)


def read_in_secret(drawn: Drawn, table: str) -> Iterator[Event]:
    yield from secret_dice(drawn)
    yield SecretTableRead(table, words_of(drawn), drawn.notes)


def secret_dice(drawn: Drawn) -> Iterator[Event]:
    return (rolled_in_secret(each.roll, each.table) for each in drawn.thrown)


def words_of(drawn: Drawn) -> str:
    return drawn.text or listed((threat.text for threat in drawn.telegraphs), none="")


def sources_for(play: Play[J], threats: Sequence[Threat], purpose: str) -> tuple[str, ...]:
    return tuple(play.dice.new_id(f"{purpose} {n}" if n else purpose) for n in range(len(threats)))


def place_all(
    hooks: TravelHooks[J], play: Play[J], threats: Iterable[Threat], sources: Iterable[str]
) -> Iterator[Event]:
    for threat, source in zip(threats, sources, strict=True):
        if hooks.can_place(play.state, threat):
            yield from hooks.place(play, threat, source)
