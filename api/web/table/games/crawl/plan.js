// Planning a crawl.

import { formMaker } from "../../forms/schemas.js";
import { landPlanner, OF_THE_LAND } from "../../land/plan.js";
import { panel } from "../../parts/controls.js";
import { h } from "../../parts/dom.js";
import { procedureField } from "./procedure-field.js";
import { inUnits, WORDING } from "./wording.js";

/** @import { Api, Game } from "../../types.js" */
/** @import { Procedure } from "./types.js" */

/** @type {NonNullable<Game["plan"]>} */
export async function crawlPlan(seat, known) {
  const [make, onLand, { items: presets }] = await Promise.all([
    formMaker(),
    landPlanner(seat, "hexcrawl"),
    seat.campaign.get("/v1/procedures"),
  ]);
  return (draft, world) => {
    const given = /** @type {Partial<Api["CrawlPlan"]>} */ (draft ?? {});
    const rest = make("CrawlPlan", given, {
      known,
      wording: WORDING,
      without: [...OF_THE_LAND, "procedure"],
    });
    const earlier = known.continues?.length ? () => ({ world, continues: rest.read().continues }) : undefined;
    const field = procedureField(seat, presets, given.procedure, earlier);
    const element = h("div", "stack", panel("The plan", rest.element), panel("The procedure", field.element));
    element.oninput = field.follow;
    const read = () => ({ ...rest.read(), procedure: field.read() });
    return onLand({ ...given, world }, { element, read }, pricingBy(field, world));
  };
}

/**
 * A terrain that the procedure does not list is impassable, unless a world or an earlier journey gives it a cost.
 * @param {ReturnType<typeof procedureField>} field @param {string} [world]
 * @returns {import("../../land/types.js").Pricing}
 */
function pricingBy(field, world) {
  /** @type {Procedure | undefined} */
  let procedure;
  return {
    terms: field.terms,
    async priced(known) {
      procedure = await field.procedure();
      const row = procedure?.land.terrain.find(({ names }) =>
        names.some((name) => name.toLowerCase() === known.terrain),
      );
      const isClosed = Boolean(procedure) && (!(world || field.terms().continues) || known.blocked);
      return { ...known, cost: row?.cost, blocked: row ? !row.cost : isClosed };
    },
    inUnits: (points) => (procedure ? inUnits(procedure, points) : ""),
    place: "in the procedure's file",
  };
}
