// A journey's map at the table: pick a hex to see what reaching it costs, and to march there.

import { mapViewer } from "../../land/viewer.js";
import { button, hint, report, row } from "../../parts/controls.js";
import { h, patch } from "../../parts/dom.js";
import { inTurns } from "../../parts/turns.js";
import { wayFinder } from "./way.js";

/** @typedef {import("../../types.js").Table<import("../../types.js").Api["HexJourneyView"]>} Table */

const WINDOW_RADIUS = 25;

/** @param {Table} table */
export function journeyMap(table) {
  const wayTo = wayFinder(table, () => void describe().catch(report));
  let description = "";
  let [changes, drawn] = [1, 0];
  let whole = false;
  const extent = button(
    "",
    () => {
      whole = !whole;
      extent.textContent = "Drawing…";
      changes++;
      redraw()
        .then(() => viewer.frame(whole))
        .then(describe)
        .catch(report);
    },
    { class: "extent", hidden: true },
  );
  const viewer = mapViewer((hex, about) => {
    [table.hex, description] = [hex, about];
    table.draw();
    describe().catch(report);
  });

  const describe = inTurns(async () => {
    const { hex, offers } = table;
    const canMarch = offers.some(({ command, legal }) => command === "march" && legal);
    if (!hex) {
      return patch(
        viewer.caption,
        hint(canMarch ? "Pick a hex to march there." : "Pick a hex to see what is known."),
      );
    }
    const { about, path, march } = await wayTo(hex);
    if (hex !== table.hex) return;
    viewer.mark(path);
    const words = h("div", {}, h("strong", {}, description.replaceAll("\n", " · ")), about);
    patch(viewer.caption, words, row(march));
  });

  const redraw = inTurns(async () => {
    const wanted = changes;
    if (drawn === wanted) return;
    const query = { ...table.seat.view, at_leg: table.pastLeg, radius: whole ? undefined : WINDOW_RADIUS };
    const { cropped } = viewer.show(await table.journey.get("map/picture", { query }));
    extent.hidden = !cropped && !whole;
    extent.textContent = whole ? "Show only what is near" : "Show the whole map";
    drawn = wanted;
  });

  function refresh() {
    changes++;
    redraw().then(describe).catch(report);
  }

  viewer.element.append(extent);
  patch(viewer.caption, hint("Drawing the map…"));
  return { element: viewer.element, refresh };
}
