// A journey's map, as one audience has it.

/** @import { Journey } from "../../client/types.js" */
/** @import { Hex } from "../types.js" */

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
