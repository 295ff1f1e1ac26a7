// A climate's odds: lines of weights, one for each of its kinds of weather as they now stand.

import { choicesField, group, numberField } from "../forms/fields.js";
import { asChoices } from "../forms/known.js";
import { listField } from "../forms/lists.js";
import { fill, h } from "../parts/dom.js";
import { isSame } from "../parts/words.js";

/** @import { Api } from "../types.js" */
/** @typedef {Api["Choice"][]} Kinds Each one's key, and its name. */

const MOST_WEIGHT = 1000;
const ABOUT =
  "A weight of 2 is twice as likely as 1. A day takes the line that names yesterday's weather, or else its " +
  "season, or else neither. With no line, every kind is as likely as the next.";

/** @param {Api["WeatherOdds"][]} odds @param {string[]} seasons @param {Kinds} kinds */
export function oddsField(odds, seasons, kinds) {
  /** @type {ReturnType<typeof oddsLine>[]} */
  const lines = [];
  const { element, read } = listField({ label: "Odds", about: ABOUT }, "line of odds", odds, (given) => {
    const even = { weights: Object.fromEntries(kinds.map(({ label }) => [label, 1])) };
    const line = oddsLine(/** @type {Api["WeatherOdds"] | undefined} */ (given) ?? even, seasons, kinds);
    lines.push(line);
    return line;
  });
  /** @param {Kinds} now */
  function follow(now) {
    if (!isSame(kinds, now)) for (const line of lines) line.follow(now);
    kinds = now;
  }
  return { element, read, follow };
}

/** @param {Api["WeatherOdds"]} odds @param {string[]} allSeasons @param {Kinds} first */
function oddsLine(odds, allSeasons, first) {
  /** @param {string} name */
  const keyOf = (name) => first.find(({ label }) => plain(label) === plain(name))?.value ?? name;
  const seasons = choicesField({ label: "Only in" }, odds.seasons, asChoices(allSeasons));
  const rest = h("div", "stack");
  const weighed = Object.entries(odds.weights).map(([name, weight]) => [keyOf(name), weight]);
  let shown = kindFields(first, first, odds.after?.map(keyOf) ?? [], Object.fromEntries(weighed));
  fill(rest, shown.elements);
  return {
    element: h("div", "stack", seasons.element, rest),
    read: () => ({ ...odds, seasons: seasons.read(), ...shown.read() }),
    /** @param {Kinds} kinds */
    follow(kinds) {
      shown = kindFields(kinds, shown.before, shown.after(), shown.weights());
      fill(rest, shown.elements);
    },
  };
}

/** @param {Kinds} kinds @param {Kinds} earlier @param {string[]} picked @param {Record<string, number | undefined>} weighed */
function kindFields(kinds, earlier, picked, weighed) {
  // Were a removed kind unpicked silently, its line would hold after any weather.
  const gone = earlier.filter(
    ({ value }) => picked.includes(value) && !kinds.some((kind) => kind.value === value),
  );
  const before = [...kinds, ...gone];
  const chips = before.map((kind) => ({ ...kind, label: kind.label || "Unnamed" }));
  const after = choicesField({ label: "Only the day after" }, picked, chips);
  const boxes = kinds.map(({ value, label }) => ({
    value,
    label,
    ...numberField({ label: label || "Unnamed" }, weighed[value], {
      min: 0,
      max: MOST_WEIGHT,
      placeholder: 0,
    }),
  }));
  const weights = h("div", "weights", ...boxes.map(({ element }) => element));
  return {
    before,
    elements: [after.element, group({ label: "Weights" }, weights)],
    after: () => after.read() ?? [],
    weights: () => Object.fromEntries(boxes.map(({ value, read }) => [value, read()])),
    read: () => ({
      after: after.read()?.map((key) => before.find(({ value }) => value === key)?.label ?? key),
      weights: Object.fromEntries(
        boxes.flatMap(({ label, read }) => (read() === undefined ? [] : [[label, read() ?? 0]])),
      ),
    }),
  };
}

/** The service matches names whatever their case and spacing. @param {string} name */
function plain(name) {
  return name.trim().replaceAll(/\s+/g, " ").toLowerCase();
}
