"""Who sets out, and in a world on what date."""

from collections.abc import Sequence

from domain.errors import Refused
from domain.journey.commands import Plan
from domain.journey.homecoming import require_at_home
from domain.journey.play import Context
from domain.journey.state import UNFINISHED, Journey
from domain.journey.world import World
from domain.journey.world_events import WorldEntered
from domain.people import MAX_CHARACTERS, Recruit


def party_for(plan: Plan, context: Context, earlier: Journey | None) -> list[Recruit]:
    if earlier and earlier.status in UNFINISHED:
        raise Refused(f"{earlier.name} is not over yet; end it before another continues it.")
    if plan.characters:
        party = [context.recruit(who) for who in dict.fromkeys(plan.characters)]
        if not plan.even_if_away:
            require_at_home(party)
        return party
    usual = _usual_party(context, earlier)
    party = [who for who in usual if not who.away]
    if usual and not party:
        raise Refused("Everyone is on the road already; end their journey, or name those who go.")
    if not 1 <= len(party) <= MAX_CHARACTERS:
        raise Refused(
            f"A journey takes 1 to {MAX_CHARACTERS} characters, not {len(party)}; "
            "add some to the campaign, or name those who go."
        )
    return party


def _usual_party(context: Context, earlier: Journey | None) -> list[Recruit]:
    if earlier is None:
        return list(context.recruits.values())
    stayed = (who for who, each in earlier.characters.items() if each.presence != "left")
    return [context.recruits[who] for who in stayed if who in context.recruits]


def entering(world: World, journey: str, plan: Plan, party: Sequence[Recruit]) -> WorldEntered:
    day = world.day_of(plan.date) if plan.date else world.first_day_for(who.id for who in party)
    return WorldEntered(world=world.mark.world, journey=journey, day=day, since=world.mark.public_position)
