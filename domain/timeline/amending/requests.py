"""What a GM sends to amend a journey."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from domain.dice import AnyFaces
from domain.errors import Invalid, Refused
from domain.journey.commands import Ruling, SettleDecision
from domain.journey.ruleset import RuleSet
from domain.timeline.commits import Call, call_of
from domain.timeline.events import Action
from domain.validation import PathPart, field_part, item_part
from domain.values import Id, Name, Value

MAX_EDITS = 100

_TARGET = Meta(description="The standing commit to change, or to insert beside.")
_Call = Annotated[Call | None, Meta(description="The new command, for all but `remove`.")]


class Edit(Value, kw_only=True):
    """One change to the past."""

    action: Action
    commit: Annotated[Id, _TARGET]
    call: _Call = None


class Resolution(Value, kw_only=True, omit_defaults=True):
    """How to settle one commit's conflicts. Several for one commit add up; what is not needed is ignored."""

    commit: Id
    drop: Annotated[bool, Meta(description="Leave the command out.")] = False
    faces: Annotated[
        dict[Name, AnyFaces], Meta(max_length=10_000, description="Faces, by a conflict's `purpose`.")
    ] = {}
    roll_fresh: Annotated[bool, Meta(description="Let the service roll what else it needs.")] = False
    choices: Annotated[
        tuple[SettleDecision, ...], Meta(max_length=100, description="Bodies from a conflict's `offers`.")
    ] = ()
    accept: Annotated[bool, Meta(description="Play it with the leg's number, or by today's rules.")] = False

    def plus(self, later: "Resolution") -> "Resolution":
        return Resolution(
            commit=self.commit,
            drop=self.drop or later.drop,
            faces=self.faces | later.faces,
            roll_fresh=self.roll_fresh or later.roll_fresh,
            choices=self.choices + later.choices,
            accept=self.accept or later.accept,
        )


UNRESOLVED = Resolution(commit="any")


class Amendment(Ruling, kw_only=True):
    """Changes to the past: one in `action`, `commit` and `call`, and any number in `edits`."""

    action: Action | None = None
    commit: Annotated[Id | None, _TARGET] = None
    call: _Call = None
    edits: Annotated[
        tuple[Edit, ...], Meta(max_length=MAX_EDITS, description="Insertions at one place keep this order.")
    ] = ()
    resolutions: Annotated[tuple[Resolution, ...], Meta(max_length=100_000)] = ()
    roll_fresh: Annotated[bool, Meta(description="Let the service roll any die that is lacking.")] = False

    def all_edits(self) -> tuple[Edit, ...]:
        edits = self.edits
        if self.action and self.commit:
            edits = (Edit(action=self.action, commit=self.commit, call=self.call), *edits)
        elif self.action or self.commit or self.call or not edits:
            missing = "/commit" if self.action else "/action"
            raise Invalid("An amendment needs an `action` and its `commit`, or a list of `edits`.", missing)
        for edit in edits:
            if (edit.call is None) != (edit.action == "remove"):
                raise Refused(
                    f"The action `{edit.action}` {'needs a' if edit.call is None else 'takes no'} call."
                )
        return edits

    def checked(self, game: RuleSet[Any, Any]) -> "Amendment":
        """With its calls validated, and written as the log would have them."""

        def check(call: Call, *within: PathPart) -> Call:
            return call_of(call.command, call.decoded(game, (*within, PathPart("call", ""))))

        edits = tuple(
            replace(edit, call=edit.call and check(edit.call, field_part("edits"), item_part(index)))
            for index, edit in enumerate(self.edits)
        )
        return replace(self, call=self.call and check(self.call), edits=edits)

    def resolutions_by_commit(self) -> dict[str, Resolution]:
        found: dict[str, Resolution] = {}
        for each in self.resolutions:
            found[each.commit] = found.get(each.commit, Resolution(commit=each.commit)).plus(each)
        return found
