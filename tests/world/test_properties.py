"""Several parties' interleaved play, with checks, weather, edits of the world, undo and amendment."""

import random

import msgspec
import pytest

from api.mapfiles import write_json
from api.store.log import COLUMNS, decode_commits
from domain.journey.travel.skies import Skies
from domain.land.grid import Layout, disc
from domain.land.layers import SharedPaint
from domain.land.maps import build_map
from domain.land.shared import SharedChart
from domain.land.tiles import Tile
from domain.timeline.projection import NO_COUNTERS, advance
from domain.world.chart import redrawn
from domain.world.projection import WorldProjection
from tests.support.lands import START, random_tiles
from tests.support.seeded import SEEDED
from tests.support.services import Service, cairnway, new_database
from tests.timeline.edits import insert_before
from tests.transfer.files import export, imported
from tests.travel.roads import check
from tests.world.realm import at

NAMES = ("Wren", "Bram", "Isolde", "Ash", "Kit")
AROUND = disc(Layout.ODD_Q, START, 3)
QUESTIONS = (
    "",
    "map",
    "map/picture",
    "map/overview",
    "characters",
    "rumours",
    "hexes/01.-01",
    "search?text=e",
)


class Evening:
    """A GM who does anything that is offered, in any journey or in the world."""

    def __init__(self, service, seed):
        self.service, self.rng = service, random.Random(seed)
        self.campaign = service.admin.create_campaign("Many parties")
        self.who = [
            self.campaign.add_character(name, {"rules": "hexes", "inventory": {"rations": 9}})
            for name in NAMES
        ]
        self.world = self.campaign.make_world("The wild", map=self._new_map(), starter=True)
        self.world.send("set-climates", climates=self.world.get("travel")["climates"], seed=str(seed))
        self.world.send("set-check", settings=check("hex", "Woods", "tell_everyone", chance=2))
        self.world.send("set-check", settings=check("part", "Road talk", "rumour", chance=1))
        self.world.send("set-check", settings=check("camp", None, "lost", chance=2))
        self.journeys = []
        self._set_out()

    def play(self, moves):
        kinds = [self._travel] * 12 + [self._take_an_offer] * 6 + [self._edit_the_world] * 3 + [self._end] * 2
        for _ in range(moves):
            self.rng.choice([*kinds, self._set_out, self._set_out, self._undo, self._undo, self._amend])()

    def answers(self, campaign=None):
        """All that the world says to its GM and to players, but for its record's version."""
        world = (campaign or self.campaign).world(self.world.id)
        paths = (f"{world.base}/{each}".rstrip("/") for each in QUESTIONS)
        asked = (
            f"{path}{'&' if '?' in path else '?'}limit=1000" if "search" in path else path for path in paths
        )
        replies = [
            world.get(each + view)
            for each in asked
            for view in ("", f"{'&' if '?' in each else '?'}view=player")
        ]
        return [each | {"version": 0} if isinstance(each, dict) else each for each in replies]

    def commits(self):
        columns = COLUMNS.replace("events", "events::text").replace("details", "details::text")
        query = (
            f"SELECT {columns} FROM commits WHERE campaign_id = %s AND stream_id <> campaign_id ORDER BY 2"
        )
        return decode_commits(self.service.sql(query, self.campaign.id))

    def _new_map(self):
        tiles = random_tiles(self.rng, Layout.ODD_Q, AROUND) | {START: Tile("plains")}
        content = write_json(build_map(Layout.ODD_Q, tiles))
        return self.campaign.request("POST", "maps?format=json", content=content).json()["id"]

    def _somewhere(self):
        return msgspec.to_builtins(self.rng.choice(AROUND))

    def _recent(self):
        return self.rng.choice(self.journeys[-3:])

    def _try(self, client, path, body):
        reply = client.request("POST", path, json=body)
        assert reply.status_code in (200, 201, 409), reply.text
        return reply

    def _set_out(self):
        hexes = {"rules": "hexes", "start": at(1, -1), "options": {"sight": self.rng.randint(0, 1)}}
        game = self.rng.choice([hexes, hexes, {"rules": "legs", "stages": [{"name": "The Ford"}]}])
        party = {"characters": self.rng.sample(self.who, 2), "even_if_away": True}
        self.journeys.append(self.campaign.set_out({"name": "Out", "world": self.world.id, **party, **game}))

    def _travel(self):
        path = self.rng.choices(["north", "northeast", "southeast", "south", "southwest", "northwest"], k=2)
        journey = self._recent()
        self._try(journey, "commands/end-encounter", {})
        if not self._try(journey, "commands/march", {"path": path, "finish": True}).is_success:
            self._try(journey, "commands/rest", {"finish": True})

    def _take_an_offer(self, client=None):
        client = client or self._recent()
        legal = [each for each in client.get("offers", **self._somewhere())["offers"] if each["legal"]]
        name = self.rng.choice(sorted({each["command"] for each in legal}))
        body = self.rng.choice([each for each in legal if each["command"] == name])["body"]
        painted = {"terrain": self.rng.choice(["hills", "swamp"])} if name == "paint-hexes" else {}
        self._try(client, f"commands/{name}", body | painted)

    def _edit_the_world(self):
        if self.rng.random() < 0.1:
            self.world.send("replace-map", map=self._new_map())
        else:
            self._take_an_offer(self.world)

    def _end(self):
        self._try(self._recent(), "commands/end-journey", {})

    def _undo(self):
        client = self.rng.choice([self.world, *self.journeys])
        if client is self.world and len(self.world.all("events", undone=False, type="map_replaced")) < 2:
            self._edit_the_world()
        for change in self.rng.choice([("undo",), ("undo", "redo"), ("undo", "undo", "redo")]):
            self._try(client, change, {})

    def _amend(self):
        journey = self.rng.choice(self.journeys)
        if commits := played(journey):
            self._try(
                journey,
                "amend",
                {"action": "remove", "commit": self.rng.choice(commits)["id"], "roll_fresh": True},
            )


def played(journey):
    rewinds = ("set-out", "undo", "redo", "amend")
    return [each for each in journey.all("commits", undone=False) if each["call"]["command"] not in rewinds]


@pytest.fixture(scope="module")
def own_service(postgres):
    with Service(new_database(postgres), command=SEEDED) as running:
        yield running
        assert "Traceback" not in running.log()


@pytest.fixture(scope="module", params=range(2))
def evening(own_service, request):
    evening = Evening(own_service, request.param)
    evening.play(120)
    return evening


def test_what_is_undone_leaves_the_world_as_if_it_had_never_been_played(evening):
    commits = evening.commits()
    streams = {each.stream for each in commits}
    paths = {
        stream: advance(NO_COUNTERS, [c for c in commits if c.stream == stream]).gm.path for stream in streams
    }
    standing = [each for each in commits if paths[each.stream].holds(each.position)]

    whole, pruned = (WorldProjection().after(each).ledgers for each in (commits, standing))

    def land(ledger):
        paint = SharedPaint(ledger.layers, ledger.flips, commits[-1].position)
        return {each: edits for each in paint.hexes() if (edits := paint.edits(each))}

    def ways(ledger):
        lines = {
            stream: [each.line for each in part.itinerary() if each.line]
            for stream, part in ledger.parts.items()
        }
        return lines, {stream: part.last_place() for stream, part in ledger.parts.items()}

    assert len(standing) < len(commits)
    assert (whole.gm.state, land(whole.gm), ways(whole.gm)) == (
        pruned.gm.state,
        land(pruned.gm),
        ways(pruned.gm),
    )
    assert (
        msgspec.structs.replace(whole.gm.state, map=None, rumours={}, checks={}, skies=Skies())
        == whole.public.state
    )


def test_the_shared_chart_is_always_what_the_standing_findings_make_afresh(evening):
    projection, hexes = WorldProjection(), disc(Layout.ODD_Q, START, 5)
    for commit in evening.commits():
        before, projection = projection.ledgers.public, projection.after([commit])
        ledger = projection.ledgers.public
        if commit.published and (
            ledger.chart is not before.chart or commit.details().call.command in ("undo", "redo")
        ):
            afresh = redrawn(ledger.chart, evening.world.id, ledger.parts, hexes, commit.public_position)
            assert afresh == ledger.chart

    assert len(list(SharedChart(ledger.chart, projection.position).entries())) > 1


def test_amending_a_command_with_itself_changes_nothing_whatever_the_world_has_done_since(evening):
    before = evening.answers()

    for journey in evening.journeys:
        for commit in played(journey)[:1]:
            amendment = {"action": "replace", "commit": commit["id"], "call": commit["call"]}
            assert journey.post("amend/dry-run", amendment)["differences"] == []
            journey.post("amend", amendment)

    assert evening.answers() == before


def test_every_command_replays_alike_on_the_world_that_it_met(evening):
    """A cost for a terrain that nobody meets makes each later rule run again."""
    for journey in (each for each in evening.journeys if each.get()["rules"] == "hexes"):
        if commits := played(journey):
            amendment = insert_before(
                commits[0]["id"], "adjust", field="terrain_cost", key="obsidian", value=9
            )

            dry_run = journey.post("amend/dry-run", amendment)

            assert (dry_run["conflicts"], [each["change"] for each in dry_run["commands"]]) == ([], ["added"])


def test_export_and_import_keep_it_all(evening):
    gm = imported(evening.service, export(evening.campaign))

    assert evening.answers(gm) == evening.answers()


def test_the_projection_equals_its_rebuild(evening):
    before = evening.answers()

    checks = [cairnway(evening.service.database_url, verb) for verb in ("rebuild", "verify")]

    assert [(each.returncode, each.stdout.count("Campaign ")) for each in checks] == [(0, 0), (0, 0)]
    assert evening.answers() == before
