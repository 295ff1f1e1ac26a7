// A table's form. Only a page of its rows has fields, and each field writes to its own part of its row alone.

import { choiceField, numberField, textField } from "../forms/fields.js";
import { allValid, holding } from "../forms/validity.js";
import { button, fold, hint, panel } from "../parts/controls.js";
import { fill, h } from "../parts/dom.js";
import { isSame } from "../parts/words.js";
import { pager } from "./pager.js";
import { EFFECTS, isFound } from "./wording.js";

/** @import { Field } from "../forms/fields.js" */
/** @import { Api, Known } from "../types.js" */
/** @typedef {Api["Row"]} Row */
/**
 * @typedef {object} Surroundings
 * @property {Awaited<ReturnType<typeof import("../forms/schemas.js").formMaker>>} make
 * @property {Known} known
 * @property {import("./pager.js").Place} place
 */

const WAYS = [
  { value: "weights", label: "Weights" },
  { value: "dice", label: "Dice and ranges" },
];
const SYNTAX =
  "[2d6] rolls dice, [Name] rolls on that table, and [this|that] picks one. An empty row is quiet.";
const NO_RANGE = { low: undefined, high: undefined };
const OWN_FIELDS = ["low", "high", "weight", "text", "notes", "effect"];
/** @type {Partial<import("../types.js").Wording>} */
const WORDING = {
  captions: { telegraph: ["It places a telegraph", "When players get this row in a leg journey."] },
};

/** @param {Api["Table"]} table @param {Surroundings} surroundings */
export function tableForm(table, surroundings) {
  const head = { ...table, dice: table.dice ?? undefined };
  const rows = table.rows.map((row) => ({ ...row }));
  const way = choiceField({ label: "Rows come up by" }, head.dice === undefined ? "weights" : "dice", WAYS);
  const isRanged = () => way.read() === "dice";
  const [dice, lines] = [h("div", "half"), holding(h("ol", "items row-forms"), "rows")];
  const pages = pager(
    {
      nouns: "rows",
      size: 20,
      find: (search) => [...rows.keys()].filter((index) => isFound(rows[index], index, search)),
      show: (indices) => fill(lines, indices.map(line)),
      mayLeave: () => allValid(lines),
    },
    surroundings.place,
  );
  const changed = () => lines.dispatchEvent(new Event("input", { bubbles: true }));

  /** @param {number} index */
  function line(index) {
    const remove = () => (rows.splice(index, 1), pages.draw(), changed(), add.focus());
    const cross = button("✕", remove, {
      class: "quiet",
      "aria-label": `Remove row ${index + 1}`,
      disabled: rows.length === 1,
    });
    const fields = h(
      "fieldset",
      "field",
      h("legend", "eyebrow", `Row ${index + 1}`),
      rowFields(rows[index], isRanged(), surroundings),
    );
    return holding(h("li", {}, fields, cross), String(index));
  }

  function addRow() {
    if (!allValid(lines)) return;
    rows.push(isRanged() ? { low: lastTotal(rows) + 1 } : {});
    pages.goTo(rows.length - 1);
    changed();
    lines.lastElementChild?.querySelector("textarea")?.focus();
  }

  function draw() {
    if (isRanged()) giveRanges(rows);
    if (isRanged()) head.dice ??= `d${Math.max(lastTotal(rows), 2)}`;
    const about = "Such as d20, 2d6 or d66.";
    fill(
      dice,
      isRanged() && bound(head, "dice", textField({ label: "Dice", about, required: true }, head.dice)),
    );
    pages.draw();
  }

  const add = button("Add a row", addRow, "add");
  draw();
  const shares = () => rows.map(({ low, high, weight }) => [low, high, weight ?? 1]);
  let matched = shares();
  // Each way keeps its numbers only until the other's are edited.
  way.element.oninput = () => {
    if (!isSame(matched, shares())) {
      if (isRanged()) head.dice = undefined;
      for (const row of rows) Object.assign(row, isRanged() ? NO_RANGE : { weight: undefined });
    }
    if (!isRanged()) giveWeights(rows);
    draw();
    matched = shares();
  };
  const fields = [
    bound(head, "name", textField({ label: "Name", required: true }, head.name)),
    way.element,
    dice,
    bound(head, "description", textField({ label: "Description" }, head.description, true)),
  ];
  return {
    element: h(
      "div",
      "stack",
      panel("The table", h("div", "fields", fields)),
      panel("Rows", hint(SYNTAX), pages.element, lines, add),
    ),
    /** @returns {Api["Table"]} */
    read() {
      const { name = "", description, dice, rows: _, ...rest } = head;
      return {
        name,
        description,
        dice: isRanged() ? (dice ?? "") : undefined,
        ...rest,
        rows: rows.map((row) => asSaved(row, isRanged())),
      };
    },
  };
}

/** @param {Row} row @param {boolean} isRanged @param {Surroundings} surroundings */
function rowFields(row, isRanged, { make, known }) {
  const effects = Object.entries(EFFECTS).map(([value, label]) => ({ value, label }));
  const threat = make("Row", row, { known, without: OWN_FIELDS, wording: WORDING });
  threat.element.addEventListener("input", () => (row.telegraph = threat.read().telegraph));
  const more = fold(
    "The GM's part, effect and telegraph",
    bound(row, "notes", textField({ label: "The GM's part" }, row.notes, true)),
    bound(
      row,
      "effect",
      choiceField({ label: "When a check rolls it" }, row.effect, effects, "As the check says"),
    ),
    threat.element,
  );
  more.open = Boolean(row.notes || row.effect || row.telegraph);
  const numbers = isRanged
    ? [
        bound(row, "low", numberField({ label: "From", required: true }, row.low)),
        bound(row, "high", numberField({ label: "To" }, row.high)),
      ]
    : bound(row, "weight", numberField({ label: "Weight" }, row.weight ?? 1, { min: 1 }));
  return [
    h(
      "div",
      "row-main",
      numbers,
      bound(row, "text", textField({ label: "The players' part" }, row.text, true)),
    ),
    more,
  ];
}

/** @template {object} Holder @param {Holder} holder @param {keyof Holder & string} name @param {Field} field */
function bound(holder, name, { element, read }) {
  element.addEventListener("input", () => Reflect.set(holder, name, read()));
  return holding(element, name);
}

/** In one order and without defaults, so that rows that mean the same compare the same. @param {Row} row @param {boolean} isRanged @returns {Row} */
function asSaved({ low, high, weight, text, notes, effect, telegraph, ...rest }, isRanged) {
  const share = isRanged ? { low, high } : { weight: weight === 1 ? undefined : weight };
  return { ...share, text, notes, effect, telegraph, ...rest };
}

/** @param {Row[]} rows */
function lastTotal(rows) {
  return rows.reduce((last, { low, high }) => Math.max(last, high ?? low ?? 0), 0);
}

/** Rows with no range get one as wide as their weight, after the others. @param {Row[]} rows */
function giveRanges(rows) {
  let last = lastTotal(rows);
  for (const row of rows.filter(({ low }) => low == null)) {
    row.low = last + 1;
    last += row.weight ?? 1;
    if (last > row.low) row.high = last;
  }
}

/** Rows with no weight get the width of their range. @param {Row[]} rows */
function giveWeights(rows) {
  for (const row of rows) row.weight ??= Math.max((row.high ?? row.low ?? 0) - (row.low ?? 0), 0) + 1;
}
