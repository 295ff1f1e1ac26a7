// Planning a leg journey.

import { formMaker } from "../../forms/schemas.js";
import { OF_A_WORLD } from "../../forms/setting.js";
import { action, panel, row } from "../../parts/controls.js";
import { askForecast } from "./forecast.js";
import { WORDING } from "./wording.js";

/** @type {NonNullable<import("../../types.js").Game["plan"]>} */
export async function legPlan(seat, known) {
  const make = await formMaker();
  return (draft) => {
    const { element, read } = make("LegPlan", draft ?? { stages: [{}] }, {
      known,
      wording: WORDING,
      without: OF_A_WORLD,
    });
    const forecast = () =>
      askForecast((routine) => seat.campaign.post("forecast", { plan: read(), routine }));
    return { element: panel("The plan", element, row(action("Forecast", forecast))), read };
  };
}
