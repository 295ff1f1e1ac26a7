// The fields that put a journey in a world: which one, on what date, and who is on the road there.

import { hint, report } from "../parts/controls.js";
import { h, patch } from "../parts/dom.js";
import { choiceField, flagField, numberField } from "./fields.js";

/** @import { Api, Seat } from "../types.js" */
/** @import { Field } from "./fields.js" */
/** @typedef {{ id: string, name: string, journey: string }} Away */

/** A plan's fields that every game leaves to this module. */
export const OF_A_WORLD = ["world", "date", "even_if_away"];

export const WHO_GOES = "With nobody picked, everyone goes. In a world, those on the road are left out.";

/** @param {Api["Choice"][]} worlds @param {string | undefined} world */
export function worldField(worlds, world) {
  const about = "Journeys in a world share its map, its chart and its calendar.";
  return choiceField({ label: "World", about }, world, worlds, "None: a journey on its own");
}

/** It asks for the calendar only once a date is wanted. @param {Seat} seat @param {string} world @param {Api["Date"] | null} [given] */
export function dateField({ campaign }, world, given) {
  const about = "Otherwise it is the latest date that any of them has reached.";
  const wanted = flagField({ label: "Name the date", about }, Boolean(given));
  const element = h("fieldset", "field", wanted.element);
  /** @type {Field<Api["Date"]> | undefined} */
  let date;
  async function follow() {
    if (wanted.read() && !date) {
      const ids = { world_id: world };
      const [{ months = [] }, today] = await Promise.all([
        campaign.get("worlds/{world_id}/calendar", { ids }),
        given ?? campaign.get("worlds/{world_id}", { ids }).then((view) => view.date.date),
      ]);
      date ??= calendarField(months, today);
    }
    if (date && wanted.read()) element.append(date.element);
    else date?.element.remove();
  }
  wanted.element.oninput = () => follow().catch(report);
  follow().catch(report);
  return { element, read: () => (wanted.read() ? (date?.read() ?? given ?? undefined) : undefined) };
}

/** @param {Api["Month"][]} months @param {Api["Date"]} date @returns {Field<Api["Date"]>} */
function calendarField(months, date) {
  const names = months.map(({ name }) => name);
  const held = typeof date.month === "number" ? (names[date.month - 1] ?? String(date.month)) : date.month;
  // A month that the calendar has lost stays, for the service to refuse.
  const choices = [...new Set([...names, held])].map((name) => ({ value: name, label: name }));
  const day = numberField({ label: "Day", required: true }, date.day ?? 1, { min: 1 });
  const month = choiceField({ label: "Month" }, held, choices);
  const year = numberField({ label: "Year", required: true }, date.year);
  return {
    element: h("div", "fields", day.element, month.element, year.element),
    read: () => ({ year: year.read() ?? date.year, month: month.read() ?? held, day: day.read() }),
  };
}

/** @param {Seat} seat @param {string | null} [world] @returns {Promise<Away[]>} */
export async function awayIn({ campaign }, world) {
  if (!world) return [];
  const { parties } = await campaign.get("worlds/{world_id}", { ids: { world_id: world } });
  return parties
    .filter(({ over }) => !over)
    .flatMap(({ journey, characters }) => characters.map((who) => ({ ...who, journey: journey.name })));
}

/** @param {Away} away */
export function awayLine({ name, journey }) {
  return `${name} is on the road, in ${journey}.`;
}

/** Says who a default party leaves out, or asks for confirmation of those who are named. */
export function awayNotice() {
  const [element, lines] = [h("div", "stack"), h("div", { role: "status" })];
  const anyway = flagField({ label: "Take them anyway" }, false);
  const box = /** @type {HTMLInputElement} */ (anyway.element.querySelector("input"));
  box.required = true;
  element.append(lines);
  let asked = "";
  return {
    element,
    confirmed: () => box.checked,
    /** @param {Away[]} away @param {string[] | null} [picked] */
    draw(away, picked) {
      const named = away.filter(({ id }) => picked?.includes(id));
      const question = named.map(awayLine).join(" ");
      const left = !picked && away.length > 0 && `${away.map(awayLine).join(" ")} They are left out.`;
      patch(lines, question ? h("p", "callout", question) : left && hint(left));
      element.hidden = !question && !left;
      if (question === asked) return;
      [asked, box.checked] = [question, false];
      if (question) element.append(anyway.element);
      else anyway.element.remove();
    },
  };
}
