// A journey's map, as one audience has it.

/** @import { Journey } from "../../client/types.js" */
/** @import { Hex, Seat } from "../types.js" */

/** @param {Journey} journey @param {{ view?: "player", at_leg?: number }} [query] */
export function playedMap(journey, query = {}) {
  return {
    overview: () => journey.get("map/overview", { query }),
    /** @param {import("./types.js").Disc} disc */
    picture: (disc) => journey.get("map/picture", { query: { ...query, ...disc, art: true } }),
    /** @param {Hex} hex */
    hex: async (hex) => (await journey.get("map", { query: { ...query, ...hex, radius: 0 } })).hexes.at(0),
  };
}

/**
 * A company goes by what it knows, even when the GM moves it.
 * @param {{ journey: Journey, seat: Seat }} table @param {Hex & { pace?: number }} goal
 */
export function knownRoute({ journey, seat }, goal) {
  return journey.get("route", { query: { ...goal, view: seat.me.role === "gm" ? "player" : undefined } });
}
