// The hexes in view, from near: which to ask the service for, and its picture of them.

import { h, svg } from "../parts/dom.js";
import { cornersOf, hexAt, listed, middleOf, reachOver } from "./geometry.js";

/** @import { Box, Disc, Layer, Layout } from "./types.js" */

// Radii, in hexes. Further out than these, a picture is too fine to read and too slow to draw.
const WIDEST = { part: 24, whole: 30 };
// A disc moves and grows in steps, so that a short pan needs no new picture.
const STEP = 3;
const SPARE = 2;

/** The hexes for a view, unless it is from too far. @param {Layout} layout @param {Box} area @returns {Disc | undefined} */
export function discInView(layout, area) {
  const { col, row } = hexAt(layout, middleOf(area));
  const centre = { col: Math.round(col / STEP) * STEP, row: Math.round(row / STEP) * STEP };
  const radius = Math.ceil((reachOver(layout, centre, area) + SPARE) / STEP) * STEP;
  return radius <= WIDEST.part ? { ...centre, radius } : undefined;
}

/** All of a map, if it is small. @param {Layout} layout @param {Box} land @returns {Disc | undefined} */
export function discOfAll(layout, land) {
  const centre = hexAt(layout, middleOf(land));
  const radius = reachOver(layout, centre, land) + 1;
  return radius <= WIDEST.whole ? { ...centre, radius } : undefined;
}

/** @param {string} text @param {Layout} layout @param {Disc} disc @returns {Layer & { cropped: boolean }} */
export function pictureLayer(text, layout, disc) {
  // The service escapes every name in it, and the page's policy would run no script or style from it.
  const drawn = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  const [x, y, width, height] = (drawn.getAttribute("viewBox") ?? "").split(" ").map(Number);
  const cropped = drawn.hasAttribute("data-cropped");
  // The overview must show around the picture, and not through its faded hexes.
  const backing = cropped
    ? [svg("polygon", { class: "backing", points: listed(cornersOf(layout, disc)) })]
    : [];
  drawn.querySelector("rect")?.replaceWith(...backing);
  const natural = Number(drawn.getAttribute("width"));
  return { element: h("div", "picture", drawn), box: { x, y, width, height }, width: natural, cropped };
}
