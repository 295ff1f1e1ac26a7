// A recap to read out or copy, as a story or in full.

import { action, copyable, hint, row } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";

export const LAST_TIME = "What happened last time";
const HEADINGS = /** @type {const} */ (["h3", "h4", "h5"]);

/** @param {string} title @param {(full: boolean) => Promise<string>} read */
export async function showRecap(title, read) {
  const content = h("div", "stack");
  /** @param {boolean} full */
  const fill = async (full) => {
    const recap = await read(full);
    const other = action(full ? "Show the story" : "Show every line and roll", () => fill(!full));
    const hadFocus = content.childElementCount > 0;
    content.replaceChildren(...toolsOf(recap, other), h("div", "recap", recap.split("\n").map(blockOf)));
    if (hadFocus) other.focus();
  };
  await fill(false);
  ask({
    title,
    about: "It holds no secrets, so it is safe to read out, or to paste into your group's chat.",
    content,
  });
}

/** A frame may be denied the clipboard, and then gets a box to copy from. @param {string} recap @param {HTMLElement} other */
function toolsOf(recap, other) {
  const said = h("div", { role: "status" });
  const copy = async () => {
    await navigator.clipboard.writeText(recap);
    said.replaceChildren(hint("Copied."));
  };
  const byHand = () => said.replaceChildren(copyable("Recap, in Markdown", recap));
  return [row(action("Copy as Markdown", copy, "", byHand), other), said];
}

/** Each line is a heading, a bullet or a paragraph, with all other markup escaped. @param {string} line */
function blockOf(line) {
  const [, hashes, bullet, rest = ""] = /^(?:(#+) |(- ))?(.*)$/s.exec(line) ?? [];
  const text = rest.replace(/\\(.)/g, "$1").replaceAll("\u200b", "");
  return text && h(hashes ? (HEADINGS[hashes.length - 1] ?? "h5") : "p", bullet ? "bullet" : "", text);
}
