// A world's weather, for its GM: the forecast, and the climates that it comes from.

import { action, entry, hint, panel, row } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { askClimate } from "./climate-form.js";
import { forecastPanel } from "./forecast.js";
import { climateLook, readTravel, starterButton } from "./settings.js";

/** @import { Api } from "../types.js" */
/** @import { Home } from "../world/types.js" */

/** @param {Home} home */
export async function weatherPanels(home) {
  const { climates } = await readTravel(home);
  const none =
    "This world has no weather. The starter has a temperate climate, with encounter tables and checks.";
  return [
    climates.length > 0 && (await forecastPanel(home, climates)),
    panel(
      "Climates",
      hint(climates.length ? "A day's weather follows from its season and from yesterday's." : none),
      row(
        action("Add a climate", () => askClimate(home)),
        !climates.length && starterButton(home),
      ),
      climates.map((climate) => climateEntry(home, climate, climates.length === 1)),
    ),
  ];
}

/** @param {Home} home @param {Api["Climate"]} climate @param {boolean} isAlone */
function climateEntry(home, climate, isAlone) {
  const { name, regions = [], weather } = climate;
  const where = regions.join(", ") || (isAlone ? "Everywhere" : "Everywhere else");
  return entry(
    name,
    `${where}: ${weather.map((kind) => kind.name).join(", ")}`,
    action("Edit", () => askClimate(home, climate), { "aria-label": `Edit: ${name}` }),
    action("Remove", () => askToRemove(home, climate), { "aria-label": `Remove: ${name}` }),
  );
}

/** @param {Home} home @param {Api["Climate"]} climate */
function askToRemove(home, climate) {
  const { look, replacedBy } = climateLook(home, climate);
  return ask({
    seat: home.seat,
    title: `Remove ${climate.name}`,
    content: h("p", {}, "Its regions get the climate that lists no regions, or else no weather."),
    verb: "Remove",
    seen: look(),
    update: async () => look(),
    send: (sending) => home.world.post("commands/set-climates", { climates: replacedBy() }, sending),
  });
}
