"""The demo campaign, played through the public API like any other."""

from collections.abc import Iterator

import httpx

from api.client import Client
from api.demo import hexes, legs, world
from domain.values import Value

_PATIENCE_SECONDS = 60
_LINK_DAYS = 30


class Demo(Value):
    campaign: str
    gm_token: str
    player_token: str
    journeys: dict[str, str]
    world: str


def play_demo(url: str, admin_token: str) -> Demo:
    with _connect(url) as http:
        gm = Client(http, admin_token).create_campaign("Over the Fells")
        vale = world.make(gm)
        journeys = {"legs": legs.play(gm, vale.id), "hexes": hexes.play(gm, vale.id)}
        player = gm.admit("Player", *(character["id"] for character in gm.all("characters")))
        world.pin_a_note(vale.holding(player.token))
        return Demo(gm.id, gm.token, player.token, journeys, vale.id)


def narration(url: str, demo: Demo) -> Iterator[str]:
    """The story of each journey, as its players heard it."""
    with _connect(url) as http:
        player = Client(http, demo.player_token, f"/v1/campaigns/{demo.campaign}")
        for journey in map(player.journey, demo.journeys.values()):
            yield journey.get()["name"]
            yield from (f"  {event['narration']}" for event in journey.all("events"))
            yield ""


def hand_over(url: str, demo: Demo) -> str:
    """Gives up the demo's tokens for links, whose codes are worth nothing in a browser's history."""
    with _connect(url) as http:
        gm = Client(http, demo.gm_token, f"/v1/campaigns/{demo.campaign}")
        seats = [gm, gm.holding(demo.player_token)]
        gm_code, player_code = (_invite_again(gm, each) for each in seats)
        for each in seats:
            each.delete("/v1/me")
    return (
        f"Open the demo campaign (each link works once, within {_LINK_DAYS} days)\n"
        f"  as the GM        {url}/#code={gm_code}\n"
        f"  as a player      {url}/#code={player_code}"
    )


def _invite_again(gm: Client, holder: Client) -> str:
    me = holder.get("/v1/me")
    grant = {field: me[field] for field in ("name", "role", "characters")}
    return str(gm.post("invitations", grant | {"minutes": _LINK_DAYS * 24 * 60})["code"])


def _connect(url: str) -> httpx.Client:
    # A proxy from the environment would be handed the admin token.
    return httpx.Client(base_url=url, timeout=_PATIENCE_SECONDS, transport=httpx.HTTPTransport())
