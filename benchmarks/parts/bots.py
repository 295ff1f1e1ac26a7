"""What a chat bot's ways of asking cost, beside the plain ones."""

from collections.abc import Iterator

from benchmarks.bench import Bench
from benchmarks.load import ask, median_ms
from benchmarks.parties import Party
from benchmarks.parts.advice import besieged
from benchmarks.report import Row, Table
from benchmarks.seeding import GAMES, grow, seat
from benchmarks.wire import Request, wait_for
from tests.support.services import Service


def run(bench: Bench) -> Iterator[Table]:
    with bench.serve() as service:
        tables = {game: seat(service, begin) for game, begin in GAMES.items()}
        grow(tables.values(), 100)
        parties = {game: table.party for game, table in tables.items()} | {
            "legs, at its limits": besieged(service)
        }
        columns = [dict(_figures(service, party, bench.pick(41, 3))) for party in parties.values()]
    rows: list[Row] = [(title, *(column[title] for column in columns)) for title in columns[0]]
    yield Table("A chat bot", ("", *parties), rows, ["Each time is the median of 41."])


def _figures(service: Service, party: Party, times: int) -> Iterator[tuple[str, float]]:
    character, token = next(iter(party.players.items()))
    journey = party.gm.journey(party.journey)
    name, member = journey.get(f"{party.gm.base}/characters/{character}")["name"], journey.holding(token)
    rolling = member.get("offers", command="roll-dice")["offers"][0]["id"]
    acting = (f"Cairnway-Acting-As: {member.get('/v1/me')['id']}",)
    menus = {
        "The GM's offers": party.read("/offers"),
        "The same, as gzip": party.read("/offers")._replace(headers=("Accept-Encoding: gzip",)),
        "One character's legal offers": party.read(f"/offers?character={name}&legal=true"),
    }
    rolls = {
        "A roll": party.command("roll-dice", character, dice="d20", character=character),
        "The same, acting as the player": party.command("roll-dice", dice="d20")._replace(headers=acting),
        "The same, by the character's name": party.command(
            "roll-dice", character, dice="d20", character=name
        ),
        "The same, by an offer's id": party.post(f"journeys/{party.journey}/offers/{rolling}", {}, character),
    }
    for title, request in menus.items():
        yield f"{title}, kB", _kilobytes(service, request)
    for title, request in (menus | rolls).items():
        yield f"{title}, ms", median_ms(service.port, [request] * times)


def _kilobytes(service: Service, request: Request) -> float:
    return len(wait_for(ask(service.port, request)).body) / 1_000
