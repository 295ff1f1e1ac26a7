// The command of an amendment: the one that was sent, or any that was on offer at that point.

import { canHold, offerForm } from "../forms/asks.js";
import { choiceField } from "../forms/fields.js";
import { castOf, named } from "../forms/known.js";
import { formMaker, schemaOf } from "../forms/schemas.js";
import { gameOf } from "../games/index.js";
import { h } from "../parts/dom.js";
import { spoken } from "../parts/words.js";

/** @import { Api, Offer, State } from "../types.js" */
/** @import { Journey } from "../../client/types.js" */
/** @typedef {{ label: string, command: string, make: () => { element: HTMLElement, read: () => unknown } }} Choice */

/** @param {Journey} journey @param {number} at_event Where it goes. @param {Api["Call"]} [sent] The one to start as. */
export async function callForm(journey, at_event, sent) {
  const query = { at_event };
  const [then, offered] = await Promise.all([journey.get("", { query }), journey.get("offers", { query })]);
  const offers = offered.offers.filter(({ legal }) => legal);
  /** @type {Choice[]} */
  const choices = offers
    .map((offer) => ({ label: labelOf(then, offer), command: offer.command, make: () => offerForm(offer) }))
    .sort((one, other) => one.label.localeCompare(other.label));
  if (sent) choices.unshift(await asSent(then, offers, sent));
  const first = sent ? 0 : choices.findIndex(({ command }) => command === "note");
  const which = choiceField(
    { label: "Command" },
    first,
    choices.map(({ label }, index) => ({ value: String(index), label })),
  );
  const chosen = () => choices[Number(which.read())];
  let body = chosen().make();
  which.element.oninput = () => body.element.replaceWith((body = chosen().make()).element);
  return {
    element: h("div", "stack", which.element, body.element),
    read: () => /** @type {Api["Call"]} */ ({ command: chosen().command, body: body.read() }),
  };
}

/** In the form that the table had for it, or else in one for its whole body. @param {State} then @param {Offer[]} offers @param {Api["Call"]} call @returns {Promise<Choice>} */
async function asSent(then, offers, { command, body }) {
  const offer = offers.find((each) => each.command === command && canHold(each, body));
  if (offer)
    return { label: `As sent: ${labelOf(then, offer)}`, command, make: () => offerForm(offer, body) };
  const [make, schema, game] = [await formMaker(), await schemaOf(command), gameOf(then)];
  const decision = then.decisions.map(({ id, prompt }) => ({ value: id, label: prompt }));
  const known = { characters: named(castOf(then)), decision, ...game.known(then) };
  return {
    label: `As sent: ${spoken(command)}`,
    command,
    make: () => make(schema, body, { known, wording: game.wording }),
  };
}

/** @param {State} then @param {Offer} offer */
function labelOf(then, { character, command, label }) {
  const who = castOf(then).find(({ id }) => id === character)?.name;
  return [who, command === "adjust" && "Adjust", label].filter(Boolean).join(": ");
}
