"""The service here says in its log which of its jobs were heavy."""

import asyncio
import sys
import threading
from contextlib import closing

import pytest

from api.service.threads import Threads
from tests.support.services import Service


@pytest.fixture(scope="module")
def watched(service):
    with Service(service.database_url, command=[sys.executable, "-m", "tests.edge.watched"]) as running:
        yield running


@pytest.mark.parametrize(("side", "heavy"), [(20, False), (101, True)])
def test_only_work_on_the_whole_of_a_large_map_waits_for_the_heavy_lane(watched, side, heavy):
    gm = watched.admin.create_campaign("The cartographers")
    file = "col,row,terrain\n" + "\n".join(f"{n // side},{n % side},plains" for n in range(side**2))
    stored = gm.request("POST", "maps?format=csv", content=file).json()["id"]
    gm.add_character("Wren")
    journey = gm.set_out({"rules": "hexes", "name": "Out", "map": stored, "start": {"col": 1, "row": 1}})

    def is_heavy(client, path):
        before = watched.log().count("A heavy job")
        client.request("GET", path).raise_for_status()
        return watched.log().count("A heavy job") > before

    assert is_heavy(gm, f"maps/{stored}/file") == is_heavy(gm, f"maps/{stored}/picture") == heavy
    assert is_heavy(journey, "map") == is_heavy(journey, "map/picture?radius=100") == heavy
    assert not is_heavy(journey, "map/picture?radius=10")


def test_a_campaigns_light_job_does_not_wait_for_its_heavy_one_to_get_a_turn():
    async def scenario(threads, release):
        heavy = [
            asyncio.create_task(threads.run(each, lambda: release.wait(30), heavy=True))
            for each in ("theirs", "ours")
        ]
        await asyncio.sleep(0)
        await asyncio.wait_for(threads.run("ours", release.set), 20)
        return await asyncio.gather(*heavy)

    with closing(Threads()) as threads:
        assert asyncio.run(scenario(threads, threading.Event())) == [True, True]
