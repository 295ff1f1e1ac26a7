"""A plan's whole life, and renaming and archiving what set out from it."""

PLAN = {"rules": "legs", "name": "The ambush at the abbey", "stages": [{"name": "The Cloister"}]}


def tour(gm):
    plan = PLAN | {"characters": [gm.add_character("Tamsin")]}
    path = f"plans/{gm.post('plans', plan)['id']}"
    gm.request("PUT", path, json=plan | {"challenge": 4}).raise_for_status()
    gm.get("plans")
    gm.get(f"{path}/download")
    gm.post(f"{path}/forecast", {"routine": {"find": 4}})
    gm.delete(f"plans/{gm.post(f'{path}/copy', {'name': 'A second ambush'})['id']}")

    journey = gm.set_out({"plan": gm.get(path)["id"], "name": "A quiet walk"})
    journey.send("end-journey")
    journey.request("PATCH", json={"name": "The abbey road", "archived": True}).raise_for_status()
    gm.make_world("Untitled").request("PATCH", json={"name": "The Abbey Lands"}).raise_for_status()
