// A party's date and weather, over its map or its road.

import { offerButton } from "../journey/taking.js";
import { hint, row, tag } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { dateInWords } from "../world/dates.js";

/** @import { Table } from "../types.js" */

/** A world with no weather has only a date, which is under the journey's name. @param {Table} table */
export function todayPanel(table) {
  const { date, weather } = table.state;
  const overrule = table.offers.find(({ command, legal }) => command === "set-weather" && legal);
  if (!date || !(weather || overrule)) return false;
  const changes = table.game.weatherMeans?.(table.state) ?? [];
  return h(
    "section",
    { class: "panel today", "aria-label": "Today", "data-key": "today" },
    h(
      "div",
      "plain",
      h("p", "eyebrow", [dateInWords(date), date.season].filter(Boolean).join(" · ")),
      weather
        ? h("p", {}, h("strong", {}, weather.name), " ", weather.text)
        : hint("The party meets the weather as it next moves on."),
      row(changes.map((change) => tag(change))),
    ),
    overrule && offerButton(table, overrule, "quiet"),
  );
}
