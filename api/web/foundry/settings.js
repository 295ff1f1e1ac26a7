// What the module remembers. Foundry sends world settings to every player, so they hold nothing private.

import { Client } from "../client/cairnway.js";

export const MODULE = "cairnway";

/**
 * The address is kept with the token, so that no change of a world setting can send the token elsewhere.
 * @typedef {{url: string, token: string, campaign: string, role: string}} Seat
 *
 * @typedef {object} Settings
 * @property {Record<string, Seat>} seats This browser's, by world and user: client settings outlive both.
 * @property {{url?: string, campaign?: string, position?: number}} posted How far the chat has come.
 * @property {string} poster The tab whose turn it is to post.
 */

export function registerSettings() {
  const hidden = { config: false, type: Object, default: {} };
  game.settings.register(MODULE, "seats", { ...hidden, scope: "client" });
  game.settings.register(MODULE, "posted", { ...hidden, scope: "world" });
  game.settings.register(MODULE, "poster", { ...hidden, scope: "world", type: String, default: "" });
}

/** @returns {Seat | undefined} */
export function mySeat() {
  return game.settings.get(MODULE, "seats")[seatKey()];
}

/** @param {Seat | undefined} seat */
export function keepSeat(seat) {
  const { [seatKey()]: _, ...others } = game.settings.get(MODULE, "seats");
  return game.settings.set(MODULE, "seats", seat ? { ...others, [seatKey()]: seat } : others);
}

/** Foundry keeps client settings in `localStorage`, and tells no other tab of them. @param {() => void} listener */
export function onSeatChangedElsewhere(listener) {
  /** @param {string | null} seats */
  const tokenIn = (seats) => JSON.parse(seats ?? "{}")[seatKey()]?.token;
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    if (key === `${MODULE}.seats` && tokenIn(oldValue) !== tokenIn(newValue)) listener();
  });
}

/** @param {Seat} seat */
export function campaignOf(seat) {
  return new Client(seat.url, seat.token).campaign(seat.campaign);
}

/** Where the GM found the service, or else where the module came from. */
export function likelyUrl() {
  return game.settings.get(MODULE, "posted").url ?? game.modules.get(MODULE).flags.cairnway.url;
}

function seatKey() {
  return `${game.world.id}/${game.user.id}`;
}
