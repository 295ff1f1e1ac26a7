// Where hexes lie in the service's pictures.

/** @import { Hex } from "../types.js" */
/** @import { Box, Disc, Layout, Point } from "./types.js" */

/** From a hex's centre to a corner. */
export const RADIUS = 40;
const [ALONG, ACROSS] = [RADIUS * Math.sqrt(3), RADIUS * 1.5];

/** @param {Layout} layout */
export const isFlatTopped = (layout) => layout.endsWith("q");

/** How far a staggered line of hexes is shifted, in hexes. @param {Layout} layout @param {number} line */
const shift = (layout, line) => (line & 1) * (layout.startsWith("odd") ? 0.5 : -0.5);

/** @param {Layout} layout @param {Hex} hex @returns {Point} */
export function centreOf(layout, { col, row }) {
  return isFlatTopped(layout)
    ? { x: col * ACROSS, y: (row + shift(layout, col)) * ALONG }
    : { x: (col + shift(layout, row)) * ALONG, y: row * ACROSS };
}

/** @param {Layout} layout @param {Point} point @returns {Hex} */
export function hexAt(layout, point) {
  const flat = isFlatTopped(layout);
  const [across, along] = flat ? [point.x, point.y] : [point.y, point.x];
  const [one, other] = [0, 1].map((next) => {
    const line = Math.floor(across / ACROSS) + next;
    const place = Math.floor(along / ALONG - shift(layout, line) + 0.5);
    return flat ? { col: line, row: place } : { col: place, row: line };
  });
  return apart(centreOf(layout, one), point) <= apart(centreOf(layout, other), point) ? one : other;
}

/** @param {Point} one @param {Point} other */
export function apart(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/** @param {Box} box @returns {Point} */
export function middleOf({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2 };
}

/** The least radius about a hex that takes in all of a box. @param {Layout} layout @param {Hex} hex @param {Box} box */
export function reachOver(layout, hex, { x, y, width, height }) {
  const centre = centreOf(layout, hex);
  const wide = Math.max(centre.x - x, x + width - centre.x);
  const tall = Math.max(centre.y - y, y + height - centre.y);
  const [across, along] = isFlatTopped(layout) ? [wide, tall] : [tall, wide];
  return Math.ceil(Math.max(across / ACROSS, across / ACROSS / 2 + along / ALONG));
}

/** The centres of the six hexes at a disc's corners. @param {Layout} layout @param {Disc} disc @returns {Point[]} */
export function cornersOf(layout, disc) {
  const { x, y } = centreOf(layout, disc);
  return [0, 1, 2, 3, 4, 5].map((corner) => {
    const angle = ((corner + (isFlatTopped(layout) ? 0.5 : 0)) * Math.PI) / 3;
    return { x: x + disc.radius * ALONG * Math.cos(angle), y: y + disc.radius * ALONG * Math.sin(angle) };
  });
}

/** For a polygon or a polyline. @param {Point[]} points */
export function listed(points) {
  return points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
}
