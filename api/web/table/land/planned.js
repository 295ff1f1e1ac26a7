// A hex as a plan would find it, and what is wrong with starting or ending there.

import { playedMap } from "./played.js";
import { storedMap } from "./stored.js";
import { hexName } from "../parts/words.js";

/** @import { Api, Hex, Seat } from "../types.js" */
/** @import { LandPlan, Pricing } from "./types.js" */
/** @typedef {Pick<LandPlan, "world" | "map" | "continues" | "start" | "destination">} Plan */

/** @param {Seat} seat @param {Pick<Plan, "world" | "map">} plan */
export function plannedMap(seat, { world, map }) {
  if (!world) return storedMap(seat, map ?? "");
  const [{ campaign }, ids] = [seat, { world_id: world }];
  return {
    overview: () => campaign.get("worlds/{world_id}/map/overview", { ids }),
    /** @param {import("./types.js").Disc} disc */
    picture: (disc) => campaign.get("worlds/{world_id}/map/picture", { ids, query: { ...disc, art: true } }),
    /** @param {Hex} hex */
    hex: async (hex) =>
      (await campaign.get("worlds/{world_id}/map", { ids, query: { ...hex, radius: 0 } })).hexes.at(0),
  };
}

/** Under the plan's own costs, and the paint and costs of the journey that it continues. @param {Seat} seat @param {Plan} plan @param {Pricing} pricing @param {Hex} hex */
export async function plannedHex(seat, { world, map, continues }, pricing, hex) {
  const journey = continues ? seat.campaign.journey(continues) : undefined;
  const earlier = /** @type {import("./types.js").LandState | undefined} */ (await journey?.get(""));
  const sameLand = journey && !world && earlier?.secrets?.map === map;
  const known = await (sameLand ? playedMap(journey) : plannedMap(seat, { world, map })).hex(hex);
  return known?.terrain ? pricing.priced(known, sameLand ? undefined : earlier) : undefined;
}

/** @param {Seat} seat @param {Plan} plan @param {Pricing} pricing @param {Api["MapSummary"]["lettering"]} lettering */
export async function warningsOf(seat, plan, pricing, lettering) {
  /** @param {string} name @param {Plan["destination"]} hex A form gives no label. */
  async function about(name, hex) {
    if (!(hex instanceof Object)) return [];
    const known = await plannedHex(seat, plan, pricing, hex);
    const subject = `The ${name}, hex ${hexName(hex, lettering)},`;
    if (!known) return `${subject} is off the map. Pick a hex that is on it.`;
    // A road bridges any terrain.
    if (!known.blocked || known.roads?.length) return [];
    const remedy = `Pick another hex, or give ${known.terrain} a cost ${pricing.place}.`;
    return `${subject} is ${known.terrain}, which cannot be entered. ${remedy}`;
  }
  return (await Promise.all([about("start", plan.start), about("destination", plan.destination)])).flat();
}
