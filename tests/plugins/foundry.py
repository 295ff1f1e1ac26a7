"""What people do in the stand-in for Foundry."""

from playwright.sync_api import expect

from tests.plugins.sites import invite

MARKUP = "<b>x</b> [[1d6]] @UUID[Actor.x]"


def plains(campaign, layout="even-q"):
    hexes = [{"col": col, "row": row, "terrain": "plains"} for col in range(1, 13) for row in range(1, 8)]
    return campaign.post("maps", {"layout": layout, "hexes": hexes}, format="json")["id"]


def join(world, machine, user="gm1", name="fells", *, with_table=False, by="#journal"):
    page = machine.new_page()
    page.goto(f"{world.url}/index.html?user={user}&world={name}{'&table' * with_table}")
    page.locator(by).get_by_role("button", name="Cairnway", exact=True).click()
    return page


def enter_code(page, code):
    page.get_by_label("Pairing code").fill(code)
    page.get_by_role("button", name="Pair", exact=True).click()


def seat_gm(world, machine, campaign, user="gm1"):
    return pair_gm(join(world, machine, user), campaign)


def pair_gm(page, campaign):
    enter_code(page, invite(campaign, "gm"))
    page.get_by_role("button", name="Unpair").wait_for()
    page.wait_for_function("game.settings.get('cairnway', 'poster')")
    return page


def seat_player(world, machine, campaign, *characters):
    page = join(world, machine, "player1")
    enter_code(page, invite(campaign, "player", *characters))
    page.get_by_role("button", name="Unpair").wait_for()
    return page


def say(scene, text, *pages):
    """Waits until it is in each page's chat, and recorded as posted."""
    scene.gm.send("note", text=text)
    for page in pages:
        heard(page, scene, text)


def heard(page, scene, text):
    expect(page.locator("#chat li").last).to_have_text(f"GM: {text}")
    caught_up(page, scene.campaign)


def caught_up(page, campaign):
    latest = campaign.all("events", view="player")[-1]["position"]
    page.wait_for_function(f"game.settings.get('cairnway', 'posted').position === {latest}")


def posted(world):
    return [message["flags"]["cairnway"]["command"] for message in world.messages]


def public_since(scene, version):
    return list(dict.fromkeys(event["command_id"] for event in scene.player.all("events", after=version)))
