// What part of a map is in view: the framing that the map suggests, but for what the user has panned or zoomed.

import { middleOf } from "./geometry.js";

/** @import { Box, Layer, Point } from "./types.js" */
/** @typedef {Point & { span: number }} Framing The span is across the viewport's shorter side. */

const SPANS = { least: 200, close: 380, most: 60_000 };
const MARGIN = 110;
const [BUTTONS_PIXELS, EDGE_PIXELS, NAMED_EDGE_PIXELS] = [46, 8, 32];

/** @param {() => void} onMove Called when the user moves it. */
export function camera(onMove) {
  let size = { width: 0, height: 0 };
  /** @type {Framing} */
  let suggested = { x: 0, y: 0, span: SPANS.close };
  /** @type {Partial<Framing>} */
  let chosen = {};
  const now = () => ({ ...suggested, ...chosen });
  const side = () => Math.min(size.width, size.height);
  /** Pixels for each of the picture's units. */
  const scale = () => side() / now().span;

  /** @param {Partial<Framing>} change */
  function move(change) {
    chosen = { ...chosen, ...change };
    onMove();
  }

  /** @param {Point} pixels From the viewport's middle. @returns {Point} */
  const pointAt = ({ x, y }) => ({ x: now().x + x / scale(), y: now().y + y / scale() });

  /** @returns {Box} */
  function area() {
    const corner = pointAt({ x: -size.width / 2, y: -size.height / 2 });
    return { ...corner, width: size.width / scale(), height: size.height / scale() };
  }

  /** @param {Point} point */
  function sees({ x, y }, margin = 0) {
    const { width, height } = area();
    return Math.abs(x - now().x) <= width / 2 - margin && Math.abs(y - now().y) <= height / 2 - margin;
  }

  /** @param {number} factor @param {Point} [about] It stays where it is on the screen. */
  function zoom(factor, about) {
    const { x, y, span: was } = now();
    const span = Math.min(Math.max(SPANS.most, suggested.span), Math.max(SPANS.least, was / factor));
    const kept = span / was;
    move(about ? { span, x: about.x + (x - about.x) * kept, y: about.y + (y - about.y) * kept } : { span });
  }

  return {
    area,
    pointAt,
    scale,
    sees,
    zoom,
    hasRoom: () => side() > 0,
    /** @param {typeof size} room */
    resize: ({ width, height }) => void (size = { width, height }),
    reset: () => void (chosen = {}),
    /** @param {Point} pixels */
    pan: ({ x, y }) => move(pointAt({ x: -x, y: -y })),
    /** Moves only if the point, or a hex beside it, is out of sight. @param {Point} point */
    reach: (point) => void (sees(point, MARGIN) || move(point)),

    /** A pan gives way when the point walks out of sight. @param {Point} point */
    follow(point) {
      if (sees(suggested) && !sees(point)) chosen = chosen.span ? { span: chosen.span } : {};
      suggested = { ...point, span: SPANS.close };
    },

    /** @param {Box} box @param {boolean} named Names are drawn over it, and need room at its edges. */
    fit(box, named) {
      const edge = named ? NAMED_EDGE_PIXELS : EDGE_PIXELS;
      const across = box.width / Math.max(1, size.width - BUTTONS_PIXELS - 2 * edge);
      const down = box.height / Math.max(1, size.height - 2 * edge);
      const perPixel = Math.max(SPANS.close / side(), across, down);
      const { x, y } = middleOf(box);
      suggested = { x: x + (BUTTONS_PIXELS / 2) * perPixel, y, span: perPixel * side() };
    },

    /** A transform alone, so that the browser need not draw the layer again. @param {Layer} layer */
    place({ element, box, width }) {
      const { x, y } = area();
      const [left, top] = [box.x - x, box.y - y].map((units) => (units * scale()).toFixed(1));
      element.style.transform = `translate(${left}px, ${top}px) scale(${(box.width * scale()) / width})`;
    },
  };
}
