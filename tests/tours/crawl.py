"""Crawls that send every command and cause every event, however the dice fall."""

from tests.tours.hexes import MAP, at

HOUSE_RULES = """\
name = "The Heron Marches"
target_word = "DC"
parts = [{ name = "day", moves = 100 }, { name = "night", night = true }]

[land]
terrain = [
  { names = ["plains", "hills"], cost = 6 },
  { names = ["forest", "woodland", "swamp"], cost = 12, top_pace = "slow" },
]

[movement]
usual_pace = "normal"
paces = [{ name = "slow", day = 12, hour = 2 }, { name = "normal", day = 18, hour = 3 }]

[forced_march]

[[counters]]
name = "food"
kind = "supply"
start = 7

[[roles]]
name = "lookout"

[[activities]]
name = "Search"
takes = 3
check = { dice = "d20", skill = "perception", target = 12 }
bands = [{ name = "failure" }, { name = "success", margin = 0, effects = [{ do = "search", rings = 1 }] }]

[[rules]]
name = "Omens"
at = ["dawn"]
who = "company"
secret = true
check = { dice = "d6", target = 4 }
bands = [{ name = "ill" }, { name = "fair", margin = 0 }]

[[rules]]
name = "Herons"  # They come to whoever keeps watch by the mill.
at = ["step", "part_end"]
who = "lookout"
effects = [{ do = "encounter" }]

[[rules]]
name = "Meals"
at = ["day_end"]
effects = [{ do = "consume", counter = "food" }]
"""
MAUD = {"rules": "crawl", "skills": {"survival": 4, "perception": 2}, "counters": {"food": 6}}
PIERS = {"rules": "crawl", "speed": 25, "skills": {"constitution save": 3}}


def tour(gm):
    company = [gm.add_character(*each) for each in (("Maud", MAUD), ("Piers", PIERS))]
    land = gm.post("maps", MAP, format="json", name="The Heron Marches, by the mile")["id"]
    plan = {"rules": "crawl", "map": land, "characters": company, "start": at(1, 1)}
    gm.get("/v1/procedures"), gm.get("/v1/procedures/file", preset="old-school")

    by_the_book = plan | {"name": "By the book", "procedure": "srd-5.2"}
    gm.post("procedure", {"plan": by_the_book})
    gm.post(f"plans/{gm.post('plans', by_the_book)['id']}/procedure", {})
    press_on(gm.set_out(by_the_book), *company)
    go_to_the_mill(gm.set_out(plan | {"name": "To the mill", "procedure": {"file": HOUSE_RULES}}), *company)


def press_on(journey, maud, piers):
    journey.get("procedure"), journey.get("procedure/file")
    journey.send("set-pace", pace="fast")
    journey.send("take-role", character=maud, role="navigator")
    journey.send("take-activity", activity="Forage", character=maud, faces=[17, 12])
    journey.send("force-march", faces={maud: [6], piers: [14]})
    journey.send("travel", path=["southeast"])
    journey.send("end-journey", reason="They agree on rules of their own.")


def go_to_the_mill(journey, maud, piers):
    journey.send("travel-to", hex=at(3, 1))
    journey.get("route", col=3, row=2)
    journey.send("travel", path=["south"])
    journey.send("end-day")
    journey.send("take-activity", activity="Search", character=maud, faces=[15])
    journey.send("adjust", field="skill", character=piers, key="perception", value=1)
    journey.send("adjust", field="points_left", value=0, reason="They linger over the search.")
    journey.send("end-part")
    journey.send("take-role", character=piers, role="lookout")
    journey.send("end-part")
    journey.send("end-encounter")
    journey.send("travel", path=["north"])
    journey.send("end-journey", reason="They settle at the mill.")
