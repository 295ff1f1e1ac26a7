"""The Foundry module's chat cards, and their buttons."""

from playwright.sync_api import expect

from tests.plugins.foundry import MARKUP, caught_up, join, plains, say, seat_gm, seat_player
from tests.support.scenes import PLAN

FLAVORS = """[...document.querySelectorAll("#chat li")].map(
    ({ dataset }) => Object.assign(document.createElement("p"), { innerHTML: dataset.flavor }).textContent,
)"""


def notices(page):
    return page.locator("#notifications li")


def test_a_card_shows_headlines_and_dice_and_folds_the_rest(world, new_machine, scene):
    page = seat_gm(world, new_machine(), scene.campaign)

    events = scene.player.send("find-way", character=scene.wren)["events"]

    caught_up(page, scene.campaign)
    shown = [event for event in events if event["headline"] or event["type"] == "dice_rolled"]
    folded = [event["narration"] for event in events if event not in shown]
    assert (len(world.messages), bool(folded)) == (1, True)
    expect(page.locator("#chat p:visible")).to_have_text([event["narration"] for event in shown])
    expect(page.locator("#chat details p")).to_have_text(folded)


def test_a_card_names_its_journey_and_setting_out_is_one_card(world, new_machine, scene):
    page = seat_gm(world, new_machine(), scene.campaign)

    scene.campaign.set_out(PLAN | {"name": MARKUP})
    say(scene, "Meanwhile", page)

    expect(page.locator("#chat li")).to_have_count(2)
    assert page.evaluate(FLAVORS) == [MARKUP, PLAN["name"]]


def test_a_card_of_any_length_is_bounded_and_keeps_its_latest_headline(world, new_machine):
    page = join(world, new_machine())
    line = {"command_id": "illegible-7", "type": "hex_entered", "headline": True}
    render = "async (it) => (await import('/modules/cairnway/foundry/cards.js')).cardOf(it)"

    card = page.evaluate(render, [line | {"narration": f"Step {n}."} for n in range(500)])

    shown, _, folded = card["content"].partition("<details>")
    assert (shown.count("<p>"), "Step 499." in shown, folded.count("Step")) == (20, True, 200)
    assert (len(card["_id"]), card["_id"].isalnum()) == (16, True)


def test_an_amendment_is_one_card_however_much_it_plays_again(world, new_machine, scene):
    [slip] = scene.gm.send("note", text="A slip")["events"]
    for text in ("Later", "Later still"):
        scene.gm.send("note", text=text)
    page = seat_gm(world, new_machine(), scene.campaign)
    call = {"command": "note", "body": {"text": "Put right"}}

    scene.gm.post("amend", {"action": "replace", "commit": slip["commit"], "call": call})
    say(scene, "Afterwards", page)

    expect(page.locator("#chat li")).to_contain_text(["Put right", "Afterwards"])
    assert len(world.messages) == 2


def test_a_choice_is_made_with_the_token_of_whoever_presses_it(world, new_machine, gm):
    wren, bram = gm.add_character(MARKUP), gm.add_character("Bram")
    journey = gm.set_out({"rules": "hexes", "name": "Out", "map": plains(gm), "start": {"col": 3, "row": 3}})
    machine = new_machine()
    host, player = seat_gm(world, new_machine(), gm), seat_player(world, machine, gm, wren)
    scouts = [{"activity": "scout", "character": who, "result": "conflict"} for who in (wren, bram)]
    decisions = journey.send("camp", activities=scouts)["state"]["decisions"]
    label = decisions[0]["choices"][1]["label"]
    mine, theirs = (player.locator("#chat fieldset").nth(n).get_by_text(label) for n in (0, 1))

    theirs.click()
    expect(notices(player)).to_contain_text(["Bram"])
    mine.click()

    expect(mine).to_be_hidden()
    [closed] = journey.all("events", type="decision_closed")
    assert (closed["author"]["name"], closed["choice"]["label"]) == ("A player", label)
    expect(player.locator("#chat")).to_contain_text(MARKUP)
    expect(player.locator("#chat b, #chat .enriched")).to_have_count(0)

    journey.post("undo", {})
    expect(mine).to_be_visible()

    # With no GM in Foundry, nothing takes the buttons away.
    caught_up(host, gm)
    host.close()
    journey.post("undo", {})
    mine.click()
    expect(notices(player).last).to_contain_text("not open")

    stranger = join(world, machine, "player2")
    stranger.locator("#chat").get_by_text(label, exact=True).first.click()
    expect(notices(stranger)).to_contain_text(["Pair this browser"])

    world.change({"message": world.messages[0] | {"_id": "forged", "author": {"isGM": False}}})
    expect(player.locator("#chat li").last).to_contain_text("Which benefit")
    expect(player.locator("#chat li").last.locator("button")).to_have_count(0)


def test_a_choice_that_needs_words_asks_for_them(world, new_machine, scene):
    page = seat_gm(world, new_machine(), scene.campaign)
    [decision] = scene.gm.send("study-road", character=scene.wren, faces=[2], against=1)["state"]["decisions"]
    [label] = [choice["label"] for choice in decision["choices"] if choice["value"] == "question"]

    page.get_by_role("button", name=label).click()
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name=label).click()
    page.get_by_label("The question").fill("Who built the ford?")
    page.get_by_role("button", name="Choose").click()

    expect(page.locator("#chat li").last).to_contain_text("Who built the ford?")
    assert [each["prompt"] for each in scene.gm.get()["decisions"]] == ["Who built the ford?"]
