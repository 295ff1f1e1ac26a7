// Passing messages, which screen readers announce too.

import { h, part } from "./dom.js";

const SHOWN_MS = 6000;

/**
 * Shows a message, in place of the last of its kind.
 * @param {"done" | "trouble"} kind
 * @param {import("./dom.js").Child[]} content
 */
export function notify(kind, ...content) {
  const notice = h("div", `notice ${kind}`, ...content);
  part("notices").querySelector(`.${kind}`)?.remove();
  part("notices").append(notice);
  setTimeout(() => notice.remove(), SHOWN_MS);
}
