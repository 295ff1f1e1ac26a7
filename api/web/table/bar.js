// The bar at the top: the screens, whether the table is live, and who you are.

import { links } from "./links.js";
import { cairn } from "./parts/art.js";
import { action, button, hint, row } from "./parts/controls.js";
import { ask } from "./parts/dialog.js";
import { h, part, patch } from "./parts/dom.js";

/** @import { Api } from "./types.js" */
/** @typedef {{ change: () => void, signOut: () => Promise<void> }} Exits */
/** @typedef {{ exits?: Exits, viewAsPlayer?: () => void }} SeatChoices A plugin's seat has no exits here. */

/** @param {{ me: Api["Me"], live: boolean, journeyId: string }} now @param {SeatChoices} choices */
export function drawBar({ me, live, journeyId }, choices) {
  const signal = h("span", live ? "signal" : "signal down", live ? "●" : "○");
  const about = { "aria-label": `${me.name}: ${live ? "live" : "not connected"}`, "aria-haspopup": "dialog" };
  patch(
    part("bar"),
    h("span", "brand", cairn(), h("span", {}, "Cairnway")),
    h(
      "nav",
      { "aria-label": "Screens" },
      tab("Campaign", links.campaign),
      journeyId && [tab("Table", links.journey(journeyId)), tab("Timeline", links.timeline(journeyId))],
    ),
    button([signal, me.name], () => askSeat(me, choices), about),
  );
}

/** @param {string} label @param {string} href */
function tab(label, href) {
  return h("a", { href, "aria-current": location.hash.startsWith(href) && "page" }, label);
}

/** @param {Api["Me"]} me @param {SeatChoices} choices */
function askSeat(me, { exits, viewAsPlayer }) {
  ask({
    title: me.name,
    about: me.role === "gm" ? "You are the GM." : `You are a ${me.role}.`,
    content: [
      row(
        viewAsPlayer && button("View as a player", viewAsPlayer),
        exits && [button("Change seat", exits.change), action("Sign out", exits.signOut)],
      ),
      hint(
        exits
          ? "Changing seat keeps this one for later. Signing out ends it."
          : "To sign out, press Unpair above the table.",
      ),
    ],
  });
}
