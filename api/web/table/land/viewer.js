// The service's picture of a map, on which a hex can be picked by pointer or by arrow keys.

import { button } from "../parts/controls.js";
import { fill, h, svg } from "../parts/dom.js";
import { camera } from "./camera.js";

/** @import { Hex } from "../types.js" */

const CLOSE_SPAN = 380;
const WIDEST_OPENING = 1600;
const ROOM_FOR_BUTTONS = 1.4;
/** @type {Record<string, Hex>} */
const ARROWS = {
  ArrowLeft: { col: -1, row: 0 },
  ArrowRight: { col: 1, row: 0 },
  ArrowUp: { col: 0, row: -1 },
  ArrowDown: { col: 0, row: 1 },
};

/** @param {(hex: Hex, about: string) => void} [onPick] */
export function mapViewer(onPick) {
  const label = "Map. Arrow keys pick a hex; plus and minus zoom.";
  const viewport = h("div", { class: "viewport", tabindex: 0, role: "application", "aria-label": label });
  const caption = h("div", { class: "caption", role: "status", hidden: !onPick });
  const marks = svg("g", "marks");
  const lens = camera(viewport, (target) =>
    pick(target instanceof Element ? target.closest("[data-col]") : null),
  );
  /** @type {Hex | undefined} */
  let picked;
  let overview = { x: 0, y: 0, span: 0 };
  let home = { x: 0, y: 0, span: 0 };

  /** @param {Hex} hex */
  const groupOf = ({ col, row }) => viewport.querySelector(`[data-col="${col}"][data-row="${row}"]`);
  const company = () => centreOf(viewport.querySelector('[data-mark="position"]'));

  /** @param {Element | null} group */
  function pick(group) {
    if (!group || !onPick) return;
    picked = hexOf(group);
    mark();
    onPick(picked, group.querySelector("title")?.textContent ?? "");
  }

  /** Rings the picked hex, and draws a way to it. @param {Hex[]} [route] */
  function mark(route = []) {
    const centre = picked && centreOf(groupOf(picked));
    const points = route.flatMap((hex) => centreOf(groupOf(hex)) ?? []).map(({ x, y }) => `${x},${y}`);
    fill(
      marks,
      svg("polyline", { class: "route", points: points.join(" ") }),
      centre && svg("circle", { class: "picked", cx: centre.x, cy: centre.y, r: 29 }),
    );
  }

  /** @param {string} picture @param {{ afresh?: boolean }} [options] */
  function show(picture, { afresh = !home.span } = {}) {
    // The service escapes every name in it, and the page's policy would run no script or style from it.
    const drawn = new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
    const [left, top, width, height] = (drawn.getAttribute("viewBox") ?? "").split(" ").map(Number);
    drawn.querySelector("rect")?.remove();
    fill(viewport, drawn).firstElementChild?.append(marks);
    const here = company();
    overview = { x: left + width / 2, y: top + height / 2, span: Math.max(width, height) };
    const whole = { ...overview, span: Math.min(overview.span, WIDEST_OPENING) };
    home = here ? { ...here, span: CLOSE_SPAN } : whole;
    if (afresh) picked = undefined;
    lens.look(afresh ? home : {});
    if (here && !afresh) lens.reach(here);
    mark();
    return { cropped: drawn.hasAttribute("data-cropped") };
  }

  viewport.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (["+", "=", "-"].includes(event.key)) lens.zoom(event.key === "-" ? 1 / 1.4 : 1.4);
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    const next = picked ? groupOf({ col: picked.col + step.col, row: picked.row + step.row }) : firstHex();
    const centre = centreOf(next);
    pick(next);
    if (centre) lens.reach(centre);
  };

  /** The company's, if it is on this map. */
  function firstHex() {
    const place = viewport.querySelector('[data-mark="position"]')?.getAttribute("transform");
    return viewport.querySelector(place ? `[data-col][transform="${place}"]` : "[data-col]");
  }

  const zoom = h(
    "div",
    "zoom",
    button("+", () => lens.zoom(1.4), { "aria-label": "Zoom in" }),
    button("−", () => lens.zoom(1 / 1.4), { "aria-label": "Zoom out" }),
    button("◎", () => lens.look(home), { "aria-label": "Centre the map" }),
  );
  const unpick = () => ((picked = undefined), mark());
  return {
    element: h("section", { class: "map", "aria-label": "The map" }, viewport, caption, zoom),
    caption,
    show,
    mark,
    unpick,
    /** @param {boolean} whole All of the picture, or else the company. */
    frame: (whole) => lens.look(whole ? { ...overview, span: overview.span * ROOM_FOR_BUTTONS } : home),
  };
}

/** @param {Element} group */
function hexOf(group) {
  return { col: Number(group.getAttribute("data-col")), row: Number(group.getAttribute("data-row")) };
}

/** @param {Element | null} group */
function centreOf(group) {
  const [x, y] =
    group
      ?.getAttribute("transform")
      ?.match(/-?[\d.]+/g)
      ?.map(Number) ?? [];
  return x === undefined ? undefined : { x, y };
}
