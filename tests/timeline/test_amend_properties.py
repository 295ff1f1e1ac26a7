"""What holds for any amendment: random edits of every kind, to random play of every game."""

from collections import Counter

import msgspec
import pytest
from msgspec.structs import replace

from domain.dice import Dice
from domain.journey.events import DiceRolled
from domain.journey.play import Play
from domain.land.advice.charts import company_chart, gm_chart
from domain.land.grid import label
from domain.legs.events.rolls import RollJudged, StandingNumberChanged
from domain.timeline.amending.script import derived_id
from domain.timeline.differences import Moment, differences
from domain.timeline.previews import command_changes
from domain.values import Value
from tests.support.table import GM
from tests.timeline.amender import Amender
from tests.timeline.journal import SETUPS, Journal

JOURNEYS = 16
# It takes many to meet these games' rarer conflicts.
THOROUGH_JOURNEYS = {"legs": 55, "hexes": 55}


class Amended(Value):
    """One amendment, with the standing commits and the views from before and after it."""

    journal: Journal
    amender: Amender
    revised: object
    old: list
    new: list
    before: object


@pytest.fixture(scope="module")
def amendments(thorough):
    """Each journey is amended several times, so that amendments are amended too."""
    made, counts = [], THOROUGH_JOURNEYS if thorough else {}
    for journal in (Journal(rules, seed) for rules in SETUPS for seed in range(counts.get(rules, JOURNEYS))):
        for steps in (40, 3, 3, 3, 3):
            journal.play(steps)
            old, before, amender = journal.standing(), journal.views, Amender(journal)
            made.append(Amended(journal, amender, amender.apply(), old, journal.standing(), before))
    return made


def survivors(amended):
    """Each command that was played again unedited and that no conflict named: as it was, and as it is."""
    touched = {edit["commit"] for edit in amended.amender.body["edits"] if edit["action"] == "replace"}
    touched |= {conflict.commit for conflict in amended.amender.conflicts if conflict.kind != "choice_needed"}
    old = {commit.details().id: commit for commit in amended.old}
    for commit in amended.new:
        if (was := commit.details().replaces) in old and was not in touched:
            yield old[was], commit


def of_type(commit, kind):
    return [event for event in commit.events if isinstance(event, kind)]


@pytest.mark.thorough
def test_the_amendments_meet_every_kind_of_conflict_that_play_can_cause(amendments):
    kinds = {conflict.kind for each in amendments for conflict in each.amender.conflicts}

    assert kinds == {"illegal", "die_changed", "die_needed", "number_changed", "choice_needed"}


def test_a_surviving_command_keeps_every_face_and_gains_none_unless_a_conflict_named_it(amendments):
    for amended in amendments:
        of_the_legs = {"The way", "The deadline"}
        for was, now in survivors(amended):
            had, has = (each.details().draws.rolls for each in (was, now))
            shown = {roll.throw for roll in of_type(was, DiceRolled)}
            # A die of a new size that an earlier amendment has rolled already stands, and needs no conflict.
            for purpose, roll in has.items():
                if derived_id(now.details().lineage, purpose, roll.sides) in amended.journal.held:
                    had = had | {purpose: roll}
            assert all(has.get(purpose) == roll for purpose, roll in had.items() if roll.id in shown)
            thrown = [roll for roll in of_type(now, DiceRolled) if roll.label not in of_the_legs]
            assert all(roll.dice in [each.dice for each in had.values()] for roll in thrown)


def test_a_surviving_command_meets_the_same_number_unless_the_gm_changed_that_number(amendments):
    compared = 0
    for amended in amendments:
        survived = {id(now) for _, now in survivors(amended)}
        changed_legs = {
            commit.leg
            for commit in amended.new
            if (id(commit) not in survived and commit not in amended.old and of_type(commit, RollJudged))
            or any(event.cause == "adjusted" for event in of_type(commit, StandingNumberChanged))
        }
        for was, now in survivors(amended):
            numbers = [[event.against for event in of_type(each, RollJudged)] for each in (was, now)]
            if all(numbers) and now.leg not in changed_legs and not set_by_hand(amended.old, was.leg):
                compared += 1
                assert numbers[0] == numbers[1]
    assert compared > 100


def set_by_hand(path, leg):
    changes = (
        event for commit in path if commit.leg == leg for event in of_type(commit, StandingNumberChanged)
    )
    return any(event.cause == "adjusted" for event in changes)


def test_the_dry_run_is_the_result_unless_it_says_that_dice_are_still_to_be_rolled(amendments):
    exact = [each for each in amendments if not each.amender.rehearsed.provisional]

    for amended in exact:
        rehearsed, revised = amended.amender.rehearsed, amended.revised
        assert rehearsed.projection == revised.projection
        assert [each.events for each in rehearsed.fork.new] == [each.events for each in revised.fork.new]
    assert len(exact) > len(amendments) / 2


def test_the_differences_name_every_hex_that_changes_on_either_map(amendments):
    named_in_all = 0
    for amended in (each for each in amendments if each.journal.game.name != "legs"):
        game, context, fork = amended.journal.game, amended.journal.context, amended.revised.fork
        states = (amended.before.gm, amended.revised.projection.views.gm)
        found = differences(game, context, Moment(states[0], fork.old), Moment(states[1], fork.new))
        paths = [each.path.split("/") for each in found]
        players, gms = (
            changed_hexes(states, company_chart),
            changed_hexes(states, gm_chart, context.assets["map"]),
        )

        assert {path[1] for path in paths if path[0] == "map"} <= players
        if not any(path[0] == "terrain_costs" for path in paths):
            assert players | gms <= {path[1] for path in paths if path[0] in ("map", "true_map")}
        assert (["trail"] in paths) == (company_chart(states[0]).trail != company_chart(states[1]).trail)
        named_in_all += len(players)
    assert named_in_all > 50


def changed_hexes(states, chart, *more):
    """The order in which a hex's points were learned is no difference."""
    one, other = (
        {each.hex: replace(each, points=set(each.points)) for each in chart(state, *more).hexes}
        for state in states
    )
    return {label(at) for at in one | other if one.get(at) != other.get(at)}


def test_no_two_standing_commands_pass_for_the_same_one(amendments):
    for amended in amendments:
        assert len({commit.details().lineage for commit in amended.new}) == len(amended.new)


def test_the_commands_named_are_just_those_whose_lines_change(amendments):
    for amended in amendments:
        lines = Counter(line for commit in amended.old for line in commit.narration(gm=True))
        for change in command_changes(amended.revised.fork, recorded_until=0):
            lines.subtract(change.before)
            lines.update(change.after)

        assert +lines == Counter(line for commit in amended.new for line in commit.narration(gm=True))


def test_an_amended_journey_equals_one_played_that_way_from_the_start(amendments):
    for amended in amendments:
        game, (opening, *commits) = amended.journal.game, amended.new
        views = game.reducer.evolve_views(game.reducer.start, opening.events)
        for commit in commits:
            command = amended.journal.command_of(commit)
            play = Play(game.reducer, views, Loaded(commit.details().draws), amended.journal.context)
            game.run(play, game.rule_for[type(command)], command, GM)
            assert [(each.event, each.narration) for each in play.narrated] == list(
                zip(commit.events, commit.narration(gm=True), strict=True)
            )
            views = play.views

        assert msgspec.json.encode(views) == msgspec.json.encode(amended.revised.projection.views)


class Loaded(Dice):
    """Plain dice that fall as a commit says that they did."""

    def __init__(self, draws):
        super().__init__(may_report=True)
        self.draws = draws

    def refuse_report(self, purpose, said, why):
        """A table that played it this way would not have rolled that die."""

    def _roll(self, purpose, sides, reported):
        assert self.draws.rolls[purpose].sides == sides
        return self.draws.rolls[purpose]

    def _new_id(self, purpose):
        return self.draws.ids[purpose]
