"""Tokens, pairing, the live feed and the admin's view."""


def tour(gm, admin):
    wren = gm.add_character("Wren")
    ana = gm.post("tokens", {"name": "Ana", "characters": [wren]})
    gm.holding(ana["token"]).get("/v1/me")
    gm.get("tokens")
    gm.get(f"tokens/{ana['id']}")
    gm.request("PUT", f"tokens/{ana['id']}", json={"name": "Ana", "role": "spectator"}).raise_for_status()
    gm.request("DELETE", f"tokens/{ana['id']}").raise_for_status()
    _pair(gm, wren)
    _follow(gm)
    admin.get("/v1/campaigns")
    admin.request("PUT", f"{gm.base}/quota", json={"quota_mib": 2048}).raise_for_status()
    gm.get("quota")
    admin.get("/metrics")


def _pair(gm, wren):
    invitation = gm.post("invitations", {"name": "Ben", "characters": [wren]})
    gm.get("invitations")
    ben = gm.http.post("/v1/pair", json={"code": invitation["code"]}).raise_for_status().json()
    gm.holding(ben["token"]).delete("/v1/me")
    astray = gm.post("invitations", {"name": "Cy", "role": "spectator", "minutes": 60})
    gm.request("DELETE", f"invitations/{astray['id']}").raise_for_status()


def _follow(gm):
    gm.get("events", limit=2)
    gm.post("stream-tickets")
    headers = {"Authorization": f"Bearer {gm.token}"}
    with gm.http.stream("GET", f"{gm.base}/stream", params={"after": 0}, headers=headers) as stream:
        lines = stream.raise_for_status().iter_lines()
        stream.extensions["excerpt"] = "".join(f"{next(lines)}\n" for _ in range(6))
