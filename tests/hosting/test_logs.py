import json
import subprocess
import sys

from tests.hosting.streams import eventually, listen
from tests.support.scenes import assert_problem, set_scene
from tests.support.services import Service


def lines_of(service, reply):
    def written():
        lines = map(json.loads, service.log().split("\n")[:-1])
        own = [line for line in lines if line.get("request_id") == reply.headers["x-request-id"]]
        return own if any("status" in line for line in own) else None

    return eventually(written)


def test_a_request_is_logged_under_the_id_in_its_reply(service, scene):
    [line] = lines_of(service, scene.player.request("GET"))

    assert line["route"] == "/v1/campaigns/{campaign_id}/journeys/{journey_id}"
    assert (line["method"], line["status"], line["campaign"]) == ("GET", 200, scene.campaign.id)
    assert line["actor"] == scene.player.get("/v1/me")["id"]


def test_the_log_holds_no_token_code_ticket_or_text_even_when_postgresql_quotes_a_row(database):
    with Service(database, log_level="info") as service:
        scene = set_scene(service.admin.create_campaign("wolf"))
        code = scene.campaign.post("invitations", {"name": "wolf"})["code"]
        token = service.http.post("/v1/pair", json={"code": code}).json()["token"]
        ticket = scene.campaign.post("stream-tickets")["ticket"]
        with listen(scene.gm, ticket=ticket):
            scene.gm.send("note", text="wolf", secret=True)
        scene.gm.request("GET", f"/wolf/{token}?wolf={token}")
        service.sql("ALTER TABLE tokens ADD CHECK (role = 'none') NOT VALID")

        failure = scene.campaign.request("POST", "tokens", json={"name": "wolf"})

        assert_problem(failure, 500)
        fault, _ = lines_of(service, failure)
        assert "insert_token" in fault["error"]
        assert "CheckViolation (SQLSTATE 23514)" in fault["error"]
        secrets = ["wolf", code[:5] + "-", ticket, token, scene.gm.token, service.admin.token]
        assert [each for each in secrets if each in service.log()] == []


def test_a_log_that_nobody_reads_stops_nothing():
    script = """if True:
        import logging, time
        from api.logs import logging_to_stderr
        with logging_to_stderr("info"):
            for _ in range(3):
                for _ in range(2_000):
                    logging.getLogger("cairnway").warning("A line")
                time.sleep(0.15)
    """
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as process:
        assert process.wait(20) == 0


def test_metrics_count_requests_by_route_and_never_by_path(service, gm):
    gm.get()
    gm.request("GET", "/no/such/page")

    metrics = service.admin.get("/metrics")

    assert 'seconds_count{method="GET",route="/v1/campaigns/{campaign_id}",status="200"}' in metrics
    assert gm.id not in metrics
    assert "/no/such/page" not in metrics
