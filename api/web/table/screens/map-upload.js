// Uploading a map: its file, and then its legend beside its picture.

import { captioned, choiceField, textField } from "../forms/fields.js";
import { headline, titleOf } from "../land/caption.js";
import { mapViewer } from "../land/viewer.js";
import { fold, hint } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h, patch } from "../parts/dom.js";
import { isSame } from "../parts/words.js";
import { legendRows } from "./map-legend.js";
import { FORMATS, mapReport } from "./map-report.js";

/** @import { Api, Hex, Seat } from "../types.js" */
/** @typedef {{ name: string, format?: Api["MapFormat"], layout?: Api["Layout"], exact?: string[] }} Reading */

const LAYOUTS = [
  { value: "odd-q", label: "Flat tops, odd columns lower" },
  { value: "even-q", label: "Flat tops, even columns lower" },
  { value: "odd-r", label: "Pointed tops, odd rows to the right" },
  { value: "even-r", label: "Pointed tops, even rows to the right" },
];

/** @param {Seat} seat */
export function askFile(seat) {
  const picker = h("input", { type: "file" });
  const name = textField({ label: "Name", about: "By default, the file's." }, "");
  const formats = Object.entries(FORMATS).map(([value, label]) => ({ value, label }));
  const format = choiceField({ label: "Format" }, "", formats, "Whatever it looks like");
  const layout = layoutField();
  const file = captioned({ label: "Map file", required: true }, picker);
  void ask({
    title: "Upload a map",
    content: [
      h("div", "fields", file, name.element),
      fold("Format and layout", h("div", "fields", format.element, layout.element)),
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
      });
      return {
        content,
        reading,
        first: await seat.campaign.post("maps/preview", content, { ...sending, query: reading }),
      };
    },
    done: ({ content, reading, first }) => askLegend(seat, content, reading, first),
  });
}

/** @param {Api["Layout"]} [value] */
function layoutField(value) {
  const { element, read } = choiceField({ label: "Layout" }, value, LAYOUTS, "As the file says");
  return { element, read: () => /** @type {Api["Layout"] | undefined} */ (read()) };
}

/** Previews follow the legend, so the map is stored once. @param {Seat} seat @param {Blob} file @param {Reading} reading @param {Api["MapPreview"]} first */
function askLegend(seat, file, reading, first) {
  const [legend, layout, outcome] = [legendRows(), layoutField(reading.layout), h("div", "stack")];
  const query = () => ({ ...reading, layout: layout.read(), exact: legend.read() });
  let shown = { query: query(), preview: first };
  /** @type {Hex | undefined} */
  let picked;
  const viewer = mapViewer((hex) => ((picked = hex), describe()));

  function describe() {
    const known = picked && { hex: picked, terrain: terrainAt(shown.preview.overview, picked) };
    const words = known
      ? titleOf(known.hex, known, "off the map")
      : hint("Pick a hex to see how it is read.");
    patch(viewer.caption, headline(words));
  }

  function show() {
    const { query, preview } = shown;
    legend.show(preview);
    patch(outcome, mapReport(preview.report));
    describe();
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
      h("div", "stack", outcome, legend.element, layout.element),
    ),
    verb: "Upload",
    seat,
    update,
    send: (sending) => seat.campaign.post("maps", file, { ...sending, query: query() }),
  });
}

/** @param {Api["Overview"]} overview @param {Hex} hex */
function terrainAt({ strips, swatches }, { col, row }) {
  const strip = strips.find((each) => each.col === col && row - each.row in each.swatches);
  return strip && swatches[strip.swatches[row - strip.row]].terrain;
}
