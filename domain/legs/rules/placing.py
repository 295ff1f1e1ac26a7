"""Placing telegraphs."""

from collections.abc import Container, Iterator, Sequence

from domain.errors import Refused
from domain.events import Event
from domain.legs.commands.gm import PlaceTelegraph
from domain.legs.events.telegraphs import BudgetExceeded, FollowerAppeared, TelegraphPlaced
from domain.legs.reducer import LegPlay
from domain.legs.state import LegJourney
from domain.legs.threats import Follower, Telegraph
from domain.people import Actor
from domain.threats import Danger, Threat

MAX_TELEGRAPHS = 200
MAX_FOLLOWERS = 10


def targets(journey: LegJourney, threat: Threat) -> Sequence[str | None]:
    """The character that each of its telegraphs is aimed at; None for the way or a clock."""
    if not threat.is_personal:
        return [None] if threat.target != "deadline" or journey.deadline_die else []
    line = [who for who in journey.marching_order if journey.characters[who].presence == "present"]
    match threat.aimed_at:
        case "everyone":
            return line
        case "first":
            return line[:1]
        case "last":
            return line[-1:]
        case chosen:
            return [who for who in line if who in chosen]


def obstacle(journey: LegJourney, threat: Threat) -> str | None:
    """Why a threat cannot apply just now, if it cannot."""
    count = len(targets(journey, threat))
    if not count:
        return "nobody that it is aimed at is here" if threat.is_personal else "no deadline is running"
    if len(journey.telegraphs) + count > MAX_TELEGRAPHS:
        return f"at most {MAX_TELEGRAPHS} telegraphs stand at once"
    if threat.returns and len(journey.followers) >= MAX_FOLLOWERS:
        return f"at most {MAX_FOLLOWERS} threats follow the crew at once"
    return None


def require_placeable(journey: LegJourney, threat: Threat) -> None:
    if why := obstacle(journey, threat):
        raise Refused(f"{threat.text} cannot be placed: {why}.")


def check_danger(danger: Danger) -> None:
    if danger.fault:
        raise Refused(danger.fault)


def check_threat(crew: Container[str], threat: Threat) -> None:
    check_danger(threat)
    if not isinstance(threat.aimed_at, str) and not all(who in crew for who in threat.aimed_at):
        raise Refused(f"{threat.text} is aimed at a character who is not on this journey; pick one who is.")


def place(play: LegPlay, threat: Threat, source: str) -> Iterator[Event]:
    yield from aim(play, threat, source)
    if threat.returns:
        yield FollowerAppeared(Follower(source, threat))
    yield from warn_of_budget(play.state)


def aim(play: LegPlay, threat: Threat, source: str, *, hunger: bool = False) -> Iterator[Event]:
    danger = {field: getattr(threat, field) for field in Danger.__struct_fields__}
    for who in targets(play.state, threat):
        minted = play.dice.new_id(f"telegraph from {source} at {who or threat.target}")
        yield TelegraphPlaced(Telegraph(id=minted, source=source, character=who, hunger=hunger, **danger))


def warn_of_budget(journey: LegJourney) -> Iterator[Event]:
    if journey.budget_spent > journey.budget:
        yield BudgetExceeded(journey.budget_spent, journey.budget)


def check_place(journey: LegJourney, command: PlaceTelegraph, actor: Actor) -> None:
    check_threat(journey.characters, command.threat)
    require_placeable(journey, command.threat)


def place_telegraph(play: LegPlay, command: PlaceTelegraph) -> Iterator[Event]:
    return place(play, command.threat, play.dice.new_id("source"))
