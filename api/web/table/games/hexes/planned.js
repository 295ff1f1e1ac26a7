// A hex as a plan would find it, and what is wrong with starting or ending there.

import { playedMap } from "../../land/played.js";
import { storedMap } from "../../land/stored.js";
import { hexName } from "../../parts/words.js";

/** @import { Api, Hex, Seat } from "../../types.js" */
/** @typedef {Pick<Api["HexPlan"], "world" | "map" | "continues" | "options" | "start" | "destination">} Plan */

/** @param {Seat} seat @param {Pick<Plan, "world" | "map">} plan */
export function plannedMap(seat, { world, map }) {
  if (!world) return storedMap(seat, map ?? "");
  const [{ campaign }, ids] = [seat, { world_id: world }];
  return {
    overview: () => campaign.get("worlds/{world_id}/map/overview", { ids }),
    /** @param {import("../../land/types.js").Disc} disc */
    picture: (disc) => campaign.get("worlds/{world_id}/map/picture", { ids, query: { ...disc, art: true } }),
    /** @param {Hex} hex */
    hex: async (hex) =>
      (await campaign.get("worlds/{world_id}/map", { ids, query: { ...hex, radius: 0 } })).hexes.at(0),
  };
}

/** Under the plan's own costs, and the paint and costs of the journey that it continues. @param {Seat} seat @param {Plan} plan @param {Hex} hex */
export async function plannedHex(seat, { world, map, continues, options }, hex) {
  const journey = continues ? seat.campaign.journey(continues) : undefined;
  const earlier = /** @type {Api["HexJourneyView"] | undefined} */ (await journey?.get(""));
  const sameLand = journey && !world && earlier?.secrets?.map === map;
  const known = await (sameLand ? playedMap(journey) : plannedMap(seat, { world, map })).hex(hex);
  if (!known?.terrain) return undefined;
  const costs = [sameLand ? {} : earlier?.options.terrain, options?.terrain].flatMap((each) =>
    Object.entries(each ?? {}),
  );
  const given = costs.findLast(
    ([name]) => name.trim().split(/\s+/).join(" ").toLowerCase() === known.terrain,
  );
  return given ? { ...known, cost: given[1], blocked: !given[1] } : known;
}

/** @param {Seat} seat @param {Plan} plan @param {Api["MapSummary"]["lettering"]} lettering */
export async function warningsOf(seat, plan, lettering) {
  /** @param {string} name @param {Hex | null | undefined} hex */
  async function about(name, hex) {
    if (!hex) return [];
    const known = await plannedHex(seat, plan, hex);
    const subject = `The ${name}, hex ${hexName(hex, lettering)},`;
    if (!known) return `${subject} is off the map. Pick a hex that is on it.`;
    // A road bridges any terrain.
    if (!known.blocked || known.roads?.length) return [];
    const remedy = `Pick another hex, or give ${known.terrain} a cost in the plan's options.`;
    return `${subject} is ${known.terrain}, which cannot be entered. ${remedy}`;
  }
  return (await Promise.all([about("start", plan.start), about("destination", plan.destination)])).flat();
}
