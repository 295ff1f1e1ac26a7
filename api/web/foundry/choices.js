// A card's buttons, for a choice that is owed. Whoever presses one acts with their own token.

/** @import { Schemas } from "../client/types.js" */
/** @import { Owed } from "./cards.js" */

import { ask, report } from "./dialogs.js";
import { element } from "./forms.js";
import { MODULE, campaignOf, requireSeat, seenOf } from "./settings.js";

const COMMAND = "settle-decision";

/** @param {ChatMessage.Implementation} message @param {HTMLElement} html */
export function addChoices(message, html) {
  // A player can write a message with any flags, and so could mislabel a button.
  if (!message.author?.isGM) return;
  for (const owed of message.flags[MODULE]?.owed ?? []) {
    html.querySelector(`[data-decision="${CSS.escape(owed.decision)}"]`)?.after(buttonsFor(owed));
  }
  showOpenChoices(html);
}

/** Buttons go once their choice is made, and come back if that is undone. @param {ParentNode} within */
export function showOpenChoices(within) {
  for (const group of within.querySelectorAll("fieldset.cairnway-choices")) {
    const [journey, decision] = (group.getAttribute("name") ?? "").split("/");
    group.toggleAttribute("hidden", !seenOf(journey)?.decisions.includes(decision));
  }
}

/** @param {Owed} owed */
function buttonsFor(owed) {
  const name = `${owed.journey}/${owed.decision}`;
  const group = element("fieldset", { className: "cairnway-choices", name });
  for (const choice of owed.choices) {
    const onclick = async () => {
      group.disabled = true;
      await choose(owed, choice).catch(report);
      group.disabled = false;
    };
    group.append(element("button", { type: "button", onclick }, choice.label));
  }
  return group;
}

/** @param {Owed} owed @param {Schemas["Choice"]} choice */
async function choose({ journey: id, decision }, { value: choice, label }) {
  const journey = campaignOf(requireSeat()).journey(id);
  const { offers } = await journey.get("offers", { query: { command: [COMMAND] } });
  const offer = offers.find(({ body }) => body.decision === decision && body.choice === choice);
  // With no such offer, the service's refusal will say why: it is settled, undone or someone else's.
  const words = offer?.legal ? offer.asks.find(({ field }) => field === "text") : undefined;
  const answers = words && (await ask("Choose", [element("p", {}, label), fieldFor(words)]));
  if (words && !answers) return;
  await journey.send(COMMAND, { decision, choice, text: String(answers?.get("text") ?? "") });
}

/** @param {Schemas["Ask"]} ask */
function fieldFor({ field: name, label, kind, choices = [] }) {
  const options = choices.map(({ value, label }) => element("option", { value }, label));
  const input =
    kind === "choice" ? element("select", { name }, ...options) : element("input", { name, type: "text" });
  return element("label", {}, label, input);
}
