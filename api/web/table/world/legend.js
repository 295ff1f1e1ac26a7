// What the marks on a world's map mean. The service draws them, in `domain/land/world_marks.py`.

import { h, svg } from "../parts/dom.js";

/** @param {boolean} gm */
export function legend(gm) {
  /** @param {string} name */
  const ground = (name) => svg("path", { class: name, d: "M-10 0l5-9h10l5 9l-5 9h-10z" });
  /** @type {[string, ...SVGElement[]][]} */
  const marks = [
    ["Entered", ground("land"), svg("path", { class: "footprints", d: "M-2-3v3M2 0v3" })],
    ["Seen", ground("land")],
    ["Rumoured", ground("fog"), svg("circle", { class: "hearsay", r: 7 })],
    gm ? ["Uncharted", ground("land faded")] : ["Unexplored", ground("fog")],
    ["On the road", svg("circle", { class: "party", r: 6 })],
    ["Resting", svg("path", { class: "party", d: "M-5-5h10v10h-10z" })],
    ["Pinned note", svg("circle", { class: "pin", r: 4 })],
  ];
  const items = marks.map(([name, ...shapes]) =>
    h("li", {}, svg("svg", { viewBox: "-11 -11 22 22", "aria-hidden": "true" }, shapes), name),
  );
  return h("ul", { class: "map-legend", "aria-label": "The map's marks" }, items);
}
