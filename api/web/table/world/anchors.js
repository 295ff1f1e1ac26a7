// Marking hexes' centres on an image, by pointer or by typing their pixels.

import { hexField, numberField } from "../forms/fields.js";
import { button, fold, hint } from "../parts/controls.js";
import { h, patch, svg } from "../parts/dom.js";

/** @import { Api } from "../types.js" */
/** @typedef {Api["ImageSummary"]} Image */

const NAMES = ["First", "Second", "Third"];
const THIRD = "Add a third hex, well off the line between the others.";
const MOST_ZOOM = 16;

/** @param {Image} image @param {string} url @param {readonly Api["Anchor"][]} given */
export function anchorPicker(image, url, given) {
  const anchors = NAMES.map((name, index) => anchorFields(name, image, given[index], index < 2));
  const { width, height } = image;
  const marks = svg("g");
  const attributes = { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": image.name };
  const sheet = svg("svg", attributes, svg("image", { href: url, width, height }), marks);
  const frame = h("div", { class: "viewport", tabindex: 0, role: "group", "aria-label": "The image" }, sheet);
  let zoom = 1;

  function drawMarks() {
    const scale = 1 / (sheet.getScreenCTM()?.a || 1);
    patch(
      marks,
      anchors.map(({ pixel }, index) => markAt(pixel(), index + 1, scale)),
    );
  }

  /** About the middle of what is in view. @param {number} factor */
  function zoomBy(factor) {
    const next = Math.min(MOST_ZOOM, Math.max(1, zoom * factor));
    const middle = (/** @type {number} */ start, /** @type {number} */ length) =>
      ((start + length / 2) * next) / zoom - length / 2;
    const [left, top] = [
      middle(frame.scrollLeft, frame.clientWidth),
      middle(frame.scrollTop, frame.clientHeight),
    ];
    zoom = next;
    sheet.style.width = sheet.style.height = `${zoom * 100}%`;
    frame.scrollTo(left, top);
  }

  sheet.onclick = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(sheet.getScreenCTM()?.inverse());
    if (x < 0 || y < 0 || x > width || y > height) return;
    anchors.find(({ turn }) => turn.checked)?.place(x, y);
    if (!anchors[1].pixel()) anchors[1].turn.checked = true;
  };
  anchors[0].turn.checked = true;
  const zoomButtons = h(
    "div",
    "zoom",
    button("+", () => zoomBy(2), { "aria-label": "Zoom in" }),
    button("−", () => zoomBy(1 / 2), { "aria-label": "Zoom out" }),
  );
  const [first, second, third] = anchors.map((each) => each.element);
  const fields = [first, second, fold("If the drawn grid is squashed", hint(THIRD), third)];
  const element = h("div", "beside-map", h("div", "map art", frame, zoomButtons), h("div", "stack", fields));
  element.oninput = drawMarks;
  new ResizeObserver(drawMarks).observe(sheet);
  return { element, read: () => anchors.flatMap((each) => each.read() ?? []) };
}

/** @param {string} name @param {Image} image @param {Api["Anchor"] | undefined} given @param {boolean} needed */
function anchorFields(name, image, given, needed) {
  const hex = hexField({ label: `${name} hex`, required: needed }, given?.hex);
  /** @param {string} edge @param {number | undefined} value @param {number} max */
  const pixels = (edge, value, max) =>
    numberField({ label: `Pixels from the ${edge}`, required: needed }, value, { min: 0, max, step: "any" });
  const [left, top] = [pixels("left", given?.x, image.width), pixels("top", given?.y, image.height)];
  const turn = h("input", { type: "radio", name: "anchor" });
  const element = h(
    "div",
    { class: "anchor", role: "group", "aria-label": `${name} anchor` },
    h("label", "chip", turn, `A tap marks the ${name.toLowerCase()}`),
    hex.element,
    h("div", "pixels", left.element, top.element),
  );
  const inputs = [...element.querySelectorAll("input")].slice(1);
  element.oninput = () => {
    const begun = needed || inputs.some((input) => input.value);
    for (const input of inputs) input.required = begun;
  };
  const pixel = (x = left.read(), y = top.read()) =>
    x === undefined || y === undefined ? undefined : { x, y };
  return {
    element,
    turn,
    pixel,
    read: (at = hex.read(), centre = pixel()) => at && centre && { hex: at, ...centre },
    /** @param {number[]} centre */
    place(...centre) {
      inputs.slice(-2).forEach((input, axis) => (input.value = String(Math.round(centre[axis]))));
      inputs.at(-1)?.dispatchEvent(new Event("input", { bubbles: true }));
    },
  };
}

/** @param {{ x: number, y: number } | undefined} pixel @param {number} number @param {number} scale */
function markAt(pixel, number, scale) {
  if (!pixel) return false;
  return svg(
    "g",
    { class: "pin", transform: `translate(${pixel.x} ${pixel.y}) scale(${scale})` },
    svg("circle", { r: 4 }),
    svg("text", { x: 7, y: -6 }, number),
  );
}
