// The campaign's maps.

import { askToRelist } from "../forms/relisting.js";
import { detailsOf, headline, titleOf } from "../land/caption.js";
import { allMaps, storedMap } from "../land/stored.js";
import { mapViewer } from "../land/viewer.js";
import { button, entry, fold, hint, panel, row } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { patch } from "../parts/dom.js";
import { hexName } from "../parts/words.js";
import { mapFacts, mapReport } from "./map-report.js";
import { askFile } from "./map-upload.js";

/** @import { Api, Hex, Seat } from "../types.js" */
/** @typedef {(map: Api["MapSummary"], keyed: Api["MapSummary"]) => unknown} Keyed A key makes a new map. */

/** @param {Seat} seat @param {Keyed} [onKeyed] */
export async function mapsPanel(seat, onKeyed) {
  const maps = await allMaps(seat);
  const [lines, archived] = [false, true].map((wanted) =>
    maps.filter((map) => Boolean(map.archived) === wanted).map((map) => mapEntry(seat, map, onKeyed)),
  );
  const none = hint(
    "A hex journey needs one: a spreadsheet, or a file from Text Mapper, Worldographer or Tiled.",
  );
  return panel(
    "Maps",
    lines.length ? lines : none,
    archived.length > 0 && fold("Archived maps", archived),
    row(button("Upload a map", () => askFile(seat))),
  );
}

/** @param {Seat} seat @param {Api["MapSummary"]} map @param {Keyed} [onKeyed] */
function mapEntry(seat, map, onKeyed) {
  const addKey = () => askFile(seat, map, (keyed) => onKeyed?.(map, keyed));
  return entry(
    map.name,
    mapFacts(map),
    button("View", () => showMap(seat, map), { "aria-label": `View ${map.name}` }),
    button("Add a key", addKey, { "aria-label": `Add a key to ${map.name}` }),
    button("Edit", () => editMap(seat, map), { "aria-label": `Edit ${map.name}` }),
  );
}

/** @param {Seat} seat @param {Api["MapSummary"]} map */
function editMap(seat, map) {
  askToRelist(seat, map, "It is put away. Its journeys play on.", (changes, sending) =>
    seat.campaign.patch("maps/{map_id}", changes, { ...sending, ids: { map_id: map.id } }),
  );
}

/** @param {Seat} seat @param {Api["MapSummary"]} map */
function showMap(seat, map) {
  const land = storedMap(seat, map.id);
  /** @type {Hex | undefined} */
  let picked;
  /** @param {Hex} hex */
  async function describe(hex) {
    const known = await land.hex((picked = hex));
    if (hex === picked)
      patch(
        viewer.caption,
        headline(titleOf(hexName(hex, map.lettering), known, "off the map")),
        detailsOf(known),
      );
  }
  const viewer = mapViewer((hex) => void viewer.busyWith(describe(hex)));
  patch(viewer.caption, headline(hint("Pick a hex to see what is there.")));
  viewer.show(land);
  void ask({ title: map.name, wide: true, content: [viewer.element, mapReport(map)] });
}
