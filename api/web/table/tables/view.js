// One table: its rows, what is amiss with them, and rolls that count for nothing.

import { flagField } from "../forms/fields.js";
import { links } from "../links.js";
import { action, hint, panel, row } from "../parts/controls.js";
import { h, patch } from "../parts/dom.js";
import { hero } from "../parts/hero.js";
import { counted, percent } from "../parts/words.js";
import { chancesIn } from "./chances.js";
import { download } from "./library.js";
import { pager } from "./pager.js";
import { factsOf, isFound, rangeOf, resultOf } from "./wording.js";

/** @import { Api, Screen, Seat } from "../types.js" */

/** @param {Seat} seat @param {string} id @returns {Screen} */
export function viewScreen(seat, id) {
  const [top, about, rows] = [h("div", "over-narrow"), h("div", "plain"), rowsPanel()];
  async function refresh() {
    const saved = await seat.campaign.get("tables/{table_id}", { ids: { table_id: id } });
    document.title = `${saved.name} · Cairnway`;
    patch(top, hero(factsOf(saved), saved.name));
    patch(
      about,
      saved.table.description && h("p", "words", saved.table.description),
      row(
        h("a", { class: "button", href: links.tables }, "All tables"),
        h("a", { class: "button", href: links.editTable(id) }, "Edit"),
        action("Download", () => download(seat, saved)),
      ),
    );
    rows.show(saved);
  }
  return {
    element: h("div", {}, top, h("div", "page narrow", about, trialPanel(seat, id), rows.element)),
    refresh,
  };
}

function rowsPanel() {
  /** @type {{ row: Api["Row"], index: number, findings: string[] }[]} */
  let rows = [];
  /** @type {ReturnType<typeof chancesIn>} */
  let chanceOf;
  const [lines, amiss] = [h("ul", "table-rows"), hint()];
  const onlyAmiss = flagField({ label: "Show only those rows" }, false);
  const pages = pager({
    nouns: "rows",
    size: 50,
    find: (search) =>
      rows.filter(
        ({ row, index, findings }) =>
          (onlyAmiss.element.hidden || !onlyAmiss.read() || findings.length) && isFound(row, index, search),
      ),
    show: (some) => patch(lines, some.map(line)),
  });
  onlyAmiss.element.oninput = pages.draw;

  /** @param {typeof rows[number]} shown */
  function line({ row, index, findings }) {
    const [place, aside] =
      row.low == null ? [`${index + 1}.`, `Weight ${row.weight ?? 1}`] : [rangeOf(row), `Row ${index + 1}`];
    return h(
      "li",
      {},
      h("strong", {}, place),
      h(
        "div",
        "plain",
        resultOf(row, row.telegraph ? [row.telegraph] : []),
        findings.map((text) => h("p", "callout", text)),
      ),
      h("div", "chance", chanceOf && h("p", {}, percent(chanceOf(row))), hint(aside)),
    );
  }

  /** @param {Api["ReviewedTable"]} saved */
  function show({ table, findings }) {
    rows = table.rows.map((row, index) => ({ row, index, findings: [] }));
    for (const { row, text } of findings) rows[row].findings.push(text);
    chanceOf = chancesIn(table);
    const count = new Set(findings.map(({ row }) => row)).size;
    patch(amiss, count > 0 && `Something is amiss with ${counted(count, "row")}.`);
    onlyAmiss.element.hidden = !count;
    pages.draw();
  }
  return { element: panel("Rows", amiss, onlyAmiss.element, pages.element, lines), show };
}

/** @param {Seat} seat @param {string} id */
function trialPanel({ campaign }, id) {
  const results = h(
    "div",
    { class: "plain", role: "status" },
    hint("Nothing is recorded, and players see nothing."),
  );
  /** @param {number} count */
  async function roll(count) {
    const { items } = await campaign.post("tables/{table_id}/try", { count }, { ids: { table_id: id } });
    const lines = items.map((drawn) =>
      h(
        "li",
        {},
        h("strong", {}, drawn.total),
        h("div", "plain", drawn.row ? resultOf(drawn, drawn.telegraphs) : hint("No row has this total.")),
        hint(drawn.row > 0 && `Row ${drawn.row}`),
      ),
    );
    patch(results, h("ul", "table-rows", lines));
  }
  return panel(
    "Try it",
    row(
      action("Roll once", () => roll(1), "primary"),
      action("Roll ten times", () => roll(10)),
    ),
    results,
  );
}
