// A day of a world's calendar, in words.

import { row, tag } from "../parts/controls.js";
import { h } from "../parts/dom.js";

/** @import { Api } from "../types.js" */

/** @param {Api["CalendarDay"]} day */
export function dateInWords({ weekday, text }) {
  return weekday ? `${weekday}, ${text}` : text;
}

/** @param {Api["CalendarDay"]} day */
export function dateCard(day) {
  return h(
    "div",
    { class: "plain date", role: "group", "aria-label": "The date" },
    h("strong", {}, dateInWords(day)),
    row(
      day.festivals.map((name) => tag(name, "good")),
      day.season && tag(day.season),
      day.moons.map(({ moon, phase }) => tag(`${moon}: ${phase}`)),
    ),
  );
}
