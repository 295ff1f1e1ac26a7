// Two GMs' edits of one climate or one check, put together.

import { merged } from "../forms/drafts.js";

/** @import { Api } from "../types.js" */
/** @import { Merge } from "../forms/drafts.js" */
/** @typedef {Api["Climate"]} Climate */

/** @type {Merge<Api["Check"]>} */
export const mergedCheck = (base, mine, theirs) =>
  merged(base, mine, theirs, { terrain: String, regions: String, seasons: String, weather: String });

/** Each one's new names are first given to the other's kinds and odds. @type {Merge<Climate>} */
export function mergedClimate(base, mine, theirs) {
  const [own, others] = [newNames(base, mine), newNames(base, theirs)];
  return merged(renamed(renamed(base, own), others), renamed(mine, others), renamed(theirs, own), {
    regions: String,
    weather: (/** @type {Api["WeatherKind"]} */ { name }) => name,
    odds: (/** @type {Api["WeatherOdds"]} */ { seasons = [], after = [] }) =>
      JSON.stringify([seasons.toSorted(), after.toSorted()]),
  });
}

/** A kind is renamed if its name has gone and a new one stands in its place. @param {Climate} base @param {Climate} edited */
function newNames(base, edited) {
  const [before, after] = [base, edited].map(({ weather }) => weather.map(({ name }) => name));
  return new Map(
    before.flatMap((name, at) =>
      after[at] && !after.includes(name) && !before.includes(after[at]) ? [[name, after[at]]] : [],
    ),
  );
}

/** @param {Climate} climate @param {Map<string, string>} names @returns {Climate} */
function renamed(climate, names) {
  const now = (/** @type {string} */ name) => names.get(name) ?? name;
  return {
    ...climate,
    weather: climate.weather.map((kind) => ({ ...kind, name: now(kind.name) })),
    odds: climate.odds?.map((line) => ({
      ...line,
      after: line.after?.map(now),
      weights: Object.fromEntries(Object.entries(line.weights).map(([name, weight]) => [now(name), weight])),
    })),
  };
}
