// What the table shows of any company on a map: where it is, and what only its GM knows.

import { panel, tag } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { hexName, spoken } from "../parts/words.js";
import { veering } from "../travel/wording.js";
import { keyOf } from "./caption.js";

/** @typedef {import("./types.js").LandState} State */

/** Where the GM's commands for any map go. @type {Omit<import("../types.js").CommandPlaces, "rare">} */
export const LAND_COMMANDS = {
  leading: ["end-encounter"],
  atHand: ["begin-encounter"],
  drawers: [
    ["The company's way", /lost|bearings|move-company|destination/],
    ["The map", /paint|reveal|rumour|boat/],
  ],
};

/** @param {State} state */
export function beingLost({ secrets }) {
  return { turn: secrets?.turn ?? 0, remedy: "give-bearings" };
}

/** @param {readonly string[]} parts @param {string} now */
export function dayStrip(parts, now) {
  const items = parts.map((each) => h("li", { "aria-current": each === now && "step" }, spoken(each)));
  return h("ol", { class: "day", "aria-label": "Part of the day" }, items);
}

/** @param {Pick<State, "here" | "position" | "lettering">} state */
export function placeTag({ here, position, lettering }) {
  return tag(`${spoken(here.terrain ?? "unknown land")}, hex ${hexName(position, lettering)}`);
}

/** The key of the hex that the company is truly in, which only the GM's state has. @param {State} state */
export function keyPanel({ secrets, lettering }) {
  const { hex, region, notes, points = [] } = secrets?.key ?? {};
  if (!hex || !(region || notes || points.length)) return false;
  const told = points.map((point) => ({ ...point, visibility: point.visibility ?? "hidden" }));
  const element = panel(
    `The key of hex ${hexName(hex, lettering)}`,
    h("div", "key", keyOf({ region, notes, points: told })),
  );
  element.classList.add("secret");
  return element;
}

/** A player's state has none. @param {State} state @param {string[]} [own] The game's. */
export function landSecrets({ secrets, lettering }, own = []) {
  if (!secrets) return [];
  const { lost, turn, true_position, secret_destination } = secrets;
  const lines = [
    lost &&
      `The company is lost. It is really in hex ${hexName(true_position, lettering)}, the purple ring on the map.`,
    turn > 0 && veering(turn),
    secret_destination && `The secret destination is hex ${hexName(secret_destination, lettering)}.`,
    ...own,
    "The players' map lacks the faded terrain, roads and rivers, and the grey points.",
    "A purple “!” marks a hex that their map or a rumour has wrong. Pick it to see how.",
  ];
  return lines.filter(Boolean);
}
