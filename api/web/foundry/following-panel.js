// Where a GM has a token, or the world's time, follow a journey.

/** @import { Hex } from "./hexes.js" */
/** @import { Seat } from "./settings.js" */
/** @import { State } from "./following.js" */

import { hasStatus } from "../client/cairnway.js";
import { postedOf } from "./chat.js";
import { report } from "./dialogs.js";
import { believedState, elapsed, isInPlay, keepUp, release, tokenOf } from "./following.js";
import { complaint, element, form } from "./forms.js";
import { anchor } from "./hexes.js";
import { campaignOf, following, seenOf, setFollowing } from "./settings.js";

/** @param {Seat} seat @param {() => void} onDone */
export async function followingPanel(seat, onDone) {
  if (postedOf(seat) === undefined) throw new Error("This world follows another Cairnway campaign.");
  // With the service away, the GM must still be able to free a token and move it by hand.
  const forms = await formsFor(seat, onDone).catch((error) => [complaint(error)]);
  return element("div", {}, followerList(), ...forms);
}

/** @param {Seat} seat @param {() => void} onDone */
async function formsFor(seat, onDone) {
  const journeys = await campaignOf(seat).all("journeys", { query: { view: "player" } });
  const states = await Promise.all(journeys.filter(isInPlay).map(({ id }) => believedState(seat, id)));
  return states.length
    ? [tokenForm(seat, states, onDone), clockForm(seat, states, onDone)]
    : [element("p", {}, "No journey is under way. Set out at the table first.")];
}

function followerList() {
  /** @param {string} who @param {string} journey @param {() => Promise<unknown>} stop */
  function line(who, journey, stop) {
    const name = seenOf(journey)?.name ?? "an earlier journey";
    const onclick = () => stop().then(() => item.remove(), report);
    const item = element(
      "li",
      {},
      `${who} follows ${name}.`,
      element("button", { type: "button", onclick }, "Stop"),
    );
    return item;
  }
  const { followers, clock } = following();
  const lines = followers.map((each) =>
    line(tokenOf(each)?.name ?? "A deleted token", each.journey, () => release(each)),
  );
  if (clock) lines.push(line("World time", clock.journey, () => setFollowing({ clock: undefined })));
  return element("ul", {}, ...lines);
}

/** @param {Seat} seat @param {State[]} states @param {() => void} onDone */
function tokenForm(seat, states, onDone) {
  const mapped = states.filter((state) => "position" in state);
  const scene = game.scenes.viewed;
  const tokens = scene?.tokens.contents ?? [];
  if (!mapped.length) return element("p", {}, "A token can follow only a journey on a hex map.");
  if (!scene || !tokens.length)
    return element("p", {}, "For a token to follow, open a hex scene that has one.");
  const [journey, picked] = [picker(mapped), picker(tokens)];
  picked.selectedIndex = Math.max(
    0,
    tokens.findIndex((token) => token.object?.controlled),
  );
  const label = element("input", { type: "text", autocomplete: "off" });
  const fields = [
    element("label", {}, "Journey on the map", journey),
    element("label", {}, "The party's token", picked),
    element("label", {}, "The hex that it is on now", label),
    element(
      "p",
      {},
      "Give a label, such as 0304. Left empty, it is where the players believe that they are.",
    ),
  ];
  return form(fields, "Have the token follow", async () => {
    const [{ id, layout }, token] = [mapped[journey.selectedIndex], tokens[picked.selectedIndex]];
    const shift = anchor(token, layout, await hexNamed(seat, id, label.value.trim()));
    const follower = { campaign: seat.campaign, journey: id, scene: scene.id, token: token.id ?? "", shift };
    // On one scene, a journey has one token and a token one journey.
    const others = following().followers.filter(
      (each) => each.scene !== scene.id || (each.journey !== id && each.token !== token.id),
    );
    await setFollowing({ followers: [...others, follower] });
    await keepUp(seat, [id]);
    onDone();
  });
}

/**
 * With no label, it is the party's hex now. Labels differ from map to map, and only the service can read them.
 * No query gives just a label's hex, but an offer that is aimed at it has it in its body, in any state of play.
 * @param {Seat} seat @param {string} id @param {string} label @returns {Promise<Hex>}
 */
async function hexNamed(seat, id, label) {
  if (!label) return /** @type {{position: Hex}} */ (await believedState(seat, id)).position;
  const { offers } = await campaignOf(seat)
    .journey(id)
    .get("offers", { query: { hex: label, command: ["reveal-hexes"] } })
    .catch((error) => {
      throw hasStatus(error, 422) ? new Error(`${label} is not the label of a hex on this map.`) : error;
    });
  if (!offers.length) throw new Error("To name a hex, pair with a GM's code.");
  return /** @type {Hex} */ (offers[0].body.hex);
}

/** @param {Seat} seat @param {State[]} states @param {() => void} onDone */
function clockForm(seat, states, onDone) {
  const journey = picker(states);
  const fields = [
    element("label", {}, "Journey for the time", journey),
    element("p", {}, "Foundry's present time will stand for that journey's present day."),
  ];
  return form(fields, "Have world time follow", async () => {
    const state = await believedState(seat, states[journey.selectedIndex].id);
    const zero = game.time.worldTime - elapsed(state);
    await setFollowing({ clock: { campaign: seat.campaign, journey: state.id, zero } });
    await keepUp(seat, [state.id]);
    onDone();
  });
}

/** @param {{name: string}[]} things */
function picker(things) {
  return element("select", {}, ...things.map(({ name }) => element("option", {}, name)));
}
