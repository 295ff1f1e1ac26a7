// A map that can be panned and zoomed, and on which a hex can be picked by pointer or by arrow keys.
//
// At rest, what it holds follows from its source, its marks and what the user has chosen. From near that is
// the service's picture of the hexes in view, and from afar an overview of them all.

import { button, report } from "../parts/controls.js";
import { arrange, h, patch, svg } from "../parts/dom.js";
import { inTurns } from "../parts/turns.js";
import { camera } from "./camera.js";
import { centreOf, hexAt } from "./geometry.js";
import { followGestures } from "./gestures.js";
import { mapLayers } from "./layers.js";
import { marksOf } from "./marks.js";
import { discInView, discOfAll } from "./picture.js";

/** @import { Hex } from "../types.js" */
/** @import { Layout, MapSource, Marks } from "./types.js" */

const REST_MS = 120;
const ZOOM_STEP = 1.4;
/** @type {Record<string, number>} */
const ZOOMS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };
/** @type {Record<string, Hex>} */
const ARROWS = {
  ArrowLeft: { col: -1, row: 0 },
  ArrowRight: { col: 1, row: 0 },
  ArrowUp: { col: 0, row: -1 },
  ArrowDown: { col: 0, row: 1 },
};

/** It asks for nothing until it is on the screen. @param {(hex: Hex) => void} onPick */
export function mapViewer(onPick) {
  const label = "Map. Arrow keys pick a hex; plus and minus zoom.";
  const viewport = h("div", { class: "viewport", tabindex: 0, role: "application", "aria-label": label });
  const overlay = svg("svg", { class: "marks", "aria-hidden": "true" });
  const caption = h("div", { class: "caption", role: "status" });
  const extent = button("", () => frame(!whole), { class: "extent", hidden: true });
  const zoomButtons = h(
    "div",
    "zoom",
    button("+", () => zoom(ZOOMS["+"]), { "aria-label": "Zoom in" }),
    button("−", () => zoom(ZOOMS["-"]), { "aria-label": "Zoom out" }),
    button("◎", () => frame(false), { "aria-label": "Centre the map" }),
  );
  const attributes = { class: "map", "aria-label": "The map", "aria-busy": "true" };
  const element = h("section", attributes, viewport, caption, zoomButtons, extent);

  const lens = camera(onMove);
  let layers = mapLayers();
  /** @type {MapSource | undefined} */
  let source;
  /** Known once the map has been framed. @type {Layout | undefined} */
  let layout;
  /** @type {Hex | undefined} */
  let picked;
  /** @type {Marks} */
  let marks = {};
  let whole = false;
  /** Set from a move until the hexes that it brought into view are drawn. @type {Promise<void> | undefined} */
  let moving;
  let outstanding = 0;

  const redraw = inTurns(async () => {
    const [from, into] = [source, layers];
    if (!from || !lens.hasRoom()) return;
    if (from.home && !whole) {
      layout = from.home.layout;
      lens.follow(centreOf(layout, from.home.hex));
    } else {
      const { overview, land } = await into.loadOverview(from);
      layout = overview.layout;
      lens.fit(land, Boolean(overview.parties?.length) && !discOfAll(layout, land));
    }
    const disc = discInView(layout, lens.area()) ?? discOfAll(layout, (await into.loadOverview(from)).land);
    await into.loadPicture(from, layout, disc);
    draw();
  });

  function draw() {
    if (!layout || !lens.hasRoom()) return;
    const shown = layers.shown(Boolean(moving));
    const { x, y, width, height } = lens.area();
    shown.forEach(lens.place);
    arrange(viewport, [...shown.map((layer) => layer.element), overlay]);
    viewport.classList.toggle("moving", Boolean(moving));
    overlay.setAttribute("viewBox", [x, y, width, height].map((each) => each.toFixed(1)).join(" "));
    patch(overlay, marksOf(layout, lens.scale(), { ...marks, picked }, layers.distant()));
  }

  /** The map says that it is busy until this is done. @param {Promise<unknown>} work */
  async function busyWith(work) {
    outstanding++;
    element.ariaBusy = "true";
    await work.catch(report);
    if (--outstanding === 0 && lens.hasRoom()) element.ariaBusy = null;
  }

  function onMove() {
    if (!moving && source && layers.isCropped()) layers.loadOverview(source).then(draw, () => {});
    const move = (moving = new Promise((resolve) => setTimeout(resolve, REST_MS)));
    const settle = async () => {
      if (moving !== move) return;
      await redraw().finally(() => moving === move && ((moving = undefined), draw()));
    };
    void busyWith(move.then(settle));
    draw();
  }

  /** @param {boolean} all Or else where the map opens. */
  function frame(all) {
    whole = all;
    extent.textContent = whole ? "Show only what is near" : "Show the whole map";
    lens.reset();
    void busyWith(redraw());
  }

  /** Towards the picked hex, if it is in view. @param {number} factor */
  function zoom(factor) {
    const centre = layout && picked && centreOf(layout, picked);
    lens.zoom(factor, centre && lens.sees(centre) ? centre : undefined);
  }

  /** @param {Hex} hex */
  function pick(hex) {
    picked = hex;
    draw();
    onPick(hex);
  }

  /** Picks it, and brings it into view. @param {Hex} hex */
  function goTo(hex) {
    pick(hex);
    if (layout) lens.reach(centreOf(layout, hex));
  }

  followGestures(viewport, {
    pan: (by) => layout && lens.pan(by),
    zoom: (factor, about) => layout && lens.zoom(factor, lens.pointAt(about)),
    tap: (at) => layout && pick(hexAt(layout, lens.pointAt(at))),
  });
  viewport.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !layout) return;
    if (event.key in ZOOMS) zoom(ZOOMS[event.key]);
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    const first = source?.home?.hex ?? hexAt(layout, lens.pointAt({ x: 0, y: 0 }));
    goTo(picked ? { col: picked.col + step.col, row: picked.row + step.row } : first);
  };
  new ResizeObserver(([{ contentRect }]) => {
    lens.resize(contentRect);
    if (lens.hasRoom()) void busyWith(redraw());
  }).observe(viewport);

  /** The same map, as it now is. @param {MapSource} next */
  function show(next) {
    source = next;
    extent.hidden = !next.home;
    void busyWith(redraw());
  }

  frame(false);
  return {
    element,
    caption,
    busyWith,
    show,
    goTo,
    /** Another map. @param {MapSource} next */
    open(next) {
      [layers, layout, picked] = [mapLayers(), undefined, undefined];
      viewport.replaceChildren();
      frame(false);
      show(next);
    },
    /** @param {Marks} next */
    mark(next) {
      marks = next;
      draw();
    },
  };
}
