// Picking one of the campaign's tables, which may be thousands.

import { captioned } from "../forms/fields.js";
import { allTables } from "../forms/known.js";
import { holding } from "../forms/validity.js";
import { fill, h } from "../parts/dom.js";

/** @import { Seat } from "../types.js" */
/** @typedef {{ id: string, name: string }} Named */

const SHOWN = 50;
/** A draft keeps only the id of its table. */
const UNNAMED = "the table picked before";

/** Gives a maker of fields, which read as a table's id. @param {Seat} seat @param {Named[]} [known] Any that a field may start as. */
export async function tableFields(seat, known = []) {
  const tables = await allTables(seat);
  const names = new Map([...known, ...tables].map(({ id, name }) => [id, name]));

  /** The best is the shortest, so that a whole name finds its own table. @param {string} text */
  function find(text) {
    const found = tables.filter(({ name }) => name.toLowerCase().includes(text.toLowerCase()));
    const best = found.toSorted((one, other) => one.name.length - other.name.length).at(0)?.id;
    return { ids: found.slice(0, SHOWN).map(({ id }) => id), best, hasMore: found.length > SHOWN };
  }
  const first = find("");

  /** @param {string | null | undefined} value @param {string} [blank] What to call no table, if that is allowed. */
  function field(value, blank) {
    const [search, select] = [h("input", { type: "search", autocomplete: "off" }), h("select")];
    const said = h("p", { class: "hint", role: "status" });
    /** A search's best match stands in for it only while the search lasts. */
    let chosen = value ?? (blank ? "" : first.ids[0]);
    select.oninput = () => (chosen = select.value);

    /** @param {typeof first} found @param {string} picked */
    function show({ ids, hasMore }, picked) {
      const listed = [...new Set([picked, ...ids])].filter(Boolean);
      const all = ids.includes(picked) ? ids : listed;
      const options = all.map((id) => h("option", { value: id }, names.get(id) ?? UNNAMED));
      fill(select, blank && h("option", { value: "" }, blank), options).value = picked;
      const none = search.value ? "No table has that in its name." : "The campaign has no tables yet.";
      said.textContent = hasMore
        ? `These are the first ${SHOWN}. Search for others.`
        : ids.length
          ? ""
          : none;
    }

    search.oninput = () => {
      const text = search.value.trim();
      const found = find(text);
      show(found, (text && found.best) || chosen);
    };
    show(first, chosen);
    const picker = captioned({ label: "Table", required: !blank }, select, "half");
    picker.append(said);
    return {
      element: h(
        "div",
        "fields",
        captioned({ label: "Search the tables" }, search, "half"),
        holding(picker, "table"),
      ),
      read: () => (search.value.trim() ? select.value : chosen) || undefined,
    };
  }

  return { field, nameOf: (/** @type {string | null | undefined} */ id) => names.get(id ?? "") ?? UNNAMED };
}
