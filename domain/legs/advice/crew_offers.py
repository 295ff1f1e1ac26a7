"""What each character might do."""

from collections.abc import Callable, Collection, Iterable, Iterator

from msgspec.structs import replace

from domain.journey.advice import MORE, Ask, Proposal, ask_which
from domain.journey.commands import Command
from domain.journey.state import Choice, present
from domain.journey.wording import character_choices, name_choices
from domain.legs.commands import crew, rolls
from domain.legs.crew import CrewMember
from domain.legs.rules.opposition import open_answer
from domain.legs.rules.warding import interceptable
from domain.legs.state import LegJourney
from domain.legs.steps import D12, die_of
from domain.legs.threats import Telegraph
from domain.legs.wording import ACTION_NAMES, DICE, telegraph_text

_ACTION = "1 action"
_FEW = 8
_NAMED_FOR: dict[type[rolls.Attempt], tuple[str, ...]] = {
    rolls.FindWay: ("find the way", "move"),
    rolls.FeedCrew: ("feed the crew", "hunt", "forage"),
    rolls.StudyRoad: ("study the road", "study"),
}
_ASK_DEED = Ask(field="text", label="What they do", kind="text", required=True)
_ASK_DIE = Ask(field="opposing_die", label="Against a die of", kind="number", choices=DICE)
_ASK_OTHERS = Ask(field="against_others", label="The other telegraphs' dice", kind="numbers", reports=True)
_ROLL_ASKS = (
    Ask(field="dice", label="Reshare into dice of", kind="numbers", group=MORE),
    Ask(field="accept_miss", label="Accept a miss", kind="flag", group=MORE),
    Ask(field="faces", label="Faces rolled", kind="numbers", reports=True),
    Ask(field="against", label="The opposing die", kind="number", reports=True),
)


def crew_proposals(journey: LegJourney) -> Iterator[Proposal]:
    for member in present(journey.characters):
        yield from _rolls(journey, member)
        yield from _actions(journey, member)
        yield from _free_deeds(journey, member)
    order = character_choices(journey.characters[who] for who in journey.marching_order)
    yield Proposal(
        command=crew.SetMarchingOrder(order=journey.marching_order),
        label="Change the marching order",
        edits=True,
        asks=(Ask(field="order", label="Front to back", kind="choices", choices=order, ordered=True),),
    )


def telegraph_choices(journey: LegJourney, telegraphs: Iterable[Telegraph]) -> tuple[Choice, ...]:
    return tuple(Choice(telegraph.id, telegraph_text(journey, telegraph)) for telegraph in telegraphs)


def _rolls(journey: LegJourney, member: CrewMember) -> Iterator[Proposal]:
    who = member.id
    helpers = character_choices(
        journey.characters[by] for by, offer in journey.help_offered.items() if offer.to == who
    )
    asks = (
        *_effort_asks(journey, member),
        *_pick("truths", "Truths that fit", name_choices(journey.truths)),
        *_pick("helpers", "Take up help from", helpers),
        *_ROLL_ASKS,
    )

    def roll(command: rolls.Attempt, label: str, *first: Ask) -> Proposal:
        proposal = _propose(who, command, label, _ACTION, *first, *asks)
        return replace(proposal, caution=_needless(journey, command))

    yield roll(_practised(rolls.FindWay(character=who), member), ACTION_NAMES["find_way"])
    yield roll(_practised(rolls.FeedCrew(character=who), member), ACTION_NAMES["feed_crew"])
    yield roll(_practised(rolls.StudyRoad(character=who), member), ACTION_NAMES["study_road"])
    if journey.deadline:
        yield roll(rolls.SlowDeadline(character=who), ACTION_NAMES["slow_deadline"])
    answerable = [
        each for each in journey.telegraphs.values() if not each.hunger and not open_answer(journey, each)
    ]
    further = telegraph_choices(journey, answerable)
    also = Ask(field="also_at", label="Aim further dice at", kind="choices", ordered=True, group=MORE)
    split = (replace(also, choices=further), _ASK_OTHERS) if len(further) > 1 else ()
    for alike in _alike(answerable, lambda each: each.die):
        own = next((each for each in alike if each.character == who), alike[0])
        label = (
            f"Answer: {telegraph_text(journey, own) if len(alike) == 1 else f'{_title(alike)} (d{own.die})'}"
        )
        watch = rolls.KeepWatch(character=who, telegraph=own.id)
        yield _propose(who, watch, label, _ACTION, *_which(journey, alike), *asks, *split)
    bands = _sources(each for each in journey.telegraphs.values() if each.challenge)
    for alike in _alike(bands, lambda each: each.challenge):
        drive_off = rolls.DriveOff(character=who, telegraph=alike[0].id)
        yield roll(drive_off, f"Drive off: {_title(alike)}", *_which(journey, alike))
    for friend in present(journey.characters):
        if ills := name_choices(each.name for each in friend.conditions if not each.helps):
            command = rolls.BreakCondition(character=who, friend=friend.id, condition=ills[0].value)
            if len(ills) == 1:
                yield roll(command, f"Break {friend.name}'s {command.condition}")
            else:
                which = ask_which("condition", "Which", ills)
                yield roll(command, f"Break one of {friend.name}'s conditions", which)
    anything = rolls.ImproviseRoll(character=who, text="…", opposing_die=die_of(journey.way_challenge))
    yield roll(anything, "Try something else", _ASK_DEED, _ASK_DIE)


def _needless(journey: LegJourney, attempt: rolls.Attempt) -> str:
    """Why even a win would gain nothing."""
    match attempt:
        case rolls.FindWay() if journey.way_found:
            return "The way is already found this leg."
        case rolls.FindWay() if journey.day_lost:
            return "The day is lost, so no stage clears this leg."
        case rolls.FindWay() if journey.stage and journey.can_walk(journey.stage):
            return "The crew can walk this stage with no roll."
        case rolls.FeedCrew() if journey.fed and journey.supplies:
            return "The crew is already fed this leg."
    return ""


def _practised(attempt: rolls.Attempt, member: CrewMember) -> rolls.Attempt:
    """Whether a set action fits is the table's call, so only one named for the very action is assumed."""
    names = _NAMED_FOR[type(attempt)]
    fitting = next((each.name for each in member.set_actions if each.name.casefold() in names), None)
    return replace(attempt, set_action=fitting)


def _actions(journey: LegJourney, member: CrewMember) -> Iterator[Proposal]:
    who = member.id
    if friends := character_choices(each for each in present(journey.characters) if each.id != who):
        to = ask_which("to", "To", friends)
        offer = crew.OfferHelp(character=who, to=friends[0].value)
        yield _propose(who, offer, "Offer help", "1 action, if taken up", to, *_effort_asks(journey, member))
    pulls = tuple(Choice(each.source, each.text) for each in _sources(interceptable(journey, who)))
    pull = Ask(field="source", label="Pull off friends", kind="choice", choices=pulls)
    pull_asks = (pull, *_pick("friends", "Only off", friends)) if pulls else ()
    yield _propose(who, crew.Defend(character=who), "Defend", _ACTION, *pull_asks)
    yield _propose(who, crew.TakeBreath(character=who), "Take a breath", _ACTION)
    yield _propose(who, crew.HoldAction(character=who), "Hold an action for the next leg", _ACTION)
    yield _propose(who, crew.Improvise(character=who, text="…"), "Do something else", _ACTION, _ASK_DEED)


def _free_deeds(journey: LegJourney, member: CrewMember) -> Iterator[Proposal]:
    who = member.id
    yield _propose(who, crew.BuyAction(character=who), "Buy another action", "1 Resolve")
    if member.confidence == D12:
        cash_in = crew.BuyAction(character=who, paying="confidence")
        yield _propose(who, cash_in, "Cash in Confidence for an action", "Confidence drops to d6")
    if member.rations:
        yield _propose(who, crew.CrossOffRations(character=who), "Cross off Rations", "1 Rations")
    if who in journey.help_offered:
        yield _propose(who, crew.WithdrawHelp(character=who), "Withdraw the offer of help")
    for alike in _alike(interceptable(journey, who), lambda each: each.target):
        label = f"Take the hit: {telegraph_text(journey, alike[0]) if len(alike) == 1 else _title(alike)}"
        take = crew.TakeHit(character=who, telegraph=alike[0].id)
        proposal = _propose(who, take, label, "", *_which(journey, alike))
        yield replace(proposal, caution=f"It lands on {member.name} at the leg's end, with no defence roll.")
    priced = _sources(each for each in journey.telegraphs.values() if each.price)
    for alike in _alike(priced, lambda each: each.price):
        cost = "1 purse of gold" if alike[0].price == "purse" else "Supplies drops a size"
        buy_off = crew.BuyOff(character=who, telegraph=alike[0].id)
        yield _propose(who, buy_off, f"Buy off: {_title(alike)}", cost, *_which(journey, alike))
    for resource in journey.resources:
        if not resource.left_behind:
            using = who not in resource.users
            command = crew.UseResource(character=who, resource=resource.name, using=using)
            yield _propose(who, command, f"{'Use' if using else 'Stop using'} {resource.name}")


def _effort_asks(journey: LegJourney, member: CrewMember) -> Iterator[Ask]:
    lines = [line for each in member.set_actions if not each.steps for line in each.lines]
    if member.set_actions:
        names = name_choices(each.name for each in member.set_actions)
        yield Ask(field="set_action", label="Set action", kind="choice", choices=names, clearable=True)
    yield from _pick("leave_out", "Lines that do not fit", name_choices(lines), MORE)
    if member.aura:
        used = [resource.name for resource in journey.resources if member.id in resource.users]
        whole = (t for t in (*used, *member.titles, *lines, *member.items) if not member.is_broken(t))
        yield Ask(
            field="bring_in", label="Bring in, for 1 Aura each", kind="texts", choices=name_choices(whole)
        )
    yield from _pick(
        "conditions", "Conditions that fit", name_choices(each.name for each in member.conditions)
    )


def _propose(who: str, command: Command, label: str, cost: str = "", *asks: Ask) -> Proposal:
    return Proposal(command=command, label=label, character=who, cost=cost, asks=asks)


def _pick(field: str, label: str, choices: tuple[Choice, ...], group: str = "") -> tuple[Ask, ...]:
    return (Ask(field=field, label=label, kind="choices", choices=choices, group=group),) if choices else ()


def _alike(
    telegraphs: Collection[Telegraph], terms: Callable[[Telegraph], object]
) -> Iterable[list[Telegraph]]:
    """Those on the same terms share an offer: one for each source, unless there are too many to read."""
    by_source = len({telegraph.source for telegraph in telegraphs}) <= _FEW
    groups: dict[object, list[Telegraph]] = {}
    for telegraph in telegraphs:
        groups.setdefault((by_source and telegraph.source, terms(telegraph)), []).append(telegraph)
    return groups.values()


def _title(alike: list[Telegraph]) -> str:
    return alike[0].text if len(_sources(alike)) == 1 else "one of several"


def _which(journey: LegJourney, alike: list[Telegraph]) -> tuple[Ask, ...]:
    if len(alike) == 1:
        return ()
    return (Ask(field="telegraph", label="Which", kind="choice", choices=telegraph_choices(journey, alike)),)


def _sources(telegraphs: Iterable[Telegraph]) -> Collection[Telegraph]:
    """One telegraph to stand for each source."""
    return {telegraph.source: telegraph for telegraph in telegraphs}.values()
