"""Activities and roles."""

from collections.abc import Iterator

from domain.crawl.commands import TakeActivity, TakeRole
from domain.crawl.events import ActivityBegun, RoleTaken
from domain.crawl.procedure.deeds import ProcedureActivity
from domain.crawl.procedure.words import named
from domain.crawl.reducer import CrawlPlay
from domain.crawl.rules.checks import Doing, best_at
from domain.crawl.rules.conditions import unmet
from domain.crawl.rules.moments import Reports, carry_out
from domain.crawl.rules.pace import make_headway, require_company
from domain.crawl.sheets import Wayfarer
from domain.crawl.state import CrawlJourney
from domain.errors import Refused
from domain.events import Event
from domain.journey.ruleset import require_member, require_player_of
from domain.journey.state import find_present
from domain.journey.wording import listed
from domain.people import Actor


def activity_of(journey: CrawlJourney, command: TakeActivity) -> ProcedureActivity:
    return named(journey.procedure.activities, command.activity, "activity")


def doer_of(journey: CrawlJourney, command: TakeActivity) -> Wayfarer:
    """For the company, it is whoever is best."""
    activity = activity_of(journey, command)
    if activity.is_personal != (command.character is not None):
        whose = "one character's; say whose" if activity.is_personal else "the whole company's; name nobody"
        raise Refused(f"{activity.name} is {whose}.")
    if command.character:
        return find_present(journey.characters, command.character)
    require_company(journey)
    return best_at(journey, activity, journey.company)[0]


def cost_of(journey: CrawlJourney, activity: ProcedureActivity) -> int:
    if activity.takes == "terrain":
        return journey.cost_of(journey.here.terrain or "") or journey.procedure.land.open_cost
    return activity.takes if isinstance(activity.takes, int) else 0


def points_owed(journey: CrawlJourney, activity: ProcedureActivity) -> int:
    """Finishing one that costs points takes at least one, though the GM has since made it cheaper."""
    cost = cost_of(journey, activity)
    return cost and max(1, journey.owed(cost, journey.position, activity.name))


def why_not(journey: CrawlJourney, activity: ProcedureActivity, who: Wayfarer) -> str | None:
    name, part = activity.name, journey.part.name
    if activity.when and (needs := list(unmet(activity.when, journey, who))):
        return f"{name} can be done only {listed(needs)}."
    if owed := points_owed(journey, activity):
        left = journey.points_left
        is_short = left < owed and not (left and journey.carries_leftover)
        return (
            f"{name} takes {journey.points_text(owed)}, and the {part} has too little left."
            if is_short
            else None
        )
    if (who.id if activity.is_personal else None) in journey.busy:
        return f"{who.name if activity.is_personal else 'The company'} has had this {part}'s activity."
    if activity.takes == "part" and (journey.moved or journey.spent > 0):
        return f"{name} takes the whole {part}, and some of this one is spent."
    return None


def check_activity(journey: CrawlJourney, command: TakeActivity, actor: Actor) -> None:
    if command.character:
        require_player_of(journey, command.character, actor)
    else:
        require_member(journey, actor, "choose for the company")
    if reason := why_not(journey, activity_of(journey, command), doer_of(journey, command)):
        raise Refused(reason)


def take_activity(play: CrawlPlay, command: TakeActivity) -> Iterator[Event]:
    who = doer_of(play.state, command)
    reports = {who.id: command.faces} if command.faces else {}
    yield from _take(play, activity_of(play.state, command), who, reports)
    if reports:
        play.dice.refuse_report("check", command.faces, "No check is made for that now; leave the faces out.")


def _take(play: CrawlPlay, activity: ProcedureActivity, who: Wayfarer, reports: Reports) -> Iterator[Event]:
    journey, owed = play.state, points_owed(play.state, activity)
    if owed > journey.points_left:
        yield make_headway(journey, cost_of(journey, activity), journey.position, activity.name)
        return
    doer = who.id if activity.is_personal else None
    yield ActivityBegun(activity=activity.name, character=doer, points=owed, stays=activity.takes == "part")
    yield from carry_out(play, Doing(activity), [who], reports)


def duty_of(journey: CrawlJourney, who: Wayfarer) -> ProcedureActivity | None:
    """The activity of their role, if they can take it now."""
    name = who.role and named(journey.procedure.roles, who.role, "role").activity
    activity = named(journey.procedure.activities, name, "activity") if name else None
    return activity if activity and not why_not(journey, activity, who) else None


def do_duties(play: CrawlPlay) -> Iterator[Event]:
    for character in [who.id for who in play.state.company if who.role]:
        who = play.state.characters[character]
        if activity := duty_of(play.state, who):
            yield from _take(play, activity, who, {})


def check_role(journey: CrawlJourney, command: TakeRole, actor: Actor) -> None:
    require_player_of(journey, command.character, actor)
    find_present(journey.characters, command.character)
    if command.role:
        role = named(journey.procedure.roles, command.role, "role")
        if role.by_gm and not actor.is_gm and journey.characters[command.character].role != role.name:
            raise Refused(f"Only the GM can make someone {role.name}.")
        others = [
            who.name for who in journey.company if who.role == role.name and who.id != command.character
        ]
        if role.most and len(others) >= role.most:
            raise Refused(f"There is no room for another {role.name} beside {listed(others)}.")


def take_role(play: CrawlPlay, command: TakeRole) -> Iterator[Event]:
    yield RoleTaken(
        command.character, command.role and named(play.state.procedure.roles, command.role, "role").name
    )
