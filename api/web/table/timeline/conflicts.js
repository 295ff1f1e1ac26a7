// Settling what stops later commands from being played again.

import { offerForm } from "../forms/asks.js";
import { choiceField, numbersField } from "../forms/fields.js";
import { castOf } from "../forms/known.js";
import { legName } from "../games/index.js";
import { hint } from "../parts/controls.js";
import { arrange, fill, h } from "../parts/dom.js";
import { counted, spoken } from "../parts/words.js";

/** @import { Api, Child, State } from "../types.js" */
/** @typedef {{ label: string, fields?: Child, read: () => Api["Resolution"][] }} Way */
/** @typedef {ReturnType<typeof conflictField>} Question */

/** @param {State} state */
export function conflictsForm(state) {
  const element = h("div", "stack");
  /** Every question that has come up, in case it does again. @type {Map<string, Question>} */
  const asked = new Map();
  /** Dry runs of this version. @type {Map<string, Api["DryRun"]>} */
  const runs = new Map();
  /** @type {Question[]} */
  let needed = [];

  /** @param {Api["DryRun"]} run */
  function questionsOf({ conflicts, lapsing }) {
    return [...conflicts, ...lapsing].map((conflict) => {
      const key = keyOf(conflict) + lapsing.includes(conflict);
      const question = asked.get(key) ?? conflictField(state, conflict, lapsing.includes(conflict));
      asked.set(key, question);
      return { question, conflict };
    });
  }

  /**
   * Starts from no answers, and adds one only when a dry run asks for it. So an answer whose conflict has
   * gone is never sent.
   * @param {Api["Amendment"]} edit @param {(amendment: Api["Amendment"]) => Promise<Api["DryRun"]>} dryRun
   */
  async function settle(edit, dryRun) {
    let run = await dryRun(edit);
    if ([...runs.values()].some((each) => each.state.version !== run.state.version)) runs.clear();
    /** @type {Question[]} */
    const used = [];
    for (;;) {
      const open = questionsOf(run);
      const next = open.find(({ question }) => question.isAnswered() && !used.includes(question));
      if (!next) return (show(used, open), run);
      used.push(next.question);
      const amendment = { ...edit, resolutions: used.flatMap((question) => question.read()) };
      const key = JSON.stringify(amendment);
      runs.set(key, (run = runs.get(key) ?? (await dryRun(amendment))));
    }
  }

  /** @param {Question[]} used @param {ReturnType<typeof questionsOf>} open */
  function show(used, open) {
    const conflicts = new Map(open.map(({ question, conflict }) => [question, conflict]));
    const shown = [...asked.values()].filter(
      (question) => used.includes(question) || conflicts.has(question),
    );
    for (const question of shown) question.mark(conflicts.get(question));
    arrange(
      element,
      shown.map((question) => question.element),
    );
    needed = used;
  }

  return {
    element,
    settle,
    read: () => needed.flatMap((question) => question.read()),
    /** For when a die has been rolled, which changes no version. */
    doubt: () => runs.clear(),
  };
}

/** @param {Api["Conflict"]} conflict */
function keyOf({ commit, kind, purpose, sides, decision, offers, blocks }) {
  const choices = offers.map(({ label }) => label);
  return JSON.stringify([commit, kind, purpose, sides, decision?.id, choices, kind === "illegal" && blocks]);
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
  const [told, detail, fields] = [hint(), h("p"), h("div", "stack")];
  const element = h(
    "div",
    { class: "callout", role: "group", "aria-label": optional ? "A choice" : "A conflict" },
    h(
      "strong",
      {},
      `${titleOf(state, conflict.call)}, replayed in ${legName(state, conflict.leg).toLowerCase()}`,
    ),
    told,
    detail,
    ways.length > 0 && h("div", "fields", how.element),
    fields,
  );
  /** @returns {Way | undefined} */
  const picked = () => ways[Number(how.read() ?? -1)];
  how.element.oninput = () => fill(fields, picked()?.fields);
  /** @param {Api["Conflict"]} [open] */
  const mark = (open) => {
    conflict = open ?? conflict;
    [told.textContent, detail.textContent] = [conflict.narration.join(" "), conflict.detail];
    element.classList.toggle("bad", Boolean(open) && !optional);
  };
  return { element, mark, read: () => picked()?.read() ?? [], isAnswered: () => Boolean(picked()) };
}

/** The command, and whichever characters it names. @param {State} state @param {Api["Call"]} call */
function titleOf(state, { command, body }) {
  const sent = JSON.stringify(body);
  const names = castOf(state).filter(({ id }) => sent.includes(`"character":"${id}"`));
  return [spoken(command), ...names.map(({ name }) => name)].join(" · ");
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
  return { label: offer.label, fields: form.element, read: () => [{ commit, choices: [choice()] }] };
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
