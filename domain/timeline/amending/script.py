"""The commands that an amendment is to play, in order: its edits, among those that came after them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence, Set
from functools import partial
from hashlib import blake2b
from itertools import chain, groupby, islice
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from domain.dice import Draws, Roll
from domain.errors import Refused
from domain.events import Event
from domain.journey.play import NarratedEvent
from domain.journey.ruleset import RuleSet
from domain.timeline.amending.additions import insertion
from domain.timeline.amending.requests import Edit
from domain.timeline.commits import Call, Commit, Details
from domain.timeline.record import Record
from domain.values import Value

_NEW = "new"


class Recorded(Value):
    """A command as the record has it. `met` are the rolls of its whole leg that it was up against."""

    commit: Commit
    details: Details
    met: Mapping[str, Roll]

    @property
    def outcome(self) -> list[tuple[Event, str]]:
        return [(event, each.narration) for event, each in self.commit.with_metadata(self.details, gm=True)]

    def cue(self) -> "Cue":
        return Cue(key=self.details.id, origin=self.details.lineage, call=self.details.call, was=self)

    def narrated(self, legs_later: int = 0) -> list[NarratedEvent]:
        pairs = self.commit.with_metadata(self.details, gm=True)
        return [
            NarratedEvent(event, each.narration, each.leg + legs_later, each.where) for event, each in pairs
        ]


class Cue(Value, kw_only=True):
    """One command to play, or to leave out.

    `key` names it in conflicts and resolutions, and `origin` through all amendments. An `edited` one has
    the GM's new call. It may use `spare` rolls, such as those that others met in its leg. `said` is what its
    old call reported, by purpose.
    """

    key: str
    origin: str
    call: Call
    was: Recorded | None = None
    edited: bool = False
    removed: bool = False
    spare: Mapping[str, Roll] = {}
    said: Mapping[str, object] = {}

    @property
    def recorded(self) -> tuple[Event, ...]:
        return self.was.commit.events if self.was else ()

    @property
    def draws(self) -> Draws:
        return self.was.details.draws if self.was else Draws()

    @property
    def met(self) -> Mapping[str, Roll]:
        return self.was.met if self.was else {}


class Script(Value):
    """`kept` stay as they are, from their leg's opening on. `cues` take the place of `replaced`.

    `earlier` reads back through all that stay, as far as it is taken. `answered` counts the answers that
    earlier amendments gave to each decision.
    """

    kept: Sequence[Commit]
    earlier: Callable[[], Iterator[Commit]]
    replaced: Sequence[Commit]
    cues: Sequence[Cue]
    answered: Counter[str]


def derived_id(*parts: object) -> str:
    """The same at every try, so that a dry run's ids are the amendment's.

    The first part is always one that players never see, so to them it is as random as any other id.
    """
    return blake2b(repr(parts).encode(), digest_size=10).hexdigest()


def write_script(
    game: RuleSet[Any, Any], record: Record[Any], edits: Sequence[Edit], dropped: Set[str]
) -> Script:
    kept, replaced, details = _split(record.holding(record.back_along(record.own.path)), edits, dropped)
    met = islice(game.rolls_met(commit.events for commit in [*kept, *replaced]), len(kept), None)
    setting_out = record.first_after(0)
    assert setting_out, "the edits' commits were found"
    recorded = list(map(Recorded, replaced, details, met))
    cues = list(
        _edited(recorded, _cues_for(edits, Counter(record.own.amended.inserted), setting_out.details().id))
    )
    for index, cue in enumerate(cues):
        if cue.edited:
            cues[index] = replace(cue, spare=_spare_rolls(game, cues, index, dropped))
    earlier = partial(record.back_along, record.own.path.until(kept[-1].position))
    return Script(kept, earlier, replaced, cues, Counter(record.own.amended.answered))


def _split(
    latest_first: Iterator[Commit], edits: Sequence[Edit], dropped: Set[str]
) -> tuple[list[Commit], list[Commit], list[Details]]:
    """The commits before the replay, in its first leg; those from there on; and the details of those."""
    wanted = {edit.commit for edit in edits} | {key for key in dropped if not key.startswith(_NEW)}
    depths: dict[str, int] = {}
    later, details = [], []
    while len(depths) < len(wanted) and (commit := next(latest_first, None)):
        later.append(commit)
        details.append(commit.details())
        if details[-1].id in wanted:
            depths[details[-1].id] = len(later)
    if any(edit.commit not in depths for edit in edits):
        raise Refused("That commit does not stand in this journey; it may have been undone or amended.")
    reaches = [depths[edit.commit] - (edit.action == "insert_after") for edit in edits]
    depth = max(reaches + [depths[key] for key in dropped if key in depths])
    _, in_its_leg = next(groupby(chain(later[depth:], latest_first), key=attrgetter("leg")), (0, ()))
    if not (kept := list(in_its_leg)):
        raise Refused("Setting out cannot be amended; insert an adjustment after it instead.")
    return kept[::-1], later[:depth][::-1], details[:depth][::-1]


def _cues_for(edits: Sequence[Edit], count: Counter[str], secret: str) -> Iterator[tuple[Edit, Cue | None]]:
    """An inserted command is known by whose it is, its name, and how many such were inserted before.

    So moving or rewording it between one try and the next rolls nothing anew.
    """
    for number, edit in enumerate(edits, 1):
        kind = insertion(edit)
        count[repr(kind)] += 1
        key, origin = _NEW if number == 1 else f"{_NEW}-{number}", derived_id(secret, kind, count[repr(kind)])
        yield edit, Cue(key=key, origin=origin, call=edit.call, edited=True) if edit.call else None


def _edited(recorded: Sequence[Recorded], edits: Iterator[tuple[Edit, Cue | None]]) -> Iterator[Cue]:
    changed: dict[str, Cue | None] = {}
    inserted: defaultdict[tuple[str, str], list[Cue]] = defaultdict(list)
    for edit, cue in edits:
        if cue and edit.action != "replace":
            inserted[edit.action, edit.commit].append(cue)
        elif edit.commit in changed:
            raise Refused("Two edits replace or remove the same commit; keep one of them.")
        else:
            changed[edit.commit] = cue
    replayed = {each.details.id for each in recorded}
    yield from (cue for (_, beside), cues in inserted.items() if beside not in replayed for cue in cues)
    for was in recorded:
        commit, cue = was.details.id, was.cue()
        if new := changed.get(commit):
            cue = replace(cue, key=new.key, call=new.call, edited=new.call != cue.call)
        elif commit in changed:
            cue = replace(cue, removed=True)
        yield from (
            *inserted.get(("insert_before", commit), ()),
            cue,
            *inserted.get(("insert_after", commit), ()),
        )


def _spare_rolls(
    game: RuleSet[Any, Any], cues: Sequence[Cue], index: int, dropped: Container[str]
) -> dict[str, Roll]:
    """What the next commands of its leg met, or else the earlier ones that are left out."""

    def is_left_out(cue: Cue) -> bool:
        return cue.removed or cue.key in dropped

    def within_leg(indexes: range) -> Iterator[Cue]:
        for cue in map(cues.__getitem__, indexes):
            if cue.call.command == game.leg_ending and not is_left_out(cue):
                return
            yield cue

    earlier = filter(is_left_out, within_leg(range(index - 1, -1, -1)))
    nearest_first = [*within_leg(range(index + 1, len(cues))), *earlier]
    return {purpose: roll for cue in reversed(nearest_first) for purpose, roll in cue.met.items()}
