// The first screen, for a tab that holds no seat.

import { textField } from "../forms/fields.js";
import { submission } from "../forms/submission.js";
import { rememberedKeys } from "../keys.js";
import { cairn, fells } from "../parts/art.js";
import { action, entry, panel } from "../parts/controls.js";
import { h, patch } from "../parts/dom.js";

/**
 * @typedef {object} Ways
 * @property {(pasted: string, sending: import("../../client/types.js").Sending) => Promise<void>} enter
 * @property {(token: string) => Promise<void>} resume
 * @property {(token: string) => Promise<void>} signOut
 */

/**
 * @param {Ways} ways
 * @param {string} [why] Why they are here again.
 * @param {{ link: string, key: string }} [unfinished] A link that got no answer, to send again as it was.
 */
export function doorScreen(ways, why, unfinished) {
  const about = "Your GM gives you one. To create a campaign, use the service's admin token.";
  const secret = textField({ label: "Pairing code, link or token", about, required: true }, unfinished?.link);
  const { button, trouble } = submission(secret.element, {
    verb: "Take your seat",
    send: (sending) => ways.enter(secret.read() ?? "", sending),
    draft: unfinished && { key: unfinished.key, save() {}, discard() {} },
  });
  trouble.textContent = why ?? "";
  const seats = h("div");
  const refresh = () => {
    const lines = rememberedKeys().map((key) => seatLine(key, ways));
    seats.hidden = !lines.length;
    patch(seats, lines.length > 0 && panel("Welcome back", lines));
  };
  refresh();
  const motto = h("p", {}, "The road, the dice and the record.");
  const element = h(
    "div",
    "door",
    h("header", "hero", fells(), cairn(), h("h1", {}, "Cairnway"), motto),
    h("div", "page", seats, panel("Join a table", secret.element, trouble, button)),
  );
  return { element, refresh };
}

/** @param {import("../keys.js").Key} key @param {Ways} ways */
function seatLine({ token, name, campaign }, { resume, signOut }) {
  const seat = campaign ? `${name} in ${campaign}` : name;
  return entry(
    name,
    campaign,
    action("Continue", () => resume(token), { "aria-label": `Continue as ${seat}` }),
    action("Sign out", () => signOut(token), { class: "quiet", "aria-label": `Sign out ${seat}` }),
  );
}
