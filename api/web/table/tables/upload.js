// Uploading tables from a file or pasted text. How it would be read is shown before anything is stored.

import { hasStatus } from "../../client/cairnway.js";
import { captioned, choiceField, flagField, textField } from "../forms/fields.js";
import { links } from "../links.js";
import { fold, hint, list } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { fill, h, patch } from "../parts/dom.js";
import { notify } from "../parts/notices.js";
import { counted, isSame, messageOf } from "../parts/words.js";
import { factsOf, rangeOf, resultOf } from "./wording.js";

/** @import { Api, Seat } from "../types.js" */

const MOST_MIB = 32;
/** @type {Record<Api["TableFormat"], string>} */
const FORMATS = {
  csv: "Spreadsheet or plain list",
  markdown: "Markdown",
  foundry: "Foundry RollTable",
  hexdescribe: "Hex Describe",
  json: "Cairnway's JSON",
};
const SOURCES = [
  { value: "file", label: "A file" },
  { value: "text", label: "Pasted text" },
];

/** @param {Seat} seat */
export function askUpload(seat) {
  const [source, preview] = [sourceField(), h("div", { class: "plain", role: "status" })];
  const name = textField({ label: "Name", about: "For a table that has none. By default, the file's." }, "");
  const formats = Object.entries(FORMATS).map(([value, label]) => ({ value, label }));
  const format = choiceField({ label: "Format" }, "", formats, "Whatever it looks like");
  const about = "Checks and journeys that use them roll on the new rows. Otherwise both are kept.";
  const replace = flagField({ label: "Replace tables of the same name", about }, false);
  const queryNow = () => ({
    name: name.read() ?? source.name(),
    format: /** @type {Api["TableFormat"] | undefined} */ (format.read()),
    replace: replace.read(),
  });
  /** What the preview is of, and so what is sent. @type {{ given: File | string, content: Blob, query: ReturnType<typeof queryNow>, barred?: string } | undefined} */
  let shown;

  async function update() {
    const [given, query] = [source.read(), queryNow()];
    if (given === shown?.given && isSame(query, shown?.query)) return { terms: [], barred: shown?.barred };
    if (!given) return ((shown = undefined), patch(preview), { terms: [] });
    patch(preview, hint("Reading…"));
    try {
      const content = given === shown?.given ? shown.content : await contentOf(given);
      shown = undefined;
      const outcome = await seat.campaign.post("tables/dry-run", content, { query }).catch((error) => {
        if (!hasStatus(error, 409, 413, 422)) throw error;
        return messageOf(error);
      });
      const barred = typeof outcome === "string" ? outcome : undefined;
      shown = { given, content, query, barred };
      patch(preview, typeof outcome !== "string" && reportOf(outcome));
      return { terms: [], barred };
    } catch (error) {
      shown = undefined;
      patch(preview);
      throw error;
    }
  }

  void ask({
    seat,
    title: "Upload tables",
    about: "Nothing is stored until you upload it.",
    content: [
      source.element,
      replace.element,
      fold("Name and format", h("div", "fields", name.element, format.element)),
      preview,
    ],
    verb: "Upload",
    update,
    send: (sending) =>
      seat.campaign.post("tables", shown?.content ?? new Blob(), { ...sending, query: shown?.query }),
    done({ items }) {
      notify("done", `Uploaded ${counted(items.length, "table")}.`);
      if (items.length === 1) location.hash = links.table(items[0].id);
    },
  });
}

function sourceField() {
  const [picker, area] = [h("input", { type: "file" }), h("textarea", { spellcheck: "false" })];
  const [kinds, example] = [
    "From Foundry, a spreadsheet, a Markdown note, Hex Describe or Cairnway.",
    "A result on each line, with its range or without, such as: 1-3 Wolves",
  ];
  const file = captioned({ label: "File of tables", about: kinds, required: true }, picker);
  const text = captioned({ label: "Text of the tables", about: example, required: true }, area);
  const [which, held] = [choiceField({ label: "Read from" }, "file", SOURCES), h("div", {}, file)];
  const isPasted = () => which.read() === "text";
  which.element.oninput = () => fill(held, isPasted() ? text : file);
  const fileName = () =>
    picker.files?.[0]?.name
      .replace(/\.\w+$/, "")
      .trim()
      .slice(0, 200);
  return {
    element: h("div", "fields", which.element, held),
    read: () => (isPasted() ? area.value : picker.files?.[0]),
    name: () => (!isPasted() && fileName()) || undefined,
  };
}

/** A file is read once, so that what is stored is what was shown. @param {File | string} given */
async function contentOf(given) {
  const content = new Blob([given]);
  // The service would hang up on it, which a browser reports as a lost connection.
  if (content.size > MOST_MIB * 2 ** 20) throw new Error(`That is over ${MOST_MIB} MiB. Upload it in parts.`);
  return new Blob([await content.arrayBuffer()]);
}

/** @param {Api["TableSummary"]} table @param {Api["Row"][]} rows */
function sampleOf(table, rows) {
  const lines = rows.map((row) => [
    h("strong", {}, row.low == null ? `×${row.weight ?? 1}` : rangeOf(row)),
    h("div", "plain", resultOf(row, row.telegraph ? [row.telegraph] : [])),
  ]);
  return [h("p", {}, h("b", {}, table.name), `: ${factsOf(table)}`), list(lines, "table-rows")];
}

/** A screen reader is told the counts, and not the rows or hundreds of remarks. @param {Api["TableReport"]} report */
function reportOf({ items, format, remarks, remark_counts, samples }) {
  const rows = items.reduce((sum, { row_count }) => sum + row_count, 0);
  const tables = samples.map((sample, index) => sampleOf(items[index], sample));
  const all = Object.values(remark_counts).reduce((sum, count) => sum + count, 0);
  const lines = remarks.map(({ line, table, text }) => [
    h("b", {}, [line ? `Line ${line}` : "The whole file", table].filter(Boolean).join(", ")),
    `: ${text}`,
  ]);
  /** @param {number} count */
  const more = (count) => count > 0 && hint(`And ${count.toLocaleString("en")} more.`);
  return [
    h("h3", {}, `${counted(items.length, "table")}, ${counted(rows, "row")}`),
    hint(
      `Read as: ${FORMATS[format]}.`,
      remark_counts.replaced > 0 && ` It replaces ${counted(remark_counts.replaced, "table")}.`,
    ),
    hint("The first rows are below. What is marked GM is yours alone, and the rest is the players' part."),
    h("div", { class: "plain", "aria-live": "off" }, tables),
    more(items.length - tables.length),
    all > 0 && [
      h("h3", {}, counted(all, "remark")),
      h("div", { "aria-live": "off" }, list(lines, "bullets"), more(all - lines.length)),
    ],
  ];
}
