// Planning a leg journey.

import { allTables, named } from "../../forms/known.js";
import { formMaker } from "../../forms/schemas.js";
import { OF_A_WORLD } from "../../forms/setting.js";
import { action, panel, row } from "../../parts/controls.js";
import { askForecast } from "./forecast.js";
import { WORDING } from "./wording.js";

/** @type {NonNullable<import("../../types.js").Game["plan"]>} */
export async function legPlan(seat, known) {
  const [make, tables] = await Promise.all([formMaker(), allTables(seat)]);
  return (draft) => {
    const { element, read } = make("LegPlan", draft ?? { stages: [{}] }, {
      known: { ...known, road_table: named(tables) },
      wording: WORDING,
      without: OF_A_WORLD,
    });
    const forecast = () =>
      askForecast((routine) => seat.campaign.post("forecast", { plan: read(), routine }));
    return { element: panel("The plan", element, row(action("Forecast", forecast))), read };
  };
}
