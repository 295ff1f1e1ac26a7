// A whole map from afar, painted once on a canvas.

import { h } from "../parts/dom.js";
import { centreOf, isFlatTopped, RADIUS } from "./geometry.js";

/** @import { Api } from "../types.js" */
/** @import { Box, Layer, Layout } from "./types.js" */

const LONGEST_SIDE = 2048;
// In pixels. The least keeps a lone hex of a far-flung map in sight.
const HEX_RADII = { least: 2, most: 12 };
const DOT = 0.36;
// The corners of what is shown of a chart with nothing on it.
const BLANK = [
  { col: 1, row: 1 },
  { col: 7, row: 6 },
];

/** @param {Api["Overview"]} overview @returns {Layer} */
export function overviewLayer(overview) {
  const { layout, strips, swatches } = overview;
  const land = boxOf(overview);
  const scale = Math.min(HEX_RADII.most / RADIUS, LONGEST_SIDE / Math.max(land.width, land.height));
  const radius = Math.max(HEX_RADII.least, RADIUS * scale);
  const rim = Math.ceil(radius) + 1;
  const [width, height] = [land.width, land.height].map((units) => Math.ceil(units * scale) + 2 * rim);
  const box = {
    x: land.x - rim / scale,
    y: land.y - rim / scale,
    width: width / scale,
    height: height / scale,
  };

  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const [ground, dot] = [radius + 0.6, radius * DOT].map((each) => stencil(layout, each, width));
  const inks = swatches.map(inksOf);
  for (const { col, row, swatches: indexes } of strips) {
    indexes.forEach((index, down) => {
      const { x, y } = centreOf(layout, { col, row: row + down });
      const centre = Math.floor((y - box.y) * scale) * width + Math.floor((x - box.x) * scale);
      const ink = inks[index];
      for (const offset of ground) pixels[centre + offset] = ink.fill;
      if (ink.dot) for (const offset of dot) pixels[centre + offset] = ink.dot;
    });
  }
  const element = h("canvas", { width, height, "aria-hidden": "true" });
  element.getContext("2d")?.putImageData(image, 0, 0);
  return { element, box, width };
}

/** Around its hexes and its marks. @param {Api["Overview"]} overview @returns {Box} */
export function boxOf({ layout, strips, position, destination, parties = [], pins = [] }) {
  const ends = strips.flatMap(({ col, row, swatches }) => [
    { col, row },
    { col, row: row + swatches.length - 1 },
  ]);
  const land = ends.concat(
    position ?? [],
    destination ?? [],
    parties.flatMap(({ hex, trail }) => [hex, ...trail]),
  );
  // A note can be pinned anywhere, and one far away must not shrink the map for everyone.
  const framed = land.length ? land : pins.length ? [pins[0].hex] : BLANK;
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const hex of framed) {
    const { x, y } = centreOf(layout, hex);
    [left, top, right, bottom] = [
      Math.min(left, x),
      Math.min(top, y),
      Math.max(right, x),
      Math.max(bottom, y),
    ];
  }
  const [width, height] = [right - left + 2 * RADIUS, bottom - top + 2 * RADIUS];
  return { x: left - RADIUS, y: top - RADIUS, width, height };
}

/** The pixels of a hexagon, as offsets from its centre's. @param {Layout} layout @param {number} radius @param {number} width */
function stencil(layout, radius, width) {
  const offsets = [];
  const [reach, toSide] = [Math.floor(radius), (radius * Math.sqrt(3)) / 2];
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) {
      const [across, along] = (isFlatTopped(layout) ? [x, y] : [y, x]).map(Math.abs);
      if (along <= toSide && across + along / Math.sqrt(3) <= radius) offsets.push(y * width + x);
    }
  }
  return offsets;
}

/** Each colour as one pixel. What is hidden is faded, as in a picture. @param {Api["Swatch"]} swatch */
function inksOf({ fill, dot, hidden }) {
  /** @param {string} colour */
  const pixel = (colour) => {
    const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
    return new Uint32Array(Uint8Array.of(...channels, hidden ? 128 : 255).buffer)[0];
  };
  return { fill: pixel(fill), dot: dot ? pixel(dot) : 0 };
}
