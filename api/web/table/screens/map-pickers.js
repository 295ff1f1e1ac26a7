// What each of a map file's columns, and each kind of its drawn lines, is taken for.

import { choiceField } from "../forms/fields.js";
import { fold } from "../parts/controls.js";
import { arrange, h } from "../parts/dom.js";
import { counted } from "../parts/words.js";
import { swatch } from "./map-legend.js";

/** @import { Api } from "../types.js" */

/** @type {Record<Api["Column"], string>} */
const COLUMNS = {
  hex: "The hex's label",
  col: "The hex's column",
  row: "The hex's row",
  q: "Axial q",
  r: "Axial r",
  terrain: "Terrain",
  region: "Region",
  settlement: "A settlement, seen on entering",
  place: "A place, found by a survey",
  secret: "A secret place",
  name: "The name of the row's place",
  kind: "What sort of place it is",
  visibility: "How its places are found",
  description: "Your notes on the place",
  notes: "Your notes on the hex",
  other: "Your notes, under this heading",
  players: "Text that players read",
  road: "Roads",
  river: "Rivers",
  ford: "Fords and bridges",
  cliff: "Cliffs",
  water: "Water to fish in",
  wood: "Wood abounds",
  ignore: "Leave it out",
};
const LINES = { ignore: "Leave them out", road: "Roads", river: "Rivers", cliff: "Cliffs" };

export function columnPickers() {
  return pickers("How the columns are read", COLUMNS, ({ columns = [] }) =>
    columns.map(({ name, meaning }) => ({ name, label: `Column “${name}”`, value: meaning })),
  );
}

export function shapePickers() {
  return pickers("What the drawn lines are", LINES, ({ shapes = [] }) =>
    shapes.map(({ name, colour, count, kind }) => ({
      name,
      colour: colour.startsWith("#") ? colour : undefined,
      label: `${name}, ${counted(count, "line")}`,
      value: kind ?? "ignore",
    })),
  );
}

/**
 * A picker that the GM has not touched follows each reading, since one choice can change another guess.
 * @param {string} title @param {Record<string, string>} meanings
 * @param {(report: Api["MapReport"]) => { name: string, label: string, value: string, colour?: string }[]} itemsOf
 */
function pickers(title, meanings, itemsOf) {
  const choices = Object.entries(meanings).map(([value, label]) => ({ value, label }));
  /** @type {Map<string, ReturnType<typeof choiceField>>} */
  const shown = new Map();
  /** @type {Map<string, string | undefined>} */
  const chosen = new Map();
  const fields = h("div", "fields");
  const element = fold(title, fields);
  element.open = true;

  /** @param {Api["MapReport"]} report */
  function show(report) {
    const rows = itemsOf(report).map(({ name, label, value, colour }) => {
      const old = shown.get(name);
      const field =
        old && (chosen.has(name) || old.read() === value) ? old : choiceField({ label }, value, choices);
      field.element.oninput = () => chosen.set(name, field.read());
      if (colour && field !== old) field.element.querySelector("label")?.prepend(swatch(colour));
      shown.set(name, field);
      return field.element;
    });
    arrange(fields, rows);
    element.hidden = !rows.length;
  }

  /** The upload's entries. @param {string[]} [earlier] Those that were given before the file was read. */
  function read(earlier = []) {
    const kept = earlier.filter((entry) => !chosen.has(entry.replace(/:\w+$/, "")));
    return [...kept, ...[...chosen].map(([name, meaning]) => `${name}:${meaning}`)];
  }

  return { element, show, read };
}
