// What the page draws over a map. Each mark can still be seen from the farthest view.

import { svg } from "../parts/dom.js";
import { apart, centreOf, listed, RADIUS } from "./geometry.js";

/** @import { Api, Hex } from "../types.js" */
/** @import { Layout, Marks } from "./types.js" */

const NAME_PIXELS = 12;

/**
 * @param {Layout} layout
 * @param {number} scale Pixels for each unit.
 * @param {Marks & { picked?: Hex }} marks
 * @param {Api["Overview"]} [distant] Its parties are drawn too, since there is no picture to show them.
 * @returns {import("../types.js").Child}
 */
export function marksOf(layout, scale, { path = [], stop, start, end, pins, picked }, distant) {
  /** @param {string} name @param {Hex | null | undefined} hex @param {number} units @param {number} leastPixels */
  function circle(name, hex, units, leastPixels) {
    if (!hex) return undefined;
    const { x, y } = centreOf(layout, hex);
    const r = Math.max(units, leastPixels / scale).toFixed(1);
    return svg("circle", { class: name, cx: x.toFixed(1), cy: y.toFixed(1), r });
  }
  /** It lifts between hexes that are not adjacent. @param {string} name @param {readonly Hex[]} [hexes] */
  function line(name, hexes = []) {
    const points = hexes.map((hex) => centreOf(layout, hex));
    const moves = points.map((point, index) => {
      const joined = index > 0 && apart(points[index - 1], point) < 2 * RADIUS;
      return `${joined ? "L" : "M"}${listed([point])}`;
    });
    return hexes.length > 1 && svg("path", { class: name, d: moves.join("") });
  }
  /** @param {Api["PinMark"]} pin */
  function pinHead({ hex }) {
    const { x, y } = centreOf(layout, hex);
    return svg("circle", { class: "pin", cx: x + 20, cy: y - 15, r: Math.max(4.5, 3 / scale).toFixed(1) });
  }
  /** @param {Api["PartyMark"]} party */
  function partyMarks({ name, hex, trail, true_hex }) {
    const { x, y } = centreOf(layout, hex);
    const size = NAME_PIXELS / scale;
    return [
      line("trail", trail),
      circle("true-position", true_hex, 12, 8),
      circle("position", hex, 8, 5),
      svg("text", { x, y: y - size, "font-size": size }, name),
    ];
  }
  const stopsAt = path.findIndex(({ col, row }) => col === stop?.col && row === stop.row);
  return [
    line("true-trail", distant?.true_trail),
    line("trail", distant?.trail),
    line("route", path.slice(Math.max(0, stopsAt))),
    line("stretch", path.slice(0, stopsAt + 1)),
    circle("stop", stop, 8, 4),
    circle("destination", end ?? distant?.destination, 9, 5),
    circle("true-position", distant?.true_position, 12, 8),
    circle("position", start ?? distant?.position, 8, 5),
    (pins ?? distant?.pins)?.map(pinHead),
    distant?.parties?.map(partyMarks),
    circle("picked", picked, 29, 10),
  ];
}
