// How tables and their rows read to a GM.

import { tag } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { counted } from "../parts/words.js";

/** @import { Api } from "../types.js" */
/** @typedef {Api["Row"]} Row */

const NAMES_SHOWN = 5;

/** @type {Record<NonNullable<Row["effect"]>, string>} */
export const EFFECTS = {
  nothing: "Does nothing",
  tell_gm: "Tells the GM",
  tell_everyone: "Tells everyone",
  rumour: "Hands out a rumour",
  lost: "Makes the company lost",
  encounter: "Begins an encounter",
};

/** @param {Api["TableSummary"]} table */
export function factsOf({ row_count, dice }) {
  return `${counted(row_count, "row")} on ${dice}`;
}

/** @param {readonly { name: string }[]} tables */
export function someNames(tables) {
  const names = tables.slice(0, NAMES_SHOWN).map(({ name }) => name);
  const more = tables.length - names.length;
  return names.join(", ") + (more ? ` and ${more.toLocaleString("en")} more` : "");
}

/** @param {Row} row */
export function rangeOf({ low, high }) {
  if (high == null || high === low) return String(low);
  return `${low}${Number(low) < 0 ? " to " : "–"}${high}`;
}

/** By its words, or by a number: a total in its range, or else its place. @param {Row} row @param {number} index @param {string} search */
export function isFound({ low, high, text, notes, telegraph }, index, search) {
  const number = search ? Number(search) : NaN;
  if (low == null ? number === index + 1 : low <= number && number <= (high ?? low)) return true;
  return !search || [text, notes, telegraph?.text].some((words) => words?.toLowerCase().includes(search));
}

/** Of a row, or of a roll. @param {Pick<Row, "text" | "notes" | "effect">} result @param {readonly Api["Threat"][]} telegraphs */
export function resultOf({ text, notes, effect }, telegraphs) {
  return [
    text && h("p", "words", text),
    notes && h("p", "words", tag("GM", "secret"), " ", notes),
    telegraphs.map(({ text, die, target }) =>
      h("p", {}, tag("Telegraph", "bad"), ` ${text} (d${die}, ${target})`),
    ),
    effect && h("p", {}, tag(EFFECTS[effect])),
    !(text || notes || effect || telegraphs.length) && h("p", "hint", "Quiet: nothing happens."),
  ];
}
