"""All that a player can be told of a journey, by every way that there is of asking."""

import json


def streamed(client, campaign):
    """The campaign's events so far, as a stream from the start gives them."""
    last, events = client.all(f"{campaign.base}/events")[-1]["position"], []
    headers = {"Authorization": f"Bearer {client.token}", "Last-Event-ID": "0"}
    with client.http.stream("GET", f"{campaign.base}/stream", headers=headers) as stream:
        for line in stream.iter_lines():
            if line.startswith("data: "):
                events.append(json.loads(line.removeprefix("data: ")))
                if events[-1]["position"] == last:
                    return events
    raise AssertionError("the stream ended early")


def everything_heard(player, campaign):
    """As one text. `player` is at the journey."""
    state, record = player.get(), player.all("events", limit=1000)
    paths = ["offers", "outlook", "forecast", "dice", "recap", "events.csv", "map", "map/picture"]
    paths += ["recap?full=true", "recap?evenings=1"]
    paths += ["map/overview", *(f"offers?at_event={each['position']}" for each in record[-3:])]
    paths += [f"value-history?field={field}" for field in state]
    for position in {each["command_id"]: each["position"] for each in record}.values():
        paths += [f"?at_event={position}", f"differences?from_event={position}"]
        paths += [f"?at_event={position}&at_leg={state['leg']}", f"?at_event={position - 1}"]
    for leg in range(1, state["leg"] + 1):
        paths += [f"?at_leg={leg}", f"map?at_leg={leg}"]
    replies = [player.request("GET", player.base + ("" if path[0] == "?" else "/") + path) for path in paths]
    assert all(reply.status_code in (200, 404, 409) for reply in replies)
    feeds = [player.all(f"{campaign.base}/events", limit=1000), streamed(player, campaign)]
    return json.dumps([state, record, feeds], ensure_ascii=False) + "".join(reply.text for reply in replies)
