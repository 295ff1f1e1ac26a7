// The campaign's maps: seeing how a file is read, settling its legend, and uploading it.

import { captioned, choiceField, textField } from "../forms/fields.js";
import { mapViewer } from "../land/viewer.js";
import { action, button, entry, fold, hint, list, panel, row, tag } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { fill, h } from "../parts/dom.js";
import { counted, spoken } from "../parts/words.js";

/** @import { Api, Seat } from "../types.js" */
/** @typedef {{ format: Api["MapFormat"], name?: string, layout?: Api["Layout"], legend?: string[] }} Reading */

const FORMATS = [
  { value: "csv", label: "Spreadsheet (CSV)", ending: /\.[ct]sv$/i },
  { value: "textmapper", label: "Text Mapper", ending: /\.txt$/i },
  { value: "worldographer", label: "Worldographer", ending: /\.wxx$/i },
  { value: "tiled", label: "Tiled", ending: /\.tm[xj]$/i },
  { value: "json", label: "Cairnway's JSON", ending: /\.json$/i },
];
const LAYOUTS = [
  { value: "odd-q", label: "Flat tops, odd columns lower" },
  { value: "even-q", label: "Flat tops, even columns lower" },
  { value: "odd-r", label: "Pointed tops, odd rows to the right" },
  { value: "even-r", label: "Pointed tops, even rows to the right" },
];
const TERRAINS = "plains desert woodland forest hills swamp caves mountains water blank"
  .split(" ")
  .map((value) => ({ value, label: spoken(value) }));

/** @param {Seat} seat */
export async function mapsPanel(seat) {
  const lines = (await seat.campaign.all("maps")).map((map) =>
    entry(
      map.name,
      mapFacts(map),
      action("View", () => showMap(seat, map), { "aria-label": `View ${map.name}` }),
    ),
  );
  const none = hint(
    "A hex journey needs one: a spreadsheet, or a file from Text Mapper, Worldographer or Tiled.",
  );
  return panel("Maps", lines.length ? lines : none, row(button("Upload a map", () => askFile(seat))));
}

/** @param {Api["MapReport"]} map */
export function mapFacts({ hex_count, unknown_terrains: { length: unknown } }) {
  return counted(hex_count, "hex", "hexes") + (unknown ? `, ${counted(unknown, "unknown terrain")}` : "");
}

/** @param {Seat} seat */
function askFile(seat) {
  const picker = h("input", { type: "file" });
  const name = textField({ label: "Name", about: "By default, the file's." }, "");
  const format = choiceField({ label: "Format" }, "", FORMATS, "By the file's ending");
  const layout = choiceField({ label: "Layout" }, "", LAYOUTS, "As the file says");
  const file = captioned({ label: "Map file", required: true }, picker);
  ask({
    title: "Upload a map",
    content: h("div", "fields", file, name.element, format.element, layout.element),
    verb: "Read the file",
    send: () => {
      const [picked] = picker.files ?? [];
      const kind = format.read() ?? FORMATS.find(({ ending }) => ending.test(picked.name))?.value;
      if (!kind) throw new Error("The file's ending does not say what it is; pick its format.");
      const reading = {
        format: kind,
        name: name.read() ?? picked.name.replace(/\.\w+$/, ""),
        layout: layout.read(),
      };
      return askLegend(seat, picked, /** @type {Reading} */ (reading));
    },
  });
}

/** Dry runs follow the legend, so the map is stored once. @param {Seat} seat @param {File} file @param {Reading} reading */
async function askLegend(seat, file, reading) {
  const first = await seat.campaign.post("maps/dry-run", file, { query: reading });
  const unknown = new Set(first.unknown_terrains);
  const words = first.words.map(({ word, terrain, hexes }) => {
    const label = `“${word}”, in ${counted(hexes, "hex", "hexes")}`;
    return { word, terrain, field: choiceField({ label }, terrain, TERRAINS, `Keep as ${terrain}`) };
  });
  /** @param {boolean} strange */
  const fieldsOf = (strange) =>
    h(
      "div",
      "fields",
      words.map(({ terrain, field }) => unknown.has(terrain) === strange && field.element),
    );
  const legend = () =>
    words.flatMap(({ word, terrain, field }) =>
      (field.read() ?? terrain) === terrain ? [] : `${word}:${field.read()}`,
    );
  const query = () => ({ ...reading, legend: legend() });
  const outcome = h("div", "stack", mapReport(first));
  let tried = "";
  void ask({
    title: `The legend of ${reading.name}`,
    about: "Nothing is stored until you upload it.",
    content: [
      unknown.size > 0 &&
        h(
          "div",
          "callout",
          h("p", {}, "These words are not known. Say what each means, or keep it as a terrain of its own."),
          fieldsOf(true),
        ),
      fold(unknown.size ? "How the other words are read" : "How its words are read", fieldsOf(false)),
      outcome,
    ],
    verb: "Upload",
    update: async () => {
      const trying = legend().join("\n");
      if (trying === tried) return;
      fill(outcome, mapReport(await seat.campaign.post("maps/dry-run", file, { query: query() })));
      tried = trying;
    },
    seat,
    send: (sending) => seat.campaign.post("maps", file, { ...sending, query: query() }),
  });
}

/** @param {Seat} seat @param {Api["MapSummary"]} map */
async function showMap(seat, map) {
  const viewer = mapViewer();
  viewer.show(await seat.campaign.get("maps/{map_id}/picture", { ids: { map_id: map.id } }));
  ask({ title: map.name, content: [viewer.element, mapReport(map)] });
}

/** @param {Api["MapReport"]} map */
function mapReport(map) {
  const unknown = new Set(map.unknown_terrains);
  const terrains = Object.entries(map.terrains).map(([terrain, count]) =>
    tag(`${terrain} ${count.toLocaleString("en")}`, unknown.has(terrain) ? "bad" : ""),
  );
  const remarks = map.remarks.map(({ message, where }) => (where ? `${message} (${where})` : message));
  return [
    h("p", {}, `${mapFacts(map)}, ${counted(map.points_of_interest, "point")} of interest`),
    row(terrains),
    unknown.size > 0 && hint("A terrain in red is unknown, and is blocked unless a journey gives it a cost."),
    remarks.length > 0 && fold(counted(remarks.length, "remark"), list(remarks, "bullets")),
  ];
}
