"""Random tables, from their upload to their deletion."""

ROAD = {
    "name": "On the road",
    "dice": "1d6",
    "rows": [
        {"low": 1, "high": 3},
        {"low": 4, "high": 5, "text": "[2d4] [Travellers]", "notes": "They carry [3d6x10] silver."},
    ],
}
TRAVELLERS = {"name": "Travellers", "rows": [{"weight": 3, "text": "pilgrims"}, {"text": "tinkers"}]}


def tour(gm):
    file = {"tables": [ROAD, TRAVELLERS]}
    gm.post("tables/dry-run", file)
    path = f"tables/{gm.post('tables', file)['items'][0]['id']}"
    gm.get("tables")
    rows = [*gm.get(path)["table"]["rows"], {"low": 6, "text": "A toll.", "effect": "encounter"}]
    gm.request("PUT", path, json=ROAD | {"rows": rows}).raise_for_status()
    gm.post(f"{path}/try", {"count": 2})
    gm.get("tables/download")
    gm.delete(f"tables/{gm.post('tables', TRAVELLERS | {'name': 'Strangers'})['items'][0]['id']}")
