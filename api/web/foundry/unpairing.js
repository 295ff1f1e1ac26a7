// Unpairing: the browser forgets its token, and the service revokes it.

/** @import { WayBack } from "../client/leaving.js" */
/** @import { Seat } from "./settings.js" */

import { Client } from "../client/cairnway.js";
import { needsWayBack, revokeOwn, wayBackFor } from "../client/leaving.js";
import { element, form } from "./forms.js";
import { keepSeat } from "./settings.js";

const UNCHECKED =
  "Cairnway could not make you a way back. If you are its only GM, you will need the admin to invite you again.";
const UNREVOKED =
  "This browser has forgotten its Cairnway token, but the token could not be revoked. " +
  "A GM can remove it at the table, under People.";

/**
 * Unpairs at once, unless a GM has something to read first in the panel.
 * @param {Seat} seat
 * @param {HTMLElement} panel
 * @param {{onForgotten: () => void, onSettled: () => void}} hooks
 */
export async function unpair(seat, panel, { onForgotten, onSettled }) {
  const holder = new Client(seat.url, seat.token);
  const go = async () => {
    await keepSeat(undefined);
    onForgotten();
    try {
      await revokeOwn(holder);
    } catch (error) {
      if (!needsWayBack(error)) return void ui.notifications.warn(UNREVOKED, { permanent: true });
      await keepSeat(seat);
      ui.notifications.warn("You are Cairnway's last GM and have no way back, so you are still paired.");
    } finally {
      onSettled();
    }
  };
  /** @type {WayBack | undefined} */
  let wayBack;
  try {
    ({ wayBack } = await wayBackFor([holder]));
  } catch {
    if (seat.role !== "gm") return go();
    return confirmIn(panel, [element("p", {}, UNCHECKED)], go);
  }
  if (!wayBack) return go();
  return confirmIn(panel, wayBackFields(wayBack), go, wayBack.withdraw);
}

/** @param {WayBack} wayBack */
function wayBackFields({ code, expires_at }) {
  const until = new Date(expires_at).toLocaleDateString([], { dateStyle: "long" });
  const about = `You are the only GM, so keep this code. It works once, until ${until}, here or at the table.`;
  const box = element("input", { type: "text", readOnly: true, value: code });
  return [element("p", {}, about), element("label", {}, "Your way back", box)];
}

/**
 * Resolves once they have chosen.
 * @param {HTMLElement} panel @param {HTMLElement[]} fields
 * @param {() => Promise<void>} go @param {() => Promise<void>} [stay]
 * @returns {Promise<void>}
 */
function confirmIn(panel, fields, go, stay) {
  return new Promise((resolve) => {
    const onclick = () => (panel.replaceChildren(), resolve(stay?.()));
    const question = form(fields, "Unpair now", async () => (panel.replaceChildren(), resolve(go())));
    question.append(element("button", { type: "button", onclick }, "Stay paired"));
    panel.replaceChildren(question);
  });
}
