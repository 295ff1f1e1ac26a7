// What the module remembers. Foundry sends world settings to every player, so they hold nothing private.

/** @import { Shift } from "./hexes.js" */

import { Client } from "../client/cairnway.js";

export const MODULE = "cairnway";

/**
 * The address is kept with the token, so that no change of a world setting can send the token elsewhere.
 * @typedef {{url: string, token: string, campaign: string, role: string}} Seat
 *
 * A token that follows a journey. The hex that it was anchored by is not kept, as it may be the true one.
 * @typedef {{campaign: string, journey: string, scene: string, token: string, shift: Shift}} Follower
 *
 * The journey whose date sets the world's time, and that time on its day 0.
 * @typedef {{campaign: string, journey: string, zero: number}} Clock
 *
 * A journey as it was last read, for what must be known without asking the service.
 * @typedef {{name: string, elapsed: number, isOver: boolean, decisions: string[]}} Seen
 */

/**
 * Each one's type is in `tests/plugins/fvtt/module.ts`.
 * @param {{onPosted: () => void, onSeen: () => void}} listeners
 */
export function registerSettings({ onPosted, onSeen }) {
  const mine = /** @type {const} */ ({ scope: "client", config: false, type: Object, default: {} });
  const shared = /** @type {const} */ ({ ...mine, scope: "world" });
  game.settings.register(MODULE, "seats", mine);
  game.settings.register(MODULE, "posted", { ...shared, onChange: onPosted });
  game.settings.register(MODULE, "poster", { ...shared, type: String, default: "" });
  game.settings.register(MODULE, "following", shared);
  game.settings.register(MODULE, "seen", { ...shared, onChange: onSeen });
}

/** The campaign that the world's chat shows. */
export function shownCampaign() {
  return game.settings.get(MODULE, "posted").campaign;
}

/** What follows the journeys of that campaign. */
export function following() {
  const { followers = [], clock } = game.settings.get(MODULE, "following");
  const campaign = shownCampaign();
  return {
    followers: followers.filter((each) => each.campaign === campaign),
    clock: clock?.campaign === campaign ? clock : undefined,
  };
}

/** @param {{followers?: Follower[], clock?: Clock}} change */
export function setFollowing(change) {
  return game.settings.set(MODULE, "following", { ...following(), ...change });
}

/** @param {string} journey @returns {Seen | undefined} */
export function seenOf(journey) {
  return game.settings.get(MODULE, "seen")[journey];
}

/** @param {string} journey @param {Seen | undefined} seen */
export function keepSeen(journey, seen) {
  const { [journey]: _, ...others } = game.settings.get(MODULE, "seen");
  return game.settings.set(MODULE, "seen", seen ? { ...others, [journey]: seen } : others);
}

/** @returns {Seat | undefined} */
export function mySeat() {
  return game.settings.get(MODULE, "seats")[seatKey()];
}

export function requireSeat() {
  const seat = mySeat();
  if (seat) return seat;
  throw new Error(
    "Pair this browser first: press Cairnway in the Journal tab, and enter a code from your GM.",
  );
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
