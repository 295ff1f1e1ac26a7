// The chances for the rest of a leg journey, or for a plan.

import { flagField, numberField } from "../../forms/fields.js";
import { terms } from "../../journey/cards.js";
import { oddsBar } from "../../parts/art.js";
import { fold, hint, list } from "../../parts/controls.js";
import { ask } from "../../parts/dialog.js";
import { h, patch } from "../../parts/dom.js";
import { messageOf, percent } from "../../parts/words.js";

/** @import { Api } from "../../types.js" */

const WORTH_SHOWING = 0.01;
const MOST_BARS = 12;

/** @param {(routine: { find?: number, feed?: number, slow?: number, answered?: boolean }) => Promise<Api["Forecast"]>} forecast */
export function askForecast(forecast) {
  /** @param {string} label @param {number} [steps] */
  const stepsField = (label, steps) => numberField({ label }, steps, { min: 1 });
  const [find, feed, slow] = [stepsField("Finding the way", 3), stepsField("Feeding"), stepsField("Slowing")];
  const answered = flagField({ label: "The telegraphs now standing are answered" }, false);
  const result = h("div", { class: "stack", role: "status" });
  ask({
    title: "Forecast",
    about: "If the crew puts these steps into its rolls every leg.",
    content: [h("div", "fields", find.element, feed.element, slow.element, answered.element), result],
    update: async () => {
      const routine = { find: find.read(), feed: feed.read(), slow: slow.read(), answered: answered.read() };
      patch(result, await forecast(routine).then(chances, (error) => h("p", "trouble", messageOf(error))));
    },
  });
}

/** @param {Api["Forecast"]} forecast */
function chances({ arrival, expected_leg, beats_deadline, runs_out, leaves_out }) {
  const bars = grouped(arrival).map(([label, chance]) => [
    label,
    oddsBar({ win: chance, tie: 0, lose: 1 - chance }),
  ]);
  return [
    terms("stats large", [
      ["Arrives, on average", `Leg ${expected_leg.toFixed(1)}`],
      ["Beats the deadline", beats_deadline === null ? "—" : percent(beats_deadline)],
      ["Supplies runs out", percent(runs_out)],
    ]),
    h("h3", "eyebrow", "Chance of arriving in each leg"),
    list(bars, "chances"),
    fold("What this leaves out", list(leaves_out.map((each) => hint(each)))),
  ];
}

/** A few bars that hold every leg between them: the unlikely ends are gathered, and never dropped. @param {Api["Arrival"][]} arrival */
function grouped(arrival) {
  /** @param {Api["Arrival"][]} legs */
  const chanceOf = (legs) => legs.reduce((sum, { chance }) => sum + chance, 0);
  const start = arrival.findIndex((_, index) => chanceOf(arrival.slice(0, index + 1)) >= WORTH_SHOWING);
  const end = arrival.findLastIndex((_, index) => chanceOf(arrival.slice(index)) >= WORTH_SHOWING);
  const width = Math.ceil((end - start + 1) / MOST_BARS);
  /** @type {[string, number][]} */
  const bars = [];
  for (let index = start; index <= end; index += width) {
    const isLast = index + width > end;
    const legs = arrival.slice(index === start ? 0 : index, isLast ? undefined : index + width);
    const [first, last] = [legs[0].leg, legs[legs.length - 1].leg];
    const label =
      first === last ? `Leg ${first}` : isLast ? `Leg ${first} or later` : `Legs ${first}–${last}`;
    bars.push([label, chanceOf(legs)]);
  }
  return bars;
}
