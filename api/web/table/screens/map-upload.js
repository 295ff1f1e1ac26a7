// Uploading a map, or a key to lay over one: its file, and then its legend beside its picture.

import { captioned, choiceField, linesField, textField } from "../forms/fields.js";
import { detailsOf, headline, titleOf } from "../land/caption.js";
import { mapViewer } from "../land/viewer.js";
import { fold, hint } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h, patch } from "../parts/dom.js";
import { inTurns } from "../parts/turns.js";
import { hexName, isSame } from "../parts/words.js";
import { legendRows } from "./map-legend.js";
import { columnPickers, shapePickers } from "./map-pickers.js";
import { FORMATS, mapReport } from "./map-report.js";

/** @import { Api, Hex, Seat } from "../types.js" */
/** @typedef {{ name: string, format?: Api["MapFormat"], layout?: Api["Layout"], sheet?: string, onto?: string, column: string[] }} Reading */
/** @typedef {(map: Api["MapSummary"]) => unknown} Stored */

const LETTERS = [
  { value: "columns", label: "Columns" },
  { value: "rows", label: "Rows" },
];
const LAYOUTS = [
  { value: "odd-q", label: "Flat tops, odd columns lower" },
  { value: "even-q", label: "Flat tops, even columns lower" },
  { value: "odd-r", label: "Pointed tops, odd rows to the right" },
  { value: "even-r", label: "Pointed tops, even rows to the right" },
];

/** @param {Seat} seat @param {Api["MapSummary"]} [onto] The map that the file is the key of. @param {Stored} [onStored] */
export function askFile(seat, onto, onStored) {
  const picker = h("input", { type: "file" });
  const name = textField(
    { label: "Name", about: "By default, the file's." },
    onto && `${onto.name.slice(0, 180)}, with its key`,
  );
  const formats = Object.entries(FORMATS).map(([value, label]) => ({ value, label }));
  const format = choiceField({ label: "Format" }, "", formats, "Whatever it looks like");
  const layout = layoutField();
  const sheet = textField({ label: "Sheet", about: "Of a workbook. By default, the first with hexes." }, "");
  const about =
    "Only if the file is refused: a heading or letter and its meaning, such as A:hex, or B:col and C:row.";
  const named = linesField({ label: "Columns", about }, []);
  const file = captioned({ label: onto ? "Key file" : "Map file", required: true }, picker);
  void ask({
    title: onto ? `Lay a key over ${onto.name}` : "Upload a map",
    about:
      onto && "A spreadsheet or a Markdown table, with a row for each hex. It makes a new map with both.",
    content: [
      h("div", "fields", file, name.element),
      fold(
        "Format and layout",
        h("div", "fields", format.element, !onto && layout.element, sheet.element, named.element),
      ),
    ],
    verb: "Read the file",
    send: async (sending) => {
      const [picked] = picker.files ?? [];
      // Read once, so that what is stored is what was shown, even if the file is saved again meanwhile.
      const content = new Blob([await picked.arrayBuffer()]);
      const reading = /** @type {Reading} */ ({
        name:
          name.read() ??
          (picked.name
            .replace(/\.\w+$/, "")
            .trim()
            .slice(0, 200) ||
            "Map"),
        format: format.read(),
        layout: layout.read(),
        sheet: sheet.read(),
        onto: onto?.id,
        column: (named.read() ?? []).map((entry) => entry.replace(/^column=/, "")),
      });
      return {
        content,
        reading,
        first: await seat.campaign.post("maps/preview", content, { ...sending, query: reading }),
      };
    },
    done: ({ content, reading, first }) => askLegend(seat, content, reading, first, onStored),
  });
}

/** @param {Api["Layout"]} [value] */
function layoutField(value) {
  const { element, read } = choiceField({ label: "Layout" }, value, LAYOUTS, "As the file says");
  return { element, read: () => /** @type {Api["Layout"] | undefined} */ (read()) };
}

/** Previews follow the legend, so the map is stored once. @param {Seat} seat @param {Blob} file @param {Reading} reading @param {Api["MapPreview"]} first @param {Stored} [onStored] */
function askLegend(seat, file, reading, first, onStored) {
  const [legend, layout, outcome] = [legendRows(), layoutField(reading.layout), h("div", "stack")];
  const [columns, shapes] = [columnPickers(), shapePickers()];
  const letters = choiceField(
    { label: "The letters of its labels count" },
    first.report.lettering?.letters,
    LETTERS,
  );
  const query = () => ({
    ...reading,
    layout: layout.read(),
    exact: [...legend.read(), ...shapes.read()],
    column: columns.read(reading.column),
    letters: /** @type {"columns" | "rows"} */ (letters.read()),
  });
  let shown = { query: query(), preview: first };
  /** @type {Hex | undefined} */
  let picked;
  const viewer = mapViewer((hex) => ((picked = hex), void viewer.busyWith(describe())));

  const describe = inTurns(async () => {
    const [hex, { query, preview }] = [picked, shown];
    if (!hex) return patch(viewer.caption, headline(hint("Pick a hex to see how it is read.")));
    const known =
      (await seat.campaign.post("maps/preview", file, { query: { ...query, ...hex } })).hex ?? undefined;
    const title = titleOf(hexName(hex, preview.report.lettering), known, "off the map");
    patch(viewer.caption, headline(title), detailsOf(known));
  });

  function show() {
    const { query, preview } = shown;
    legend.show(preview);
    columns.show(preview.report);
    shapes.show(preview.report);
    letters.element.hidden = !preview.report.lettering;
    patch(outcome, mapReport(preview.report));
    void viewer.busyWith(describe());
    viewer.show({
      overview: async () => preview.overview,
      picture: async (disc) =>
        (await seat.campaign.post("maps/preview", file, { query: { ...query, ...disc } })).picture ?? "",
    });
  }

  async function update() {
    const trying = query();
    if (isSame(trying, shown.query)) return;
    const reply = seat.campaign.post("maps/preview", file, { query: trying });
    void viewer.busyWith(reply.catch(() => {}));
    shown = { query: trying, preview: await reply };
    show();
  }

  show();
  void ask({
    title: `The legend of ${reading.name}`,
    about: "Nothing is stored until you upload it.",
    wide: true,
    content: h(
      "div",
      "beside-map",
      viewer.element,
      h(
        "div",
        "stack",
        outcome,
        columns.element,
        shapes.element,
        legend.element,
        letters.element,
        !reading.onto && layout.element,
      ),
    ),
    verb: "Upload",
    seat,
    update,
    send: (sending) => seat.campaign.post("maps", file, { ...sending, query: query() }),
    done: (map) => void onStored?.(map),
  });
}
