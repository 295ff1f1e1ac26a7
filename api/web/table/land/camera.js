// Panning and zooming a picture, by mouse, touch and buttons.

/** @typedef {{ x: number, y: number }} Point */

const SPANS = { least: 200, most: 40_000 };
const DRAG_PIXELS = 6;
const MARGIN = 110;

/**
 * @param {HTMLElement} viewport It holds the picture.
 * @param {(target: EventTarget | null) => void} onTap
 */
export function camera(viewport, onTap) {
  const at = { x: 0, y: 0, span: 0 };
  const picture = () => viewport.querySelector("svg");
  const scale = () => picture()?.getScreenCTM()?.a ?? 1;

  /** @param {Partial<typeof at>} [change] */
  function look(change) {
    const { x, y, span } = Object.assign(at, change);
    picture()?.setAttribute("viewBox", `${x - span / 2} ${y - span / 2} ${span} ${span}`);
  }

  /** @param {number} factor */
  function zoom(factor) {
    look({ span: Math.min(SPANS.most, Math.max(SPANS.least, at.span / factor)) });
  }

  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** @type {EventTarget | null} */
  let touched = null;
  let travelled = 0;
  viewport.onpointerdown = (event) => {
    if (event.button !== 0) return;
    [touched, travelled] = [event.target, fingers.size ? Infinity : 0];
    fingers.set(event.pointerId, event);
    viewport.setPointerCapture(event.pointerId);
  };
  viewport.onpointermove = (event) => {
    const was = fingers.get(event.pointerId);
    if (!was) return;
    const other = [...fingers.values()].find((finger) => finger !== was);
    fingers.set(event.pointerId, event);
    travelled += apart(was, event);
    if (other) zoom(apart(event, other) / (apart(was, other) || 1));
    else look({ x: at.x - (event.x - was.x) / scale(), y: at.y - (event.y - was.y) / scale() });
  };
  viewport.onpointerup = (event) => {
    if (fingers.delete(event.pointerId) && travelled < DRAG_PIXELS) onTap(touched);
  };
  viewport.onpointercancel = (event) => fingers.delete(event.pointerId);
  // Until the map is clicked or Ctrl is held, the wheel scrolls the page past it.
  viewport.onwheel = (event) => {
    if (!event.ctrlKey && document.activeElement !== viewport) return;
    event.preventDefault();
    zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15);
  };

  /** Moves only if the point, or a hex beside it, is out of sight. @param {Point} point */
  function reach({ x, y }) {
    const [across, down] = [viewport.clientWidth, viewport.clientHeight].map(
      (side) => side / 2 / scale() - MARGIN,
    );
    if (Math.abs(x - at.x) > across || Math.abs(y - at.y) > down) look({ x, y });
  }

  return { look, zoom, reach };
}

/** @param {Point} one @param {Point} other */
function apart(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}
