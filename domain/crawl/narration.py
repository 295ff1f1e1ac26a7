"""A line for chat for each event of a crawl, in its procedure's own words."""

from collections import defaultdict

from domain.crawl import events
from domain.crawl.procedure.words import named
from domain.crawl.state import CrawlJourney
from domain.journey.narration import name_of, names_of
from domain.journey.wording import listed, sentence
from domain.land.grid import label
from domain.land.narration import land_narration

NARRATION = land_narration(CrawlJourney)

_STOPS = {
    "there": "The company has come to where it meant to go.",
    "happening": "The company stops, to decide what to do about that.",
    "discovery": "The company stops at what it has found.",
    "hardship": "The company stops to take stock, on account of {counter}.",
    "blocked": "The company stops, to choose another way.",
    "no_way": "The company knows of no way there.",
    "cannot_move": "The company cannot go on, since one of them cannot move.",
    "limit": "The company has come a long way, and can go on from here.",
}


@NARRATION.on(events.CrawlBegun)
def _(journey: CrawlJourney, event: events.CrawlBegun) -> str:
    names = listed(who.name for who in event.characters)
    start = label(event.hex, event.lettering)
    return sentence(f"{event.name} begins at {start}, with {names}. The procedure is {event.procedure.name}")


@NARRATION.on(events.WayfarerChanged)
def _(journey: CrawlJourney, event: events.WayfarerChanged) -> str:
    who = event.wayfarer
    if event.cause == "joined":
        return f"{who.name} joins the company."
    if event.cause == "speed":
        return f"{who.name}'s speed is {'the usual one' if who.speed is None else who.speed}."
    return f"{who.name}'s skills: {listed(f'{skill} {n:+}' for skill, n in sorted(who.skills.items()))}."


@NARRATION.on(events.PaceChanged)
def _(journey: CrawlJourney, event: events.PaceChanged) -> str:
    if event.cause == "chosen":
        return f"The company will keep a {event.pace} pace."
    if event.pace == journey.pace:
        return f"The company is back at its {event.pace} pace."
    return f"The terrain holds the company to a {event.pace} pace."


@NARRATION.on(events.HeadwayMade)
def _(journey: CrawlJourney, event: events.HeadwayMade) -> str:
    made = event.headway
    what = made.activity or f"The way into {journey.label(made.hex)}"
    done, to_go = journey.points_text(made.points), journey.points_text(made.cost - made.points)
    return f"{what}: {done} done, and {to_go} to go."


@NARRATION.on(events.ActivityBegun)
def _(journey: CrawlJourney, event: events.ActivityBegun) -> str:
    who = name_of(journey, event.character) if event.character else "The company"
    time = (
        f"the whole {journey.part.name}"
        if event.stays
        else event.points and journey.points_text(event.points)
    )
    return f"{who}'s activity: {event.activity}{f', for {time}' if time else ''}."


def _settled(journey: CrawlJourney, event: events.CheckSettled | events.SecretCheckSettled) -> str:
    verdict = event.verdict
    whose = f"{name_of(journey, verdict.character)}'s " if verdict.character else ""
    return sentence(f"{verdict.name}: {whose}{verdict.total} against {verdict.against}: {verdict.band}")


@NARRATION.on(events.CountersChanged)
def _(journey: CrawlJourney, event: events.CountersChanged) -> str:
    alike = defaultdict[str, list[str]](list)
    for change in event.changes:
        alike[f"{'up' if change.after > change.before else 'down'} to {change.after:,}"].append(
            change.character
        )
    changes = "; ".join(f"{change} for {names_of(journey, who)}" for change, who in alike.items())
    halts = named(journey.procedure.counters, event.counter, "counter").halts
    halted = [change.character for change in event.changes if halts(change.after)]
    end = f" {names_of(journey, halted)} can go no further." if halted else ""
    return f"{event.cause or 'By the GM'}: {event.counter} {changes or 'unchanged'}.{end}"


@NARRATION.on(events.LandSearched)
def _(journey: CrawlJourney, event: events.LandSearched) -> str:
    found = (f"{point.name} at {journey.label(point.hex)}" for point in event.found)
    return f"The search finds {listed(found, none='nothing new')}."


@NARRATION.on(events.RoleTaken)
def _(journey: CrawlJourney, event: events.RoleTaken) -> str:
    return (
        f"{name_of(journey, event.character)} {f'travels as {event.role}' if event.role else 'has no role'}."
    )


NARRATION.on(events.CheckSettled)(_settled)
NARRATION.on(events.SecretCheckSettled)(_settled)
NARRATION.on(events.ProcedureFiled)(lambda j, e: "The procedure's file is kept with the journey.")
NARRATION.on(events.PartBegun)(lambda j, e: f"The {e.part} begins.")
NARRATION.on(events.PartHeldOver)(lambda j, e: "Time will move on when the encounter ends.")
NARRATION.on(events.StepHeldOver)(lambda j, e: f"That comes as the company sets off for {j.label(e.hex)}.")
NARRATION.on(events.MarchForced)(
    lambda j, e: f"The company forces its march, for {j.points_text(e.points)} more."
)
NARRATION.on(events.MovementAdjusted)(lambda j, e: f"The GM leaves the company {j.points_text(e.after)}.")
NARRATION.on(events.TravelStopped)(lambda j, e: _STOPS[e.reason].format(counter=e.counter))
NARRATION.on(events.CheckHidden)(lambda j, e: f"{e.name}: the GM rolls in secret.")
