"""Writing a rehearsed amendment: its announcement, and then each command with who played it and when."""

from collections import defaultdict, deque
from collections.abc import Sequence

from domain.dice import Draws
from domain.events import Event
from domain.journey.play import NarratedEvent
from domain.journey.world import WorldMark
from domain.people import Actor, author_of
from domain.timeline.amending.requests import Amendment
from domain.timeline.amending.script import Cue, Script
from domain.timeline.announcing import announce, excerpt, seen_count, withdrawn
from domain.timeline.commits import Amending, Commit, CommitBuilder, Provenance, call_of
from domain.timeline.events import Amended, HistoryChanged
from domain.values import Value


class Take(Value):
    """A cue as it came out. `sender` is whoever first played it, if it is still a command of theirs."""

    cue: Cue
    narrated: Sequence[NarratedEvent]
    draws: Draws
    sender: Actor | None
    world: WorldMark | None

    def public_events(self) -> tuple[Event, ...]:
        return tuple([each.event for each in self.narrated if each.event.public])


class Rehearsed(Value):
    amendment: Amendment
    script: Script
    takes: Sequence[Take]
    dropped: tuple[str, ...]

    def unchanged(self) -> list[Commit]:
        """The old commits that came out as they were."""
        pairs = ((take.cue.was.commit, take.narrated) for take in self.takes if take.cue.was)
        return [was for was, narrated in pairs if was.events == tuple(each.event for each in narrated)]


def write_amendment(
    builder: CommitBuilder,
    rehearsed: Rehearsed,
    gm: Actor,
    leg_word: str,
    continued_by: tuple[str, ...],
    world: WorldMark | None,
) -> None:
    """Players' past changes only from its first difference on, and not at all if it has none."""
    stream, echoes = rehearsed.script.kept[0].stream, _echoes(rehearsed)
    narrated = _announcement(rehearsed, echoes, leg_word, continued_by)
    builder.write(stream, gm, call_of("amend", rehearsed.amendment), narrated, world=world)
    stamps = {corrected: Amending(author_of(gm), builder.at, corrected) for corrected in (False, True)}
    for index, take in enumerate(rehearsed.takes):
        author, source = _credit(take, stamps, echoes.get(index))
        builder.write(
            stream, author or gm, take.cue.call, take.narrated, take.draws, source, world=take.world
        )


def _echoes(rehearsed: Rehearsed) -> dict[int, Commit]:
    """For each take before the first public difference, the commit that players already have."""
    echoes = {}
    known = (commit for commit in rehearsed.script.replaced if commit.public_position)
    for index, take in enumerate(rehearsed.takes):
        if shown := take.public_events():
            commit = next(known, None)
            if commit is None or commit.public_events() != shown:
                break
            echoes[index] = commit
    return echoes


def _announcement(
    rehearsed: Rehearsed, echoes: dict[int, Commit], leg_word: str, continued_by: tuple[str, ...]
) -> list[NarratedEvent]:
    kept, first = rehearsed.script.kept, rehearsed.amendment.all_edits()[0]
    lost = withdrawn(rehearsed.script.replaced, list(echoes.values()))
    event = Amended(
        back_to=kept[-1].position,
        action=first.action,
        target=first.commit,
        replayed=len(rehearsed.takes),
        dropped=rehearsed.dropped,
        seen_count=seen_count(lost),
        seen=excerpt(lost),
        continued_by=continued_by,
    )
    notice = None
    if lost or sum(bool(take.public_events()) for take in rehearsed.takes) > len(echoes):
        last = next(commit for commit in reversed([*kept, *echoes.values()]) if commit.public_position)
        change = HistoryChanged(back_to=last.public_position, cause="amendment")
        notice = NarratedEvent(
            change, f"The GM corrects the journey, from {leg_word} {last.leg} on.", last.leg
        )
    leg = kept[-1].leg
    return announce(event, f"amends {leg_word} {leg}", rehearsed.amendment.reason, leg, notice)


def _credit(
    take: Take, stamps: dict[bool, Amending], echo_of: Commit | None
) -> tuple[Actor | None, Provenance]:
    cue, was = take.cue, take.cue.was
    if was is None:
        return None, Provenance(origin=cue.origin, amended_by=stamps[True], echo_of=echo_of)
    # Players may read all this, so it must not tell of a change to the secret part alone, nor anything of
    # the time when the command was wholly secret.
    sender, earlier, shown = take.sender, was.details.amended_by, take.public_events()
    corrected = cue.edited and (not shown or shown != was.commit.public_events())
    if shown and not was.commit.public_position:
        sender, earlier = None, None
    return sender, Provenance(
        at=was.details.at if sender else None,
        origin=cue.origin,
        amended_by=earlier if earlier and earlier.corrected and not corrected else stamps[corrected],
        replaces=was.details.id,
        forerunners=_forerunners(take),
        echo_of=echo_of,
    )


def _forerunners(take: Take) -> list[str | None]:
    """Each event replaces the next one of its type that the command gave before."""
    assert take.cue.was, "a new command replaces nothing"
    commit, details = take.cue.was.commit, take.cue.was.details
    ids: defaultdict[type, deque[str]] = defaultdict(deque)
    for event, metadata in commit.with_metadata(details, gm=True):
        ids[type(event)].append(commit.known_as(event, metadata))
    return [queue.popleft() if (queue := ids[type(each.event)]) else None for each in take.narrated]
