"""Games' own questions: a handler for each query of each rule set."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, cast, get_type_hints

from litestar import MediaType, Response, Router, post
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromPath, JSONBody
from litestar.types import ASGIApp
from msgspec import defstruct
from msgspec.structs import asdict, fields

from api.mapfiles import is_large
from api.routes.http.art_work import run_with_art
from api.routes.http.dependencies import JourneyDep, Params, ReaderDep, SessionOrAdminDep
from api.routes.http.guards import ANY_TOKEN, GM, MEMBERS
from api.routes.http.handlers import CAMPAIGN, JOURNEY, F, get, specialised
from api.routes.http.pictures import picture_reply
from api.routes.http.requests import Request
from api.routes.http.responses import encoded
from api.routes.http.spooling import document
from api.service import journeys, past
from api.service.repository import CampaignReader
from domain.clashes import by_name, named_in_full
from domain.errors import Refused
from domain.games import GAMES, Game, game_of
from domain.journey.queries import AboutPlan, JourneyQuery, PlainQuery, PlanQuery, Query
from domain.land.art import ILLUSTRATOR, Illustrator
from domain.land.chart import MapPart, PicturePart
from domain.land.maps import HexMap
from domain.shared_queries import Hints, SharedQuery
from domain.values import Value

_QUERIES = [(game, query) for game in GAMES.values() if game.queries for query in game.queries.queries]


def query_routers() -> Iterator[Router]:
    """One for each game. A query that games share is under the first one's heading."""
    by_name("queries", ((_place(query), _contract(query)) for _, query in _QUERIES))
    first = {_place(query): game for game, query in reversed(_QUERIES)}
    for game in GAMES.values():
        if own := game.queries:
            queries = [query for query in own.queries if first[_place(query)] is game]
            saved = [_of_saved_plan(query, game) for query in queries if isinstance(query, PlanQuery)]
            handlers = [*map(_handler, queries), *saved]
            yield Router("/", route_handlers=handlers, tags=[own.heading], opt={"about": own.description})


def _place(query: Query) -> str:
    return f"{query.path} ({type(query).__name__})"


def _contract(query: Query) -> str:
    """What games must agree on to share a route. Only a journey says which of them is to answer."""
    if isinstance(query, JourneyQuery):
        return f"{query.answer.__name__} as {query.media_type}"
    return named_in_full(query.answer)


def _handler(query: Query) -> HTTPRouteHandler:
    match query:
        case PlainQuery():
            return _plain(query)
        case JourneyQuery():
            return _of_journey(query)
        case PlanQuery():
            return _of_plan(query)


def _plain(query: PlainQuery) -> HTTPRouteHandler:
    async def ask(session: SessionOrAdminDep, params: Params[Value]) -> Response[object] | ASGIApp:
        return _respond(query.answer(params), query.media_type)

    declare = get(f"/v1/{query.path}", guards=[ANY_TOKEN], media_type=query.media_type)
    return declare(_like(query.answer, _replying(ask, query.media_type), "params"))


def _of_journey(query: JourneyQuery[Any]) -> HTTPRouteHandler:
    shared = SharedQuery({game.name: each.answer for game, each in _QUERIES if _place(each) == _place(query)})

    async def ask(
        reader: ReaderDep, request: Request, journey: JourneyDep, params: Params[Value]
    ) -> Response[object] | ASGIApp:
        game, state = journey.game, journey.state
        answer, params = shared.answer_of(game.name), shared.params_of(game.name, params)
        if leg := getattr(params, "at_leg", None):
            state, _ = await past.state_at(reader, journey, leg=leg)
        with_art = isinstance(params, PicturePart) and params.art

        def respond(assets: dict[str, object], illustrate: Illustrator | None) -> Response[object] | ASGIApp:
            reply = answer(state, journey.context(assets | {ILLUSTRATOR: illustrate}), params)
            if isinstance(params, PicturePart):
                return picture_reply(cast("Iterable[str]", reply), params.format, with_art=with_art)
            return _respond(reply, query.media_type)

        return await run_with_art(
            request,
            reader,
            journey.world.reading if journey.world and with_art else None,
            partial(reader.assets, tuple(game.assets(state))),
            respond,
            lambda assets: _is_heavy(assets.values(), params),
        )

    declare = get(
        f"{JOURNEY}/{query.path}", guards=[MEMBERS], media_type=query.media_type, opt={"errors": [409]}
    )
    return declare(_like(query.answer, _replying(ask, query.media_type), "params", shared.hints))


def _of_plan(query: PlanQuery[Any]) -> HTTPRouteHandler:
    async def ask(reader: ReaderDep, request: Request, data: JSONBody[AboutPlan]) -> Response[object]:
        return await _about_plan(reader, request, query, data)

    declare = post(f"{CAMPAIGN}/{query.path}", status_code=200, guards=[GM], opt={"errors": [409]})
    return declare(_like(query.answer, ask, "data"))


def _of_saved_plan(query: PlanQuery[Any], game: Game) -> HTTPRouteHandler:
    hints = get_type_hints(query.answer)
    whole = hints["params"]

    async def ask(
        reader: ReaderDep, request: Request, plan_id: FromPath[str], data: JSONBody[Value]
    ) -> Response[object]:
        plan = (await reader.campaign_for_gm()).draft(plan_id).plan
        if (rules := game_of(plan).name) != game.name:
            raise Refused(f"That is for plans under the {game.name} rules; this one is {rules}.")
        return await _about_plan(reader, request, query, whole(plan=plan, **asdict(data)))

    summary = str(query.answer.__doc__).splitlines()[0].removesuffix(".")
    doc = f"{summary}, from a saved plan.\n\nIt takes what `{query.path}` takes, but for the plan."
    types = {"data": _without_plan(whole), "return": hints["return"]}
    path = f"{CAMPAIGN}/plans/{{plan_id:str}}/{query.path}"
    declare = post(path, status_code=200, guards=[GM], opt={"errors": [409]})
    return declare(specialised(ask, f"{query.answer.__name__}_by_id", doc, types))


def _without_plan(whole: type[AboutPlan]) -> type:
    rest = [(each.name, each.type, each.default) for each in fields(whole) if each.name != "plan"]
    namespace = {"__doc__": f"`{whole.__name__}`, for a plan that is saved."}
    return defstruct(f"Saved{whole.__name__}", rest, bases=(Value,), namespace=namespace, kw_only=True)


async def _about_plan(
    reader: CampaignReader, request: Request, query: PlanQuery[Any], params: AboutPlan
) -> Response[object]:
    earlier = await journeys.continued(reader, params.plan)
    return await request.services.threads.run(reader.id, lambda: encoded(query.answer(params, earlier)))


def _replying(handler: F, media_type: str) -> F:
    """Litestar goes by the annotation, and takes no union."""
    handler.__annotations__["return"] = Response[object] if media_type == MediaType.JSON else ASGIApp
    return handler


def _like(answer: Callable[..., object], handler: F, parameter: str, hints: Hints | None = None) -> F:
    hints = hints or get_type_hints(answer)
    types = {parameter: hints["params"]}
    if handler.__annotations__["return"] is not ASGIApp:
        types["return"] = hints["return"]
    return specialised(handler, answer.__name__, answer.__doc__, types)


def _is_heavy(assets: Iterable[object], params: Value) -> bool:
    """A table's view of the hexes around it must not wait behind other campaigns' whole maps."""
    if isinstance(params, PicturePart) and params.format == "png":
        return True
    radius = params.radius if isinstance(params, MapPart) else None
    return any(isinstance(each, HexMap) and is_large(each, radius) for each in assets)


def _respond(reply: Any, media_type: str) -> Response[object] | ASGIApp:
    """Any but JSON is text, whole or in pieces."""
    if media_type == MediaType.JSON:
        return encoded(reply)
    return document(reply, media_type)
