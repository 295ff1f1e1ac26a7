// Two GMs' edits of one table, put together row by row. Rows have no ids, so they are known by what they say.

import { merged } from "../forms/drafts.js";
import { isSame } from "../parts/words.js";

/** @import { Api } from "../types.js" */
/** @typedef {Api["Row"]} Row */
/** @typedef {{ added: Row[], became: Row[] }} Fate Of one row: what was put in before it, and what is in its place. */

/**
 * Theirs, but for what I changed. Of a row that we both rewrote, both versions stay.
 * @param {Api["Table"]} base @param {Api["Table"]} mine @param {Api["Table"]} theirs
 */
export function mergedTable(base, mine, theirs) {
  const [own, others] = [fatesOf(base.rows, mine.rows), fatesOf(base.rows, theirs.rows)];
  const [atFirst, inMine, inTheirs] = [base, mine, theirs].map(({ rows }) => tally(rows).of);
  let clashes = 0;
  const rows = own.flatMap(({ added, became }, index) => {
    const [other, was] = [others[index], base.rows.slice(index, index + 1)];
    const before = isSame(added, other.added) ? added : [...other.added, ...added];
    if (isSame(became, was) || isSame(became, other.became)) return [...before, ...other.became];
    if (isSame(other.became, was)) return [...before, ...became];
    if (!became.some(inTheirs) && !other.became.some(inMine)) clashes++;
    return [...before, ...other.became, ...became];
  });
  // Places are guesses, but counts are not: what we both added is added once, and what either removed is gone.
  const taken = tally([]);
  const due = rows.filter((row) => {
    const counts = [atFirst(row), inMine(row), inTheirs(row)];
    taken.add(row);
    return taken.of(row) <= Math.max(...counts) + Math.min(...counts) - counts[0];
  });
  return { table: { ...merged(base, mine, theirs), rows: due }, clashes };
}

/** How many of the rows say the same as one. @param {Row[]} rows */
function tally(rows) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  const of = (/** @type {Row} */ row) => counts.get(JSON.stringify(row)) ?? 0;
  const add = (/** @type {Row} */ row) => void counts.set(JSON.stringify(row), of(row) + 1);
  rows.forEach(add);
  return { of, add };
}

/** One for each row of `base`, and one more for its end. @param {Row[]} base @param {Row[]} edited @returns {Fate[]} */
function fatesOf(base, edited) {
  const [before, after] = [base, edited].map((rows) => rows.map((row) => JSON.stringify(row)));
  /** Where each row was, or -1 for one that has a twin and so marks no place. @type {Map<string, number>} */
  const places = new Map();
  before.forEach((row, index) => places.set(row, places.has(row) ? -1 : index));
  /** @type {Fate[]} */
  const fates = [];
  /** @type {Row[]} */
  let loose = [];
  /** Loose rows take the places of those that have gone, in order. Any more are new. @param {number} end @param {Row[]} kept */
  function keep(end, kept) {
    const gone = end - fates.length;
    for (let index = 0; index < gone; index++)
      fates.push({ added: [], became: loose.slice(index, index + 1) });
    fates.push({ added: loose.slice(gone), became: kept });
    loose = [];
  }
  after.forEach((row, index) => {
    const near = [fates.length + loose.length, fates.length].find((at) => before[at] === row);
    const place = near ?? places.get(row) ?? -1;
    if (place >= fates.length) keep(place, [edited[index]]);
    else loose.push(edited[index]);
  });
  keep(base.length, []);
  return fates;
}
