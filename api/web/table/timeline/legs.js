// The way from leg to leg of the record, those that were undone included.

import { gameOf, legName } from "../games/index.js";
import { links } from "../links.js";
import { h } from "../parts/dom.js";

/** @import { Seat, State } from "../types.js" */

const NEARBY = 2;

/** The furthest that play ever got, which after an undo is past the present. @param {Seat} seat @param {State} state */
export async function furthestLeg(seat, state) {
  /** @param {number} leg */
  const wasPlayed = async (leg) => {
    const query = { ...seat.view, leg, limit: 1 };
    return (await seat.campaign.journey(state.id).get("events", { query })).items.length > 0;
  };
  let [furthest, stride] = [state.leg, 1];
  while (stride >= 1) {
    if (await wasPlayed(furthest + stride)) [furthest, stride] = [furthest + stride, stride * 2];
    else stride /= 2;
  }
  return furthest;
}

/** The ends, the present, and those near the one shown. Each gap leads to its middle. @param {State} state @param {number} shown @param {number} furthest */
export function legLinks(state, shown, furthest) {
  const nearby = Array.from({ length: 2 * NEARBY + 1 }, (_, index) => shown - NEARBY + index);
  const legs = [...new Set([1, ...nearby, state.leg, furthest])]
    .filter((leg) => leg >= 1 && leg <= furthest)
    .sort((one, other) => one - other);
  /** @param {number} leg */
  const link = (leg) => {
    const undone = leg > state.leg;
    const attributes = {
      class: undone ? "button needless" : "button",
      href: links.timeline(state.id, leg),
      "aria-current": leg === shown && "page",
    };
    return h("a", attributes, legName(state, leg), undone && " (undone)");
  };
  /** @param {number} first @param {number} last */
  const gap = (first, last) => {
    if (first >= last) return first === last && link(first);
    const href = links.timeline(state.id, Math.floor((first + last) / 2));
    return h(
      "a",
      { class: "button quiet", href, "aria-label": `${gameOf(state).legWord}s ${first} to ${last}` },
      "…",
    );
  };
  const each = legs.map((leg, index) => [index > 0 && gap(legs[index - 1] + 1, leg - 1), link(leg)]);
  return h("nav", { class: "row", "aria-label": `${gameOf(state).legWord}s` }, each);
}
