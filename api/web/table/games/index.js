// The games that the page knows. This is the only file outside a game's folder that names one.

import { crawl } from "./crawl/game.js";
import { hexes } from "./hexes/game.js";
import { legs } from "./legs/game.js";

/** @import { Game } from "../types.js" */

/** @type {Game[]} */
export const GAMES = [legs, hexes, crawl];

/** A game that has no folder here is still played, from its offers and its story. @param {{ rules?: string }} journey @returns {Game} */
export function gameOf({ rules = "" }) {
  return (
    GAMES.find((game) => game.rules === rules) ?? {
      rules,
      noun: `${rules} journey`,
      legWord: "Leg",
      moment: ({ leg }) => `leg ${leg}`,
      known: () => ({}),
      values: () => [],
      commands: { leading: [], atHand: [], drawers: [], rare: [] },
      board: () => ({}),
    }
  );
}

/** Such as "Day 3". @param {{ rules: string }} journey @param {number} leg */
export function legName(journey, leg) {
  return `${gameOf(journey).legWord} ${leg}`;
}
