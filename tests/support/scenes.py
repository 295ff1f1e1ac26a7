"""A small leg journey over HTTP, for tests of everything but the rules."""

from dataclasses import dataclass

import psycopg

from api.client import Client

PLAN = {
    "rules": "legs",
    "name": "To the abbey",
    "stages": [{"name": name} for name in ("The Ford", "The Fells", "The Long Bog", "The Causeway")],
}


@dataclass
class Scene:
    """`gm` and `player` are at the journey. The player plays Wren, and not Bram."""

    campaign: Client
    gm: Client
    player: Client
    wren: str
    bram: str


def set_scene(campaign, **plan):
    wren, bram = campaign.add_character("Wren"), campaign.add_character("Bram")
    gm = campaign.set_out(PLAN | plan)
    return Scene(campaign, gm, gm.holding(campaign.admit("Wren's player", wren).token), wren, bram)


def assert_problem(response, status, saying=""):
    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json")
    problem = response.json()
    assert problem["status"] == status
    assert saying in problem["detail"]
    return problem


def lose_history(service, campaign, back_to):
    """Leaves a campaign as a failover would have, to a copy from when it was at this position."""
    with psycopg.connect(service.database_url) as connection:
        for table in ("commits", "snapshots"):
            query = f"DELETE FROM {table} WHERE campaign_id = %s AND position > %s"
            connection.execute(query, [campaign.id, back_to])
        connection.execute(
            """UPDATE campaigns SET (position, public_position, stamp) = (
                   SELECT position, public_position, stamp FROM commits
                   WHERE campaign_id = %s AND position = %s
               ) WHERE campaign_id = %s""",
            [campaign.id, back_to, campaign.id],
        )
