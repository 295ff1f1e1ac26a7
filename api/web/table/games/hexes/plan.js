// Planning a hex journey.

import { formMaker } from "../../forms/schemas.js";
import { landPlanner, OF_THE_LAND } from "../../land/plan.js";
import { panel } from "../../parts/controls.js";
import { WORDING } from "./wording.js";

/** @import { Api, Game } from "../../types.js" */

/** @type {NonNullable<Game["plan"]>} */
export async function hexPlan(seat, known) {
  const [make, onLand] = await Promise.all([formMaker(), landPlanner(seat, "hex journey")]);
  return (draft, world) => {
    const given = /** @type {Partial<Api["HexPlan"]>} */ (draft ?? {});
    const { element, read } = make("HexPlan", given, { known, wording: WORDING, without: OF_THE_LAND });
    const pricing = pricingBy(() => read().options?.terrain);
    return onLand({ ...given, world }, { element: panel("The plan", element), read }, pricing);
  };
}

/** @param {() => Record<string, number | null> | undefined} planned @returns {import("../../land/types.js").Pricing} */
function pricingBy(planned) {
  return {
    terms: planned,
    priced(known, earlier) {
      const inherited = earlier?.rules === "hexes" ? earlier.options.terrain : {};
      const costs = [inherited, planned()].flatMap((each) => Object.entries(each ?? {}));
      const given = costs.findLast(
        ([name]) => name.trim().split(/\s+/).join(" ").toLowerCase() === known.terrain,
      );
      return given ? { ...known, cost: given[1], blocked: !given[1] } : known;
    },
    place: "in the plan's options",
  };
}
