"""Twin campaigns that differ only in unrevealed secrets answer a player alike, everywhere."""

import random
import re

import msgspec
import pytest

from domain.world.starter import TEMPERATE
from tests.support.application import OPERATIONS
from tests.support.seeded import SEEDED
from tests.support.services import Service, new_database
from tests.support.setups import ENDINGS, SETUPS, enter
from tests.travel.roads import check

# What each read is asked, beyond its path. One that needs a query and has none here fails the test.
QUERIES = {
    "getJourney": [{}, {"at_leg": 1}, {"at_leg": 2}, {"at_event": 12}],
    "listEvents": [{"limit": 1000}, {"after": 9, "limit": 3}, {"undone": "true"}],
    "getOdds": [{"steps": 3, "against": 8}],
    "getRoute": [{"col": col, "row": row} for col, row in [(1, 1), (2, 3), (4, 4), (40, 40)]],
    "getOffers": [{}, {"character": "wren", "legal": "true"}],
    "getPresetFile": [{"preset": "old-school"}],
    "getDifferences": [{"from_leg": 1}],
    "searchWorld": [{"text": text} for text in ("wolf", "cairn", "ghost", "north", "the")],
    "getWorldOffers": [{}, {"col": 1, "row": -1}],
    "getValueHistory": [{"field": "leg"}, {"field": "secrets"}],
}
READS = [
    each for each in OPERATIONS if each.method == "GET" and each.roles and not each.path.endswith("/stream")
]


@pytest.fixture(scope="module")
def services(postgres):
    with (
        Service(new_database(postgres), command=SEEDED) as one,
        Service(new_database(postgres), command=SEEDED) as other,
    ):
        yield one, other


class Twin:
    """Everything that its player is told goes in `heard`, with ids numbered as they first appear."""

    def __init__(self, service, setup, seed, *, secretive):
        self.campaign = service.admin.create_campaign("Twin")
        self.gm, self.player = self.enter(setup)
        self.rng = random.Random(seed)
        self.secretive = secretive
        self.heard = []
        self.taken = []
        self.acting = {"Cairnway-Acting-As": self.player.get("/v1/me")["id"]}
        self._ids = {}

    def enter(self, setup):
        return enter(self.campaign, *setup)

    def ids(self):
        return {"campaign_id": self.campaign.id, "journey_id": self.gm.id, "label": "01.-01"}

    def ask(self, method, path, headers=None, **options):
        """As the player, or as the GM acting for them."""
        if self.rng.random() < 0.5:
            reply = self.player.request(method, path, headers, **options)
        else:
            reply = self.gm.request(method, path, self.acting | (headers or {}), **options)
        headers = {
            name: value for name, value in reply.headers.items() if name not in ("date", "x-request-id")
        }
        headers.pop("content-length", None)  # A time's digits vary.
        self.hear(f"{method} {path} {reply.status_code} {headers} {reply.text}")
        return reply

    def hear(self, text):
        text = re.sub(r"\d{4}-\d\d-\d\d[T ][\d:.]+(Z|\+00:00)?", "<time>", text)
        self.heard.append(
            re.sub(r"[0-9a-f]{20}", lambda found: f"<{self._ids.setdefault(found[0], len(self._ids))}>", text)
        )

    def read_everything(self):
        key = {"Idempotency-Key": "never-used"}
        for operation in READS:
            path = re.sub(r"{(\w+)}", lambda name: self.ids().get(name[1], "0" * 20), operation.path)
            for query in QUERIES.get(operation.id, [{}]):
                assert self.ask("GET", path, params=query, headers=key).status_code != 422, operation.id
        for stale in self.taken[:2]:
            self.ask("POST", f"offers/{stale}", json={})

    def read_the_stream(self):
        last = self.player.all(f"{self.campaign.base}/events")[-1]["position"]
        headers = {"Authorization": f"Bearer {self.player.token}", "Last-Event-ID": "0"}
        with self.player.http.stream("GET", f"{self.campaign.base}/stream", headers=headers) as stream:
            for line in stream.iter_lines():
                self.hear(line)
                if f'"position":{last},"journey_id"' in line:
                    return

    def move(self):
        if self.secretive:
            self._scheme()
        self.rng.choice([self._player_acts] * 8 + [self._gm_acts] * 3 + [self._gm_revises])()

    def _player_acts(self):
        """Legal or not: a refusal must not differ either."""
        offers = self.ask("GET", "offers").json()["offers"]
        offer = self.rng.choice([each for each in offers if each["command"] != "sit-out"])
        for question in ("odds", "preview"):
            self.ask("POST", question, json={"command": offer["command"], "body": offer["body"]})
        if self.rng.random() < 0.5:
            self.ask("POST", f"commands/{offer['command']}", json=offer["body"])
        else:
            self.ask("POST", f"offers/{offer['id']}", json={})
        self.taken.append(offer["id"])

    def _gm_acts(self):
        command, body = self.rng.choice([("end-leg", {"force": True}), ("roll-on-road-table", {})])
        if (state := self.gm.get())["rules"] != "legs":
            command, body = (
                ("end-encounter", {}) if state["status"] == "paused" else ENDINGS[state["rules"]].values()
            )
        self.gm.request("POST", f"commands/{command}", json=body)

    def _gm_revises(self):
        reason = {"reason": "The abbot is a wolf."} if self.secretive else {}
        self.gm.send("note", text="A slip.")
        self._player_acts()
        if self.secretive:
            self._scheme()
        self.gm.post("amend", {"action": "remove", "commit": self._notes(text="A slip.")[-1], **reason})
        self.gm.send("note", text="Another.")
        self.gm.post("undo", {"to_leg": self.gm.get()["leg"], **reason})
        if self.rng.random() < 0.7:
            self.gm.post("redo", reason)

    def _scheme(self):
        """Secrets come, change and go, by every road that there is."""
        self.gm.send("note", text="The abbot is a wolf.", secret=True)
        self.gm.post("undo")
        self.gm.post("redo")
        call = {"command": "note", "body": {"text": "A fox.", "secret": True}}
        self.gm.post("amend", {"action": "replace", "commit": self._notes(secret=True)[-3:][0], "call": call})

    def _notes(self, **body):
        standing = [each for each in self.gm.all("commits", limit=1000) if not each["undone"]]
        return [each["id"] for each in standing if body.items() <= each["call"]["body"].items()]


class WorldTwin(Twin):
    """Journey follows journey in one world, whose GM has secrets there too."""

    def enter(self, setup):
        journey, player = enter(self.campaign, *setup, in_a_world=True)
        self.world = self.campaign.world(journey.get()["world"])
        self.plan = journey.all("commits")[0]["call"]["body"]
        return journey, player

    def __init__(self, *arguments, secretive):
        super().__init__(*arguments, secretive=secretive)
        self._set_the_road()

    def _set_the_road(self):
        """Only the secretive one has dice of 89 and 97 sides, and nothing that they bring is told."""
        notes = "The abbot and [1d89] wolves." * self.secretive
        rows = [{"text": "[2d6] crows.", "notes": notes}, {"text": "A ghost walks.", "effect": "rumour"}]
        self.campaign.post("tables", {"name": "Signs", "rows": rows})
        self.world.send("set-climates", climates=[msgspec.to_builtins(TEMPERATE)], seed="Alike")
        self.world.send("set-check", settings=check("hex", "Signs", "tell_everyone", chance=2))
        self.world.send("set-check", settings=check("dawn", "Signs", "tell_everyone", chance=3))
        if self.secretive:
            self.campaign.post(
                "tables", {"name": "Plots", "rows": [{"weight": 60}, {"weight": 29, "text": notes}]}
            )
            for when in ("dawn", "part", "leg", "hex", "camp", "rest"):
                self.world.send("set-check", settings=check(when, "Plots", "tell_gm", chance=50, die=97))
            self.world.send("set-weather", date={"year": 9, "month": 1}, weather="Storm")

    def ids(self):
        return super().ids() | {"world_id": self.world.id}

    def move(self):
        self.rng.choice([super().move] * 5 + [self._world_changes, self._next_journey])()

    def _world_changes(self):
        written = self.world.send(
            "write-rumour", text="The mill burns.", true=self.secretive, notes="Wolf" * self.secretive
        )
        self.world.send("tell-rumour", rumour=written["events"][0]["rumour"]["id"])
        if self.world.get()["layout"]:
            near = {"col": self.rng.randint(0, 2), "row": self.rng.randint(-2, 0)}
            self.ask("POST", f"{self.world.base}/commands/pin-note", json={"hex": near, "text": "The way?"})
            self.world.send("reveal-hexes", hex=near, radius=1, show=["terrain", "points"])
        for change in self.rng.choice([(), ("undo",), ("undo", "redo")]):
            self.world.post(change)

    def _next_journey(self):
        self.gm.request("POST", "commands/end-journey", json={})
        self.gm = self.campaign.set_out(self.plan)
        self.player = self.gm.holding(self.player.token)

    def _scheme(self):
        super()._scheme()
        self.gm.send("roll-dice", dice="3d97", secret=True)
        self.gm.send("roll-on-table", table="Plots", secret=True)
        written = self.world.send("write-rumour", text="The abbot is a wolf.")
        self.world.send("discard-rumour", rumour=written["events"][0]["rumour"]["id"])
        if self.world.get()["layout"]:
            self.world.send("replace-map", map=self.world.get()["secrets"]["map"])
            self.gm.send("paint-hexes", hex={"col": 1, "row": -1}, notes="A wolf's den.")
            self.world.send("paint-hexes", hex={"col": 40, "row": 40}, radius=1, terrain="hills")
            self.world.post("undo")


VARIANTS = [
    *((rules, kind, seed) for rules in SETUPS for seed, kind in enumerate((Twin, WorldTwin))),
    ("crawl", Twin, 2),
    *(("crawl", WorldTwin, seed) for seed in (0, 2, 3)),
]
ONLY_IF_THOROUGH = [("legs", WorldTwin, 1), ("hexes", Twin, 0), *VARIANTS[-4:]]


@pytest.mark.parametrize(
    ("rules", "kind", "seed"),
    [pytest.param(*each, marks=[pytest.mark.thorough] * (each in ONLY_IF_THOROUGH)) for each in VARIANTS],
)
def test_twins_answer_a_player_alike(services, rules, kind, seed, thorough):
    setups = SETUPS[rules].twin_setups(random.Random(seed), seed)
    twins = [
        kind(service, setup, seed, secretive=bool(index))
        for index, (service, setup) in enumerate(zip(services, setups, strict=True))
    ]

    for twin in twins:
        for number in range(40 if thorough else 20):
            twin.move()
            if number % 10 == 9:
                twin.read_everything()
        twin.read_the_stream()

    assert len(twins[0].campaign.all("events")) < len(twins[1].campaign.all("events"))
    for one, other in zip(twins[0].heard, twins[1].heard, strict=True):
        assert one == other
