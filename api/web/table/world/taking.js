// Taking one of a world's offers: its button, and its form.

import { offerForm } from "../forms/asks.js";
import { offerDraft } from "../forms/drafts.js";
import { GONE, isAgain, isPlain, ONLY_LOOKING } from "../journey/taking.js";
import { action } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { notify } from "../parts/notices.js";
import { UNCHANGED } from "../parts/words.js";

/** @import { Hex, Look, Offer } from "../types.js" */
/** @import { Home } from "./types.js" */

/** @param {Home} home @param {Offer} offer @param {Hex} [hex] The one that it was offered for. */
export function offerButton(home, offer, hex) {
  const attributes = { class: isPlain(offer) && "at-once", "data-key": offer.label };
  return action(offer.label, () => askOffer(home, offer, hex), attributes);
}

/** @param {Home} home @param {string} command One that needs no hex. */
export function buttonFor(home, command) {
  const offer = home.offers.find((each) => each.command === command);
  return offer && offerButton(home, offer);
}

/** @param {Home} home @param {Offer} offer @param {Hex} [hex] */
async function askOffer(home, offer, hex) {
  const { seat, world } = home;
  const form = offerForm(offer);
  /** @returns {Look} */
  const look = () => ({
    version: home.state.version,
    terms: form.terms(),
    barred: seat.view.view && ONLY_LOOKING,
  });

  /** A reply from before the world last changed is passed over, since another look is on its way. */
  async function update() {
    const { version } = home.state;
    const { offers } = await world.get("offers", { query: { ...seat.view, ...(form.hex() ?? hex) } });
    if (version !== home.state.version) return;
    const now = offers.find((each) => isAgain(offer, each));
    if (!now) return { ...look(), barred: GONE };
    form.follow(now);
    return look();
  }

  const subject = `offer ${home.state.id} ${offer.label} ${hex?.col} ${hex?.row}`;
  const isLong = offer.asks.some(({ long }) => long);
  return ask({
    ...(isLong ? await offerDraft(seat, subject, form, look) : { content: form.element, seen: look() }),
    seat,
    title: offer.label,
    verb: "Confirm",
    atOnce: isPlain(offer),
    update,
    send: async (sending) =>
      form.changesNothing()
        ? notify("done", UNCHANGED)
        : world.take({ command: offer.command, body: form.read() }, sending),
  });
}
