// The things that a form's ids can stand for, so that nobody has to type one.

/** @import { Api, Known } from "../types.js" */

/** @param {Known} known @param {string} field */
export function choicesFor(known, field) {
  return known[field] ?? known.characters ?? [];
}

/** @param {readonly { id: string, name: string }[]} things */
export function named(things) {
  return things.map(({ id, name }) => ({ value: id, label: name }));
}

/** In the order of their names. @param {import("../types.js").Seat} seat */
export async function allTables({ campaign }) {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const tables = await campaign.all("tables", { query: { limit: 1000 } });
  return tables.sort((one, other) => compare(one.name, other.name));
}

/** @param {readonly string[]} names */
export function asChoices(names) {
  return [...new Set(names)].map((name) => ({ value: name, label: name }));
}

/** A game need not list any in its state. @param {import("../types.js").State} state @returns {Api["JourneyState"]["characters"][number][]} */
export function castOf(state) {
  return state.characters ?? [];
}
