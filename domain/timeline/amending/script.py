"""The commands that an amendment is to play, in order: its edits, among those that came after them."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from hashlib import blake2b
from itertools import islice
from typing import Any

from msgspec.structs import replace

from domain.dice import Draws, Roll
from domain.errors import Refused
from domain.events import Event
from domain.journey.play import Told
from domain.journey.ruleset import RuleSet
from domain.timeline.amending.requests import Edit
from domain.timeline.commits import Call, Commit, Details
from domain.timeline.events import Amended
from domain.timeline.standing import rewind_of, standing
from domain.values import Value


class Recorded(Value):
    """A command as the record has it. `met` are the rolls of its whole leg that it was up against."""

    commit: Commit
    details: Details
    met: Mapping[str, Roll]

    @property
    def outcome(self) -> list[tuple[Event, str]]:
        return [(event, each.narration) for event, each in self.commit.captioned(self.details, gm=True)]

    def told(self, legs_later: int = 0) -> list[Told]:
        captioned = self.commit.captioned(self.details, gm=True)
        return [Told(event, each.narration, each.leg + legs_later) for event, each in captioned]


class Cue(Value, kw_only=True):
    """One command to play, or to leave out.

    `key` names it in conflicts and resolutions, and `origin` through all amendments. An `edited` one has
    the GM's new call. It may use the `spare` rolls of its leg, which are those that others met there.
    """

    key: str
    origin: str
    call: Call
    was: Recorded | None = None
    edited: bool = False
    removed: bool = False
    spare: Mapping[str, Roll] = {}

    @property
    def draws(self) -> Draws:
        return self.was.details.draws if self.was else Draws()

    @property
    def met(self) -> Mapping[str, Roll]:
        return self.was.met if self.was else {}


class Script(Value):
    """`kept` stay as they are, and `cues` take the place of `replaced`. `seed` is this amendment's alone."""

    kept: Sequence[Commit]
    replaced: Sequence[Commit]
    cues: Sequence[Cue]
    seed: str


def derived_id(*parts: object) -> str:
    """The same at every try, so that a dry run's ids are the amendment's.

    The first part is always one that players never see, so to them it is as random as any other id.
    """
    return blake2b(repr(parts).encode(), digest_size=10).hexdigest()


def write_script(
    game: RuleSet[Any, Any], record: Sequence[Commit], edits: Sequence[Edit], dropped: Container[str]
) -> Script:
    path, secret = standing(record), record[0].details().id
    amendments = [rewind for rewind in map(rewind_of, record) if isinstance(rewind, Amended)]
    start, details = _first_touched(path, edits)
    recorded = map(Recorded, path[start:], details, _rolls_met(game, path, start))
    cues = list(_edited(list(recorded), _cues_for(edits, amendments, secret)))
    for index, cue in enumerate(cues):
        if cue.edited:
            cues[index] = replace(cue, spare=_spare_rolls(game, cues, index, dropped))
    return Script(path[:start], path[start:], cues, derived_id(secret, len(amendments)))


def _first_touched(path: Sequence[Commit], edits: Sequence[Edit]) -> tuple[int, list[Details]]:
    """Where the replay starts, and the details of the commits from there on."""
    places: dict[str, int] = {}
    wanted, details = {edit.commit for edit in edits}, []
    for index in reversed(range(len(path))):
        details.append(path[index].details())
        if details[-1].id in wanted:
            places[details[-1].id] = index
        if len(places) == len(wanted):
            break
    else:
        raise Refused("That commit does not stand in this journey; it may have been undone or amended.")
    start = min(places[edit.commit] + (edit.action == "insert_after") for edit in edits)
    if not start:
        raise Refused("Setting out cannot be amended; insert an adjustment after it instead.")
    return start, details[: len(path) - start][::-1]


def _rolls_met(game: RuleSet[Any, Any], path: Sequence[Commit], start: int) -> Iterator[Mapping[str, Roll]]:
    opening = start - 1
    while opening and path[opening - 1].leg == path[start - 1].leg:
        opening -= 1
    return islice(game.rolls_met(commit.events for commit in path[opening:]), start - opening, None)


def _cues_for(
    edits: Sequence[Edit], earlier: Sequence[Amended], secret: str
) -> Iterator[tuple[Edit, Cue | None]]:
    """A new command is known by how many of its name came before, so that rewording it rolls nothing anew."""
    count = Counter(edit.command for amended in earlier for edit in amended.edits)
    for number, edit in enumerate(edits, 1):
        if edit.call is None:
            yield edit, None
            continue
        count[edit.call.command] += 1
        origin = derived_id(secret, edit.call.command, count[edit.call.command])
        yield (
            edit,
            Cue(key="new" if number == 1 else f"new-{number}", origin=origin, call=edit.call, edited=True),
        )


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
        commit, call = was.details.id, was.details.call
        cue = Cue(key=commit, origin=was.details.lineage, call=call, was=was)
        if new := changed.get(commit):
            cue = replace(cue, key=new.key, call=new.call, edited=new.call != call)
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
