"""Twin campaigns that differ only in secrets deliver alike."""

import random
import re
from contextlib import ExitStack

import pytest

from tests.contract.test_twins import Twin, WorldTwin, services  # noqa: F401 (a fixture)
from tests.hosting.streams import eventually
from tests.support.listeners import Listener, add_webhook
from tests.support.scenes import set_scene
from tests.support.setups import SETUPS


class Audience(ExitStack):
    """A listener of each format."""

    def __init__(self, campaign):
        super().__init__()
        self.listeners = {kind: self.enter_context(Listener()) for kind in ("standard", "discord")}
        self.hooks = [add_webhook(campaign, listener, kind) for kind, listener in self.listeners.items()]

    def catch_up(self):
        eventually(lambda: not any(hook.get()["waiting"] for hook in self.hooks), seconds=60)

    def heard(self):
        """Without times, and with ids numbered as they first appear."""
        self.catch_up()
        received = [each for listener in self.listeners.values() for each in listener.unread.queue]
        text = "\n".join(
            f"{[*each.headers]} {each.headers.get('webhook-id')} {each.json}" for each in received
        )
        text, ids = re.sub(r"\d{4}-\d\d-\d\dT[\d:.]+Z", "<time>", text), {}
        return re.sub(r"[0-9a-f]{20}", lambda found: f"<{ids.setdefault(found[0], len(ids))}>", text)


def deliveries(service, *, secretive):
    campaign = service.admin.create_campaign("Twin")
    wolf = {"reason": "The abbot is a wolf."} if secretive else {}
    with Audience(campaign) as audience:
        scene = set_scene(
            campaign, stages=[{"name": "The Ford"}, {"name": "Wolf" if secretive else "Fox", "hidden": True}]
        )
        for text in ("We set out.", "We are lost."):
            if secretive:
                campaign.post("plans", {"rules": "legs", "name": "The wolf's den"})
                scene.gm.send("roll-dice", dice="3d97", secret=True)
                scene.gm.send("note", text="The abbot is a wolf.", secret=True)
                scene.gm.post("undo", wolf)
            scene.gm.send("roll-dice", dice="2d6", faces=[3, 4])
            scene.player.send("note", text=text)
            audience.catch_up()
            scene.gm.post("undo", wolf)
            audience.catch_up()
            scene.gm.post("redo", wolf)
        return audience.heard()


def test_twins_deliver_alike(service):
    plain, secretive = deliveries(service, secretive=False), deliveries(service, secretive=True)

    assert plain.count("We are lost.") >= 2
    assert plain.splitlines() == secretive.splitlines()


@pytest.mark.thorough
@pytest.mark.parametrize("kind", [Twin, WorldTwin])
@pytest.mark.parametrize("rules", SETUPS)
def test_twins_played_at_random_deliver_alike(services, rules, kind):  # noqa: F811
    heard = []
    for service, setup in zip(services, SETUPS[rules].twin_setups(random.Random(1), 1), strict=True):
        twin = kind(service, setup, 1, secretive=bool(heard))
        with Audience(twin.campaign) as audience:
            # Held back, or whether an undo overtook a delivery would be a race.
            service.sql("UPDATE webhooks SET stopped = 'Held.'")
            for _ in range(30):
                twin.move()
            for hook in audience.hooks:
                hook.post("resume")
            heard.append(audience.heard().splitlines())

    assert len(heard[0]) > 20
    assert heard[0] == heard[1]
