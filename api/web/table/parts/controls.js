// The small things that every screen is made of.

import { h } from "./dom.js";
import { notify } from "./notices.js";
import { messageOf } from "./words.js";

/** @import { Attributes, Child } from "./dom.js" */

/** @param {Child} label @param {() => void} onclick @param {Attributes | string} [attributes] */
export function button(label, onclick, attributes = "") {
  const element = h("button", attributes, label);
  element.type = "button";
  element.onclick = () => onclick();
  return element;
}

/** @type {WeakSet<EventTarget>} */
const busy = new WeakSet();

/**
 * A button that calls the service, once however it is clicked.
 * @param {Child} label
 * @param {() => unknown} work
 * @param {Attributes | string} [attributes]
 * @param {(error: unknown) => void} [onTrouble]
 */
export function action(label, work, attributes = "", onTrouble = report) {
  const element = button(label, () => {}, attributes);
  element.onclick = async ({ currentTarget: pressed, detail: clicks }) => {
    // The service can answer between the two halves of a double click, so being busy is not enough.
    if (!(pressed instanceof HTMLElement) || busy.has(pressed) || clicks > 1) return;
    if (pressed.matches(".settling .at-once")) return;
    busy.add(pressed);
    pressed.ariaBusy = "true";
    try {
      await work();
    } catch (error) {
      onTrouble(error);
    } finally {
      busy.delete(pressed);
      pressed.ariaBusy = null;
    }
  };
  return element;
}

const DOUBLE_TAP_MS = 450;
const LONGEST_SETTLING_MS = 2500;
let unsettled = 0;

/**
 * During this and just after it, no button that acts at once takes a tap. The second half of a double tap
 * would land on whatever the first has put under the finger.
 * @param {() => Promise<void>} work
 */
export function settling(work) {
  const working = work();
  const hung = new Promise((resolve) => setTimeout(resolve, LONGEST_SETTLING_MS));
  const count = (/** @type {number} */ by) =>
    document.body.classList.toggle("settling", (unsettled += by) > 0);
  count(1);
  void Promise.race([working.catch(() => {}), hung]).then(() => setTimeout(() => count(-1), DOUBLE_TAP_MS));
  return working;
}

/** @param {unknown} error */
export function report(error) {
  notify("trouble", messageOf(error));
}

/** @param {string} title @param {Child[]} content */
export function panel(title, ...content) {
  const attributes = { class: "panel", "aria-label": title, "data-key": title };
  return h("section", attributes, h("h2", {}, title), ...content);
}

/** What is rarely wanted, tucked away. @param {string} title @param {Child[]} content */
export function fold(title, ...content) {
  return h(
    "details",
    { class: "fold", "data-key": title },
    h("summary", {}, title),
    h("div", {}, ...content),
  );
}

/** @param {Child} text @param {"" | "good" | "bad" | "secret"} [tone] */
export function tag(text, tone = "") {
  return h("span", `tag ${tone}`, text);
}

/** @param {Child[]} content */
export function hint(...content) {
  return h("p", "hint", ...content);
}

/** @param {Child[]} content */
export function row(...content) {
  return h("div", "row", ...content);
}

/** @param {readonly Child[]} items @param {string} [look] */
export function list(items, look = "plain") {
  const lines = items.map((item) => h("li", {}, item));
  return lines.length > 0 && h("ul", look, lines);
}

/** A line of a list: a name, something about it, and its buttons. @param {Child} name @param {Child} about @param {Child[]} buttons */
export function entry(name, about, ...buttons) {
  return h("div", "entry", h("div", {}, h("strong", {}, name), hint(about)), row(...buttons));
}

/** So that a button never comes to stand for another line as the list changes. @param {string} id @param {HTMLElement} line */
export function keyed(id, line) {
  line.dataset.key = id;
  return line;
}

/** Text to pass on. It can be selected, as a frame may be denied the clipboard. @param {string} label @param {string} text */
export function copyable(label, text) {
  const attributes = { readonly: true, "aria-label": label };
  const box = text.includes("\n")
    ? h("textarea", attributes, text)
    : h("input", { ...attributes, value: text });
  box.onfocus = () => box.select();
  const said = h("p", { class: "hint", role: "status" });
  const copy = async () => {
    box.select();
    await navigator.clipboard.writeText(text);
    said.textContent = "Copied.";
  };
  const byHand = () => (said.textContent = "It is selected: copy it with your keyboard or menu.");
  return h(
    "div",
    "field",
    h("b", {}, label),
    h("div", "joined", box, action("Copy", copy, "", byHand)),
    said,
  );
}

/** A table whose first column names its rows. @param {string[]} headings @param {Child[][]} rows */
export function grid(headings, rows, look = "") {
  const head = h(
    "tr",
    {},
    headings.map((each) => h("th", { scope: "col" }, each)),
  );
  const body = rows.map(([name, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      cells.map((each) => h("td", {}, each)),
    ),
  );
  return h("table", `grid ${look}`, h("thead", {}, head), h("tbody", {}, body));
}
