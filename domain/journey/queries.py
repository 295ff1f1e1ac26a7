"""A game's own questions, beyond those that every game answers. Each becomes an operation of the API.

`answer` is a pure function. Its name is the operation's id and its docstring the documentation. Its `params`
are the query or the body, and it returns the reply.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic

from msgspec import Meta

from domain.journey.commands import Plan
from domain.journey.play import Context, Views
from domain.journey.state import J, LegNumber
from domain.values import Value

AtLeg = Annotated[LegNumber | None, Meta(description="As this leg opened.")]


class AsLegOpened(Value, kw_only=True):
    """`params` with an `at_leg` may ask about the past. `answer` then gets the state of that time."""

    at_leg: AtLeg = None


class AboutPlan(Value):
    """The base of a `PlanQuery`'s body. A game narrows `plan` to its own."""

    plan: Plan


@dataclass(frozen=True, slots=True)
class PlainQuery:
    """`GET /v1/{path}`, for any token: a question about the rules alone."""

    path: str
    answer: Callable[[Any], object]
    media_type: str = "application/json"


@dataclass(frozen=True, slots=True)
class JourneyQuery(Generic[J]):
    """`GET J/{path}`, answered from the caller's view and the assets that it names.

    Games may share a path if their answers have the same name, and the first game's docstring is then the
    documentation. Where their `params` differ, it takes them all, and each needs a default unless every game
    has it. Where their replies differ, each is tagged with its game's name.
    """

    path: str
    answer: Callable[[J, Context, Any], object]
    media_type: str = "application/json"


@dataclass(frozen=True, slots=True)
class PlanQuery(Generic[J]):
    """`POST C/{path}`, for the GM, and `POST C/plans/{id}/{path}` for a plan that is saved.

    `answer` also gets the end of the journey that the plan continues.
    """

    path: str
    answer: Callable[[Any, Views[J] | None], object]


Query = PlainQuery | JourneyQuery[Any] | PlanQuery[Any]


@dataclass(frozen=True, slots=True)
class Queries:
    """A game's queries, under one heading of the API's document."""

    heading: str
    description: str
    queries: Sequence[Query]
