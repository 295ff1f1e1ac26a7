// The window's forms. They are built as elements, so no name is ever read as markup.

/** @import { Campaign } from "../client/types.js" */

import { pair, randomKey } from "../client/cairnway.js";
import { keepSeat, likelyUrl } from "./settings.js";

const LONGEST_NAME = 200;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @param {() => void} onPaired */
export function pairingForm(onPaired) {
  const address = element("input", { type: "url", required: true, value: likelyUrl() });
  const code = element("input", { type: "text", required: true, autocomplete: "off" });
  const fields = [
    element("p", {}, "A GM makes pairing codes at the Cairnway table, by inviting someone."),
    element("label", {}, "Cairnway's address", address),
    element("label", {}, "Pairing code", code),
  ];
  // One key for every press, so that a code whose reply was lost still gives its token.
  const key = randomKey();
  return form(fields, "Pair", async () => {
    const { origin: url, protocol } = new URL(address.value);
    if (!["http:", "https:"].includes(protocol))
      throw new Error("The address starts with https:// or http://.");
    const { token, campaign_id: campaign, role } = await pair(url, code.value, { key });
    await keepSeat({ url, token, campaign, role });
    onPaired();
  });
}

/** Lists the actors that are not characters yet. @param {Campaign} campaign @param {() => void} onDone */
export async function actorsForm(campaign, onDone) {
  const known = await knownActors(campaign);
  const choices = game.actors.contents
    .filter((actor) => !known.has(actor.id))
    .sort((a, b) => Number(b.hasPlayerOwner) - Number(a.hasPlayerOwner) || a.name.localeCompare(b.name))
    .map((actor) => ({ actor, box: element("input", { type: "checkbox", checked: actor.hasPlayerOwner }) }));
  if (!choices.length) return element("p", {}, "This world has no actor that is not a character already.");
  const list = element("fieldset", {}, element("legend", {}, "Actors to make characters of"));
  list.append(...choices.map(({ actor, box }) => element("label", {}, box, actor.name)));
  return form([list], "Add to the campaign", async () => {
    // Another GM, or a try that failed part-way, may have added some since the list was made.
    const added = await knownActors(campaign);
    for (const { actor, box } of choices) {
      const name = [...actor.name.trim()].slice(0, LONGEST_NAME).join("");
      if (box.checked && !added.has(actor.id)) await campaign.post("characters", { name, vtt_id: actor.id });
    }
    onDone();
  });
}

/** @param {unknown} error */
export function complaint(error) {
  return element("p", { role: "alert" }, messageOf(error));
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {Campaign} campaign */
async function knownActors(campaign) {
  return new Set((await campaign.all("characters")).map((character) => character.vtt_id));
}

/** @param {HTMLElement[]} fields @param {string} label @param {() => Promise<void>} submit */
export function form(fields, label, submit) {
  const button = element("button", { type: "submit" }, label);
  const outcome = element("div", {});
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    button.disabled = true;
    outcome.replaceChildren();
    await submit().catch((error) => outcome.append(complaint(error)));
    button.disabled = false;
  }
  return element("form", { onsubmit }, ...fields, outcome, button);
}
