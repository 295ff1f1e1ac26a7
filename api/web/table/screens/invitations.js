// What every invitation shares, whoever makes it: how long it lasts, and how its code is passed on.

import { LONGEST_INVITATION_MINUTES } from "../../client/leaving.js";
import { choiceField } from "../forms/fields.js";
import { links } from "../links.js";
import { copyable, hint } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { timeOf } from "../parts/words.js";

/** @import { Api, Child } from "../types.js" */

const DAY = 24 * 60;
const SPANS = [
  { value: "15", label: "15 minutes" },
  { value: String(DAY), label: "A day" },
  { value: String(7 * DAY), label: "A week" },
  { value: String(LONGEST_INVITATION_MINUTES), label: "30 days" },
];

export function minutesField() {
  const { element, read } = choiceField({ label: "The code lasts" }, 7 * DAY, SPANS);
  return { element, read: () => Number(read()) };
}

/** @param {Api["IssuedInvitation"]} invitation @param {string} linkLabel @param {string} codeLabel */
export function codeFields({ code, expires_at }, linkLabel, codeLabel) {
  return [
    copyable(linkLabel, links.entry(code)),
    copyable(codeLabel, code),
    hint(`It works once, until ${timeOf(expires_at)}, on this page or in a VTT. It is shown only now.`),
  ];
}

/** @param {Api["IssuedInvitation"]} invitation @param {Child[]} more */
export function showInvitation(invitation, ...more) {
  const content = [codeFields(invitation, "Send this link", "Or read out this code"), more];
  void ask({ title: `${invitation.name}'s invitation`, content });
}
