// Settling what stops later commands from being played again.

import { offerForm } from "../forms/asks.js";
import { choiceField, numbersField } from "../forms/fields.js";
import { hint } from "../parts/controls.js";
import { fill, h } from "../parts/dom.js";
import { counted, legWord, spoken } from "../parts/words.js";

/** @import { Api, Child, State } from "../types.js" */
/** @typedef {{ label: string, fields?: Child, read: () => Api["Resolution"][] }} Way */

/** @param {State} state */
export function conflictsForm(state) {
  const element = h("div", "stack");
  /** @type {Map<string, ReturnType<typeof conflictField>>} */
  const shown = new Map();

  /** A settled conflict is missing from the next dry run, and stays here. @param {Api["DryRun"]} run */
  function show({ conflicts, lapsing }) {
    const open = new Map([...lapsing, ...conflicts].map((each) => [keyOf(each), each]));
    for (const [key, field] of shown) {
      if (open.has(key) || field.isAnswered()) continue;
      field.element.remove();
      shown.delete(key);
    }
    for (const [key, conflict] of open) {
      if (shown.has(key)) continue;
      const field = conflictField(state, conflict, lapsing.includes(conflict));
      shown.set(key, field);
      element.append(field.element);
    }
    for (const [key, field] of shown) field.mark(open.get(key));
  }

  /** For when the amendment itself changes: the old answers were to other questions. */
  function forget() {
    shown.clear();
    fill(element);
  }

  return { element, show, forget, read: () => [...shown.values()].flatMap((field) => field.read()) };
}

/** @param {Api["Conflict"]} conflict */
function keyOf({ commit, kind, purpose, sides, decision, narration, blocks }) {
  return JSON.stringify([
    commit,
    kind,
    purpose,
    sides,
    decision?.id,
    narration,
    kind === "illegal" && blocks,
  ]);
}

/** @param {State} state @param {Api["Conflict"]} conflict @param {boolean} optional */
function conflictField(state, conflict, optional) {
  const ways = waysToSettle(conflict);
  const choices = ways.map(({ label }, index) => ({ value: String(index), label }));
  const how = choiceField(
    { label: conflict.decision ? "Choose" : "Settle it" },
    "",
    choices,
    optional ? "Let it lapse" : "Not settled",
  );
  const [detail, fields] = [h("p"), h("div", "stack")];
  const element = h(
    "div",
    { class: "callout", role: "group", "aria-label": optional ? "A choice" : "A conflict" },
    h("strong", {}, `${legWord(state)} ${conflict.leg}: ${spoken(conflict.call.command)}`),
    conflict.narration.length > 0 && hint(conflict.narration.join(" ")),
    detail,
    ways.length > 0 && h("div", "fields", how.element),
    fields,
  );
  /** @returns {Way | undefined} */
  const picked = () => ways[Number(how.read() ?? -1)];
  how.element.oninput = () => fill(fields, picked()?.fields);
  /** @param {Api["Conflict"]} [open] */
  const mark = (open) => {
    detail.textContent = (open ?? conflict).detail;
    element.classList.toggle("bad", Boolean(open) && !optional);
  };
  return { element, mark, read: () => picked()?.read() ?? [], isAnswered: () => Boolean(picked()) };
}

/** @param {Api["Conflict"]} conflict @returns {Way[]} */
function waysToSettle({ commit, kind, purpose, sides, offers, blocks }) {
  if (kind === "choice_needed") return offers.map((offer) => choosing(commit, offer));
  const drop = commit === "new" ? [] : [dropping(commit, kind === "illegal" ? blocks : [])];
  if (purpose) {
    const roll = { label: "Let the service roll", read: () => [{ commit, roll_fresh: true }] };
    return [roll, entering(commit, purpose, sides), ...drop];
  }
  if (kind === "illegal") return drop;
  const label = kind === "number_changed" ? "Use the number that stands" : "Play it by today's rules";
  return [{ label, read: () => [{ commit, accept: true }] }, ...drop];
}

/** @param {string} commit @param {Api["Offer"]} offer @returns {Way} */
function choosing(commit, offer) {
  const form = offerForm(offer);
  const choice = () => /** @type {Api["SettleDecision"]} */ (form.read());
  return { label: offer.label, fields: form.content, read: () => [{ commit, choices: [choice()] }] };
}

/** @param {string} commit @param {string} purpose @param {number[]} sides @returns {Way} */
function entering(commit, purpose, sides) {
  const field = numbersField({ label: `Faces of ${sides.map((size) => `d${size}`).join(", ")}` }, []);
  const read = (faces = field.read()) => (faces ? [{ commit, faces: { [purpose]: faces } }] : []);
  return { label: "Enter the faces", fields: field.element, read };
}

/** @param {string} commit @param {string[]} blocked @returns {Way} */
function dropping(commit, blocked) {
  const others = blocked.length ? `, with ${counted(blocked.length, "later one")} that it blocks` : "";
  const read = () => [commit, ...blocked].map((each) => ({ commit: each, drop: true }));
  return { label: `Leave that command out${others}`, read };
}
