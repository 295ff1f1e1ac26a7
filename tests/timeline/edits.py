"""Writing amendments, and reading what came of them, over HTTP."""


def commit_of(reply):
    return reply["events"][0]["commit"]


def call(command, /, **body):
    return {"command": command, "body": body}


def remove(commit):
    return {"action": "remove", "commit": commit}


def replace(commit, command, /, **body):
    return {"action": "replace", "commit": commit, "call": call(command, **body)}


def insert_before(commit, command, /, **body):
    return {"action": "insert_before", "commit": commit, "call": call(command, **body)}


def settled(amendment, conflict, **resolution):
    earlier = amendment.get("resolutions", [])
    return amendment | {"resolutions": [*earlier, {"commit": conflict["commit"], **resolution}]}


def conflicts_of(gm, amendment):
    return gm.post("amend/dry-run", amendment)["conflicts"]


def standing(client, kind):
    return client.all("events", type=kind, undone=False)


def contests(client):
    return [(event["best"], event["against"]) for event in standing(client, "roll_judged")]


def hex_journey(gm, **plan):
    """Wren alone on a strip of plain that runs south, with a barrow one hex from the start."""
    hexes = [{"col": 1, "row": row, "terrain": "plains"} for row in range(1, 20)]
    hexes[1]["points"] = [{"name": "The Old Barrow", "description": "A door of slate."}]
    land = gm.post("maps", {"layout": "even-q", "hexes": hexes}, format="json")["id"]
    wren = gm.add_character("Wren", {"rules": "hexes", "inventory": {"rations": 9}})
    start = {"col": 1, "row": 1}
    journey = gm.set_out({"rules": "hexes", "name": "South", "map": land, "start": start} | plan)
    return journey, journey.holding(gm.admit("Wren's player", wren).token), wren
