"""Tables, checks and climates that leave nothing to chance."""

FOG = {"text": "Thick fog", "die": 8, "target": "way"}


def table(realm, *rows, name="Met", **more):
    rows = [{"text": row} if isinstance(row, str) else row for row in rows]
    return realm.campaign.post("tables", {"name": name, "rows": rows, **more})["items"][0]["id"]


def rewrite(realm, table_id, *texts, name="Met"):
    body = {"name": name, "rows": [{"text": text} for text in texts]}
    realm.campaign.request("PUT", f"tables/{table_id}", json=body).raise_for_status()


def check(when, table=None, effect="tell_gm", **more):
    return {"name": f"At each {when}", "when": when, "chance": 6, "table": table, "effect": effect, **more}


def always(realm, when, *rows, effect="tell_gm", **more):
    settings = check(when, table(realm, *rows) if rows else None, effect, **more)
    return realm.gm.send("set-check", settings=settings)["events"][0]["check"]


def climate(*kinds, name="Test", **more):
    return {"name": name, "weather": [{"name": k} if isinstance(k, str) else k for k in kinds], **more}


def weather_is(realm, **kind):
    realm.gm.send("set-climates", climates=[climate({"name": "Foul"} | kind)])


def of_type(events, *types):
    return [
        each for each in (events["events"] if isinstance(events, dict) else events) if each["type"] in types
    ]


def lines(journey):
    return [each["narration"] for each in journey.all("events", undone=False) if each["type"] not in _REWINDS]


def pass_a_day(journey):
    for _ in range(3):
        reply = journey.send("rest", finish=True)
    return reply


def telegraphs(journey):
    return [each["text"] for each in journey.get()["telegraphs"]]


_REWINDS = ("amended", "undone", "redone", "history_changed")
