import { fells } from "./art.js";
import { h } from "./dom.js";

/** A screen's heading, over the fells. @param {string} eyebrow @param {string} title @param {import("./dom.js").Child} [beside] */
export function hero(eyebrow, title, beside) {
  const words = h("div", {}, h("p", "eyebrow", eyebrow), h("h1", {}, title));
  return h("header", "hero", fells(), beside ? h("div", "heading", words, beside) : words);
}

/** A screen of one column. @param {string} eyebrow @param {string} title @param {import("./dom.js").Child[]} content */
export function narrowScreen(eyebrow, title, ...content) {
  document.title = `${title} · Cairnway`;
  return { element: h("div", {}, hero(eyebrow, title), h("div", "page narrow", content)) };
}
