// Where a GM has a token, or the world's time, follow a journey.

/** @import { Schemas } from "../client/types.js" */
/** @import { Seat } from "./settings.js" */
/** @import { State } from "./following.js" */

import { postedOf } from "./chat.js";
import { report } from "./dialogs.js";
import { believedState, elapsed, isInPlay, keepUp, release, tokenOf } from "./following.js";
import { element, form } from "./forms.js";
import { anchor } from "./hexes.js";
import { campaignOf, following, setFollowing } from "./settings.js";

/** @param {Seat} seat @param {() => void} onDone */
export async function followingPanel(seat, onDone) {
  if (postedOf(seat) === undefined) throw new Error("This world follows another Cairnway campaign.");
  const journeys = await campaignOf(seat).all("journeys", { query: { view: "player" } });
  const states = await Promise.all(journeys.filter(isInPlay).map(({ id }) => believedState(seat, id)));
  const forms = states.length
    ? [tokenForm(seat, states, onDone), clockForm(seat, states, onDone)]
    : [element("p", {}, "No journey is under way. Set out at the table first.")];
  return element("div", {}, followerList(journeys), ...forms);
}

/** @param {Schemas["JourneySummary"][]} journeys */
function followerList(journeys) {
  /** @param {string} who @param {string} journey @param {() => Promise<unknown>} stop */
  function line(who, journey, stop) {
    const name = journeys.find(({ id }) => id === journey)?.name ?? "an earlier journey";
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
  const [col, row] = [numberInput(), numberInput()];
  const fillIn = () => {
    const { position } = mapped[journey.selectedIndex];
    [col.valueAsNumber, row.valueAsNumber] = [position.col, position.row];
  };
  journey.onchange = fillIn;
  fillIn();
  const fields = [
    element("label", {}, "Journey on the map", journey),
    element("label", {}, "The party's token", picked),
    element("p", {}, "Which of the map's hexes is that token on now? This starts as the party's own."),
    element("label", {}, "Column", col),
    element("label", {}, "Row", row),
  ];
  return form(fields, "Have the token follow", async () => {
    const [{ id, layout }, token] = [mapped[journey.selectedIndex], tokens[picked.selectedIndex]];
    const shift = anchor(token, layout, { col: col.valueAsNumber, row: row.valueAsNumber });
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

function numberInput() {
  return element("input", { type: "number", required: true });
}
