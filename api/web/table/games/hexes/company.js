// What the company decides together: to march, camp or rest.

import { offerButton } from "../../journey/taking.js";
import { fold, hint, panel, row } from "../../parts/controls.js";
import { h } from "../../parts/dom.js";
import { counted } from "../../parts/words.js";

/** @import { Api, Offer, Table } from "../../types.js" */

/** @param {Table<Api["HexJourneyView"]>} table @param {Offer[]} offered */
export function companyPanel(table, offered) {
  const offers = offered.filter(({ legal }) => legal);
  if (!offers.length) return false;
  const { action } = table.state;
  const steps = offers.filter(({ body }) => body.path);
  const stepButtons = steps.map((offer) =>
    offerButton(table, offer, offer.caution ? "needless" : "", [offer.label, h("small", {}, offer.cost)]),
  );
  const others = offers.filter((offer) => !steps.includes(offer));
  /** @param {Offer} offer */
  const look = ({ body }) => (action && body.finish ? "primary" : "");
  const element = panel(
    `The company's ${table.state.part}`,
    action?.kind === "march" &&
      hint(`${counted(action.points ?? 0, "travel point")} left. To march on, pick a hex on the map.`),
    row(others.map((offer) => offerButton(table, offer, look(offer)))),
    steps.length > 0 && fold("March one hex", row(stepButtons)),
  );
  element.classList.add("move");
  return element;
}
