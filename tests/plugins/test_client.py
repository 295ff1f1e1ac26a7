"""The JavaScript client, in a page of another origin."""

import json

import pytest

from tests.hosting.people import HURRY
from tests.plugins.sites import invite
from tests.support.scenes import lose_history

OPEN = """async ([url, token, campaignId, journeyId]) => {
    Object.assign(window, await import(`${url}/web/client/cairnway.js`));
    window.campaign = new Client(url, token).campaign(campaignId);
    window.journey = campaign.journey(journeyId);
    window.failure = (call) => call.then(() => null, (error) => ({ ...error, message: error.message }));
    window.heard = [];
    window.states = [];
    window.listen = (options) => campaign.follow({
        onEvent: (event) => heard.push(event.narration),
        onStatus: (status) => states.push(status.state),
        ...options,
    });
}"""


@pytest.fixture
def page(elsewhere, service, scene):
    elsewhere.evaluate(OPEN, [service.url, scene.gm.token, scene.campaign.id, scene.gm.id])
    return elsewhere


def notes(scene):
    return [event["text"] for event in scene.gm.all("events") if event["type"] == "noted"]


def refuse(status, seconds):
    headers = {"retry-after": str(seconds), "access-control-expose-headers": "retry-after"}
    return lambda route: route.fulfill(status=status, headers=headers)


def test_a_code_is_traded_for_a_token(page, service, scene):
    code = invite(scene.campaign, "player", scene.wren)

    seat = page.evaluate("([url, code]) => pair(url + '/', code)", [service.url, code])

    assert scene.player.holding(seat["token"]).get("/v1/me")["characters"] == [scene.wren]


def test_it_acts_as_a_member_in_calls_and_on_the_stream(page, scene):
    member = scene.player.get("/v1/me")["id"]
    scene.gm.send("note", text="A wolf.", secret=True)

    page.evaluate("(member) => { campaign = campaign.actingAs(member); listen({ after: 0 }); }", member)
    page.evaluate("(id) => campaign.journey(id).send('note', { text: 'Hello' })", scene.gm.id)

    page.wait_for_function("heard.includes('Hello')")
    assert "A wolf." not in page.evaluate("heard")
    assert scene.gm.all("events")[-1]["author"]["id"] == member
    assert page.evaluate("failure(campaign.actingAs(undefined).get(''))")["status"] == 403


def test_a_command_whose_reply_is_lost_is_carried_out_once(page, scene):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/commands/note", lose_the_reply, times=2)

    result = page.evaluate("journey.send('note', { text: 'Once' })")

    assert notes(scene) == [result["events"][0]["text"]] == ["Once"]


def test_a_retry_waits_as_long_as_it_is_asked_to(page, scene):
    page.route("**/commands/note", refuse(429, 1), times=1)
    page.evaluate("() => { waits = []; setTimeout = (then, ms) => then(waits.push(ms)); }")

    page.evaluate("journey.send('note', { text: 'Patient' })")

    assert (page.evaluate("waits"), notes(scene)) == ([1000], ["Patient"])


def test_a_long_wait_is_left_to_the_caller(page, scene):
    page.route("**/commands/note", refuse(429, 600), times=1)

    problem = page.evaluate("failure(journey.send('note', { text: 'Later' }))")

    assert (problem["status"], problem["retryAfter"], notes(scene)) == (429, 600, [])


def test_problems_are_errors(page):
    invalid = page.evaluate("failure(journey.send('note', { text: 3 }))")
    stale = page.evaluate("failure(journey.send('note', { text: 'Late' }, { version: 1 }))")

    assert (invalid["name"], invalid["status"], invalid["pointer"]) == ("Problem", 422, "/text")
    assert "Text needs" in invalid["message"]
    assert stale["type"] == "urn:cairnway:problem:stale-version"


def test_lists_are_read_to_their_end(page, scene):
    assert page.evaluate("journey.all('events', { query: { limit: 1 } })") == scene.gm.all("events")


def test_files_go_up_as_they_are_and_pictures_come_back_as_text(page):
    query = json.dumps({"format": "csv", "legend": ["x:forest", "y:hills"]})
    file = json.dumps("col,row,terrain\n1,1,x\n1,2,y\n")

    summary = page.evaluate(f"campaign.post('maps', new Blob([{file}]), {{ query: {query} }})")
    picture = page.evaluate(
        "map_id => campaign.get('maps/{map_id}/picture', { ids: { map_id } })", summary["id"]
    )

    assert summary["hex_count"] == 2
    assert "<svg" in picture


def test_a_silent_stream_is_dropped_and_resumes_where_it_was(page, scene):
    page.evaluate("void listen({ silence: 500 })")
    page.wait_for_function("states.includes('connected')")
    scene.gm.send("note", text="One")
    page.wait_for_function("heard.length && states.at(-1) === 'disconnected'", polling=10)

    scene.gm.send("note", text="Twö\n\ndata: lines")

    page.wait_for_function("heard.length >= 2")
    assert page.evaluate("heard") == ["One", "Twö\n\ndata: lines"]


def test_an_event_that_its_listener_fails_on_comes_again(page, scene):
    after = scene.gm.get()["version"]
    for text in ("One", "Two"):
        scene.gm.send("note", text=text)

    fail_once = "async (event) => { if (heard.push(event.text) === 1) throw new Error('Not now'); }"
    page.evaluate(f"void listen({{ after: {after}, onEvent: {fail_once} }})")

    page.wait_for_function("heard.length >= 3")
    assert page.evaluate("heard") == ["One", "One", "Two"]


def test_a_stream_stops_for_good_on_a_bad_token(page):
    page.evaluate("campaign.token = 'revoked'; void listen()")

    page.wait_for_function("states.length")
    assert page.evaluate("states") == ["stopped"]


def test_a_stream_that_was_away_while_its_history_was_lost_is_told(page, service, scene):
    kept = scene.gm.get()["version"]
    scene.gm.send("note", text="Lost.")
    page.evaluate("void listen({ silence: 500, onEvent: (event) => heard.push(event.type) })")
    page.wait_for_function("states.includes('connected')")
    page.route("**/stream*", lambda route: route.abort())
    page.wait_for_function("states.filter((state) => state === 'disconnected').length > 1")
    lose_history(service, scene.campaign, kept)
    scene.gm.send("note", text="In its place.")

    page.unroute("**/stream*")

    page.wait_for_function("heard.length")
    assert page.evaluate("heard") == ["history_lost"]


def test_a_local_page_does_not_blame_the_browser_for_a_service_that_is_away(page, service):
    page.evaluate(HURRY)
    page.route("**/v1/**", lambda route: route.abort())

    problem = page.evaluate("failure(journey.get(''))")

    assert problem["message"] == (
        f"No word from Cairnway. Check your connection, and that it is running at {service.url}."
    )


def test_a_page_on_https_is_told_that_it_cannot_call_plain_http(new_browser, service):
    """Both hosts are made up: the page is served by a route, and the browser refuses the call itself."""
    page, client = new_browser().new_page(), service.http.get("/web/client/cairnway.js").text
    page.route("**", lambda route: route.abort())
    page.route("https://vtt.test/", lambda route: route.fulfill(body="<!doctype html>"))
    page.route(
        "https://vtt.test/it.js", lambda route: route.fulfill(body=client, content_type="text/javascript")
    )
    page.goto("https://vtt.test/")
    page.evaluate(HURRY)

    told = page.evaluate(
        "import('/it.js').then(({ pair }) => pair('http://cairnway.test', 'code')).catch((it) => it.message)"
    )

    assert "give Cairnway's https:// address" in told
