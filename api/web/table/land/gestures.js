// Dragging, pinching, tapping and the wheel. Points are in pixels from the viewport's middle.

import { apart, middleOf } from "./geometry.js";

/** @import { Point } from "./types.js" */

const DRAG_PIXELS = 6;
const WHEEL_STEP = 1.15;

/**
 * @param {HTMLElement} viewport
 * @param {{ pan(by: Point): void, zoom(factor: number, about: Point): void, tap(at: Point): void }} handlers
 */
export function followGestures(viewport, { pan, zoom, tap }) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let dragging = false;

  /** @param {Point} point */
  function within(point) {
    const middle = middleOf(viewport.getBoundingClientRect());
    return { x: point.x - middle.x, y: point.y - middle.y };
  }

  viewport.onpointerdown = (event) => {
    if (event.button !== 0) return;
    dragging = fingers.size > 0;
    fingers.set(event.pointerId, event);
    viewport.setPointerCapture(event.pointerId);
  };
  viewport.onpointermove = (event) => {
    const was = fingers.get(event.pointerId);
    // A finger that only trembles is still tapping.
    if (!was || !(dragging ||= apart(was, event) >= DRAG_PIXELS)) return;
    const other = [...fingers.values()].find((finger) => finger !== was);
    fingers.set(event.pointerId, event);
    if (other) zoom(apart(event, other) / (apart(was, other) || 1), within(other));
    else pan({ x: event.x - was.x, y: event.y - was.y });
  };
  viewport.onpointerup = (event) => {
    if (fingers.delete(event.pointerId) && !dragging) tap(within(event));
  };
  viewport.onpointercancel = (event) => fingers.delete(event.pointerId);
  // Until the map is clicked or Ctrl is held, the wheel scrolls the page past it.
  viewport.onwheel = (event) => {
    if (!event.ctrlKey && document.activeElement !== viewport) return;
    event.preventDefault();
    zoom(event.deltaY < 0 ? WHEEL_STEP : 1 / WHEEL_STEP, within(event));
  };
}
