// A recap to read out or copy, as a story or in full.

import { action, copyable, row } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";

export const LAST_TIME = "What happened last time";

/** @param {string} title @param {(full: boolean) => Promise<string>} read */
export async function showRecap(title, read) {
  const content = h("div", "stack");
  /** @param {boolean} full */
  const fill = async (full) => {
    const recap = await read(full);
    const other = action(full ? "Show the story" : "Show every line and roll", () => fill(!full));
    const hadFocus = content.childElementCount > 0;
    content.replaceChildren(copyable("Recap, in Markdown", recap), row(other));
    if (hadFocus) other.focus();
  };
  await fill(false);
  ask({
    title,
    about: "It holds no secrets, so it is safe to read out, or to paste into your group's chat.",
    content,
  });
}
