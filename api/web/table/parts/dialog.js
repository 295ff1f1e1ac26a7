// The sheet that slides over the table to ask something. Live updates never touch what is typed in it.

import { submission } from "../forms/submission.js";
import { button } from "./controls.js";
import { h } from "./dom.js";

/** @import { Question } from "../types.js" */

const QUICK_MS = 700;

/** Resolves once it has closed. @template Reply @param {Question<Reply>} question */
export function ask(question) {
  const { title, about, content, summary, verb, draft, atOnce, wide } = question;
  const dialog = h("dialog", { "aria-label": title, class: wide && "wide" });
  const heading = h("header", { tabindex: -1 }, h("h2", {}, title), about && h("p", "hint", about));
  const fields = h("div", "stack", content);
  /** @type {PromiseWithResolvers<void>} */
  const { promise: closed, resolve } = Promise.withResolvers();
  const close = () => (dialog.close(), dialog.remove(), resolve());
  const show = () => {
    if (dialog.open || !dialog.isConnected) return;
    dialog.showModal();
    const first = fields.querySelector("input");
    (first?.required && !first.value ? first : heading).focus();
  };
  const form = submission(fields, question, { onSent: close, onTrouble: show });
  const cancel = button(verb ? "Cancel" : "Close", () => (draft?.discard(), close()));
  const footer = h("footer", {}, summary, form.notes, h("div", "row ends", cancel, verb && form.button));
  dialog.append(heading, h("div", { class: "body", tabindex: 0 }, fields), footer);
  dialog.addEventListener("close", close);
  document.body.append(dialog);
  if (atOnce) form.button.click();
  if (atOnce) setTimeout(show, QUICK_MS);
  else show();
  return closed;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.dispatchEvent(new Event("close"));
}
