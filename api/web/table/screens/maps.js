// The campaign's maps.

import { detailsOf, headline, titleOf } from "../land/caption.js";
import { storedMap } from "../land/stored.js";
import { mapViewer } from "../land/viewer.js";
import { button, entry, hint, panel, row } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { patch } from "../parts/dom.js";
import { mapFacts, mapReport } from "./map-report.js";
import { askFile } from "./map-upload.js";

/** @import { Api, Hex, Seat } from "../types.js" */

/** @param {Seat} seat */
export async function mapsPanel(seat) {
  const lines = (await seat.campaign.all("maps")).map((map) =>
    entry(
      map.name,
      mapFacts(map),
      button("View", () => showMap(seat, map), { "aria-label": `View ${map.name}` }),
    ),
  );
  const none = hint(
    "A hex journey needs one: a spreadsheet, or a file from Text Mapper, Worldographer or Tiled.",
  );
  return panel("Maps", lines.length ? lines : none, row(button("Upload a map", () => askFile(seat))));
}

/** @param {Seat} seat @param {Api["MapSummary"]} map */
function showMap(seat, map) {
  const land = storedMap(seat, map.id);
  /** @type {Hex | undefined} */
  let picked;
  /** @param {Hex} hex */
  async function describe(hex) {
    const known = await land.hex((picked = hex));
    if (hex === picked) patch(viewer.caption, headline(titleOf(hex, known, "off the map")), detailsOf(known));
  }
  const viewer = mapViewer((hex) => void viewer.busyWith(describe(hex)));
  patch(viewer.caption, headline(hint("Pick a hex to see what is there.")));
  viewer.show(land);
  void ask({ title: map.name, wide: true, content: [viewer.element, mapReport(map)] });
}
