// Telling and asking the user. Foundry reads both as markup, and the service's words hold users' text.

import { element, messageOf } from "./forms.js";

/** @param {string} text */
export function warn(text) {
  ui.notifications.warn(foundry.utils.escapeHTML(text));
}

/** @param {unknown} error */
export function report(error) {
  warn(messageOf(error));
}

/**
 * Foundry copies the elements as markup, so only their attributes reach the dialog.
 * @param {string} label Of the button that goes ahead. @param {HTMLElement[]} content
 * @returns {Promise<FormData | undefined>} Nothing if the user backs out.
 */
export async function ask(label, content) {
  /** @type {foundry.applications.api.DialogV2.ButtonCallback} */
  const callback = (_, button) => new FormData(button.form ?? undefined);
  const answer = await foundry.applications.api.DialogV2.wait({
    window: { title: "Cairnway" },
    content: element("div", {}, ...content),
    buttons: [
      { action: "go", label, callback, default: true },
      { action: "cancel", label: "Cancel" },
    ],
    rejectClose: false,
  });
  return answer instanceof FormData ? answer : undefined;
}
