// The sheet that slides over the table to ask something. Live updates never touch what is typed in it.

import { action, button } from "./controls.js";
import { h } from "./dom.js";
import { inTurns } from "./turns.js";
import { messageOf } from "./words.js";

/** @import { Child } from "./dom.js" */

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {Child} [about]
 * @property {Child} content
 * @property {Child} [summary] Kept in sight, above the buttons.
 * @property {string} [verb] The button that sends. Without one, the dialog only tells.
 * @property {() => unknown} [send] The dialog closes unless it throws.
 * @property {() => Promise<void>} [update] Run on opening, on input, and when the campaign changes.
 */

const CHANGED = "campaignchange";

/** @param {Question} question */
export function ask({ title, about, content, summary, verb, send, update }) {
  const dialog = h("dialog", { "aria-label": title });
  const cancel = button(verb ? "Cancel" : "Close", () => dialog.close());
  const sendAndClose = async () => {
    await send?.();
    dialog.close();
  };
  const heading = h("header", { tabindex: -1 }, h("h2", {}, title), about && h("p", "hint", about));
  const body = h("div", "body", content);
  const { buttons, trouble } = verb ? sender(body, verb, sendAndClose) : {};
  dialog.append(heading, body, h("footer", {}, summary, trouble, h("div", "row ends", cancel, buttons)));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  const first = body.querySelector("input");
  (first?.required && !first.value ? first : heading).focus();
  if (update) {
    const turn = inTurns(update);
    const run = () => turn().catch((error) => trouble && (trouble.textContent = messageOf(error)));
    for (const type of ["input", CHANGED]) dialog.addEventListener(type, run);
    void run();
  }
  return dialog;
}

export function updateDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.dispatchEvent(new Event(CHANGED));
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * The button that sends some fields, and the place for its refusals. There is no `form` element, since a
 * sandboxed frame may not submit one.
 * @param {HTMLElement} fields
 * @param {string} verb
 * @param {() => unknown} send
 */
export function sender(fields, verb, send) {
  const trouble = h("p", { class: "trouble", role: "alert" });
  const checkAndSend = async () => {
    trouble.textContent = "";
    if (allValid(fields)) await send();
  };
  const buttons = action(verb, checkAndSend, "primary", (error) => (trouble.textContent = messageOf(error)));
  fields.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || event.repeat || event.defaultPrevented) return;
    if (!(event.target instanceof HTMLInputElement) || event.target.type === "file") return;
    event.preventDefault();
    buttons.click();
  });
  return { buttons, trouble };
}

/** Points out the first field that is not, unfolding it if need be. @param {HTMLElement} fields */
function allValid(fields) {
  const invalid = fields.querySelector(":is(input, select, textarea):invalid");
  if (!invalid) return true;
  for (const folded of fields.querySelectorAll("details")) folded.open ||= folded.contains(invalid);
  return /** @type {HTMLInputElement} */ (invalid).reportValidity();
}
