// The first screen, for someone with no token yet.

import { textField } from "../forms/fields.js";
import { submission } from "../forms/submission.js";
import { rememberedKeys } from "../keys.js";
import { cairn, fells } from "../parts/art.js";
import { action, entry, panel } from "../parts/controls.js";
import { h } from "../parts/dom.js";

/** @param {(secret: string) => Promise<void>} enter @param {string} [why] Why they are here again. */
export function doorScreen(enter, why) {
  const about = "Your GM gives you one. To create a campaign, use the service's admin token.";
  const secret = textField({ label: "Pairing code, link or token", about, required: true }, "");
  const { button, trouble } = submission(secret.element, {
    verb: "Take your seat",
    send: () => enter(secret.read() ?? ""),
  });
  trouble.textContent = why ?? "";
  const seats = rememberedKeys().map(({ token, name, campaign }) =>
    entry(
      name,
      campaign,
      action("Continue", () => enter(token), { "aria-label": `Continue as ${name} in ${campaign}` }),
    ),
  );
  return h(
    "div",
    "door",
    h(
      "header",
      "hero",
      fells(),
      cairn(),
      h("h1", {}, "Cairnway"),
      h("p", {}, "The road, the dice and the record."),
    ),
    h(
      "div",
      "page",
      seats.length > 0 && panel("Welcome back", seats),
      panel("Join a table", secret.element, trouble, button),
    ),
  );
}
