// Changing one past command and keeping what came after, with a dry run that follows the form.

import { Problem } from "../../client/cairnway.js";
import { choiceField } from "../forms/fields.js";
import { knownIn } from "../forms/known.js";
import { commandSchemas, formMaker } from "../forms/schemas.js";
import { ask } from "../parts/dialog.js";
import { fill, h } from "../parts/dom.js";
import { counted, messageOf, spoken } from "../parts/words.js";
import { dryRunReport } from "./changes.js";
import { conflictsForm } from "./conflicts.js";
import { reasonField } from "./undo.js";

/** @import { Api, Seat, State } from "../types.js" */

const ACTIONS = [
  { value: "replace", label: "Change it" },
  { value: "remove", label: "Remove it" },
  { value: "insert_before", label: "Add something before it" },
  { value: "insert_after", label: "Add something after it" },
];

/** @param {Seat} seat @param {State} state @param {Api["StoredCommand"]} commit */
export async function askAmendment(seat, state, commit) {
  const journey = seat.campaign.journey(state.id);
  const opening = commit.call.command === "set-out";
  const action = choiceField({ label: "Amendment" }, "", opening ? ACTIONS.slice(-1) : ACTIONS);
  const call = await callForm(seat, state, commit, opening);
  const [conflicts, reason] = [conflictsForm(state), reasonField()];
  const outcome = h("div", "stack");
  const verdict = h("p", { class: "hint", role: "status" });
  const removing = () => action.read() === "remove";
  const holder = h("div", "stack", call.element);
  action.element.oninput = () => fill(holder, !removing() && call.element);
  for (const part of [action.element, holder]) part.addEventListener("input", conflicts.forget);

  const amendment = () => ({
    action: /** @type {Api["Amendment"]["action"]} */ (action.read()),
    commit: commit.id,
    call: removing() ? null : call.read(),
    resolutions: conflicts.read(),
  });
  let version = state.version;
  const rehearse = async () => {
    try {
      const run = await journey.post("amend/dry-run", amendment());
      version = run.state.version;
      conflicts.show(run);
      fill(outcome, h("h3", "eyebrow", "Dry run"), dryRunReport(run));
      const changes = run.commands.length
        ? "The journey would change, as shown above."
        : "Nothing would change.";
      const open = run.conflicts.length;
      fill(verdict, open ? `${counted(open, "conflict")} to settle first.` : `No conflicts. ${changes}`);
    } catch (error) {
      fill(outcome);
      fill(verdict, messageOf(error));
    }
  };
  const send = async () => {
    try {
      await journey.post("amend", { ...amendment(), reason: reason.read() }, { version });
    } catch (error) {
      if (!(error instanceof Problem && error.conflicts.length)) throw error;
      // A die that was rolled just now may have led to one that the dry run could not foresee.
      await rehearse();
      conflicts.element.querySelector(".bad")?.scrollIntoView({ block: "nearest" });
      throw new Error("Nothing is amended yet. Any die that was rolled stands.");
    }
    await seat.refresh();
  };
  ask({
    title: `Amend: ${spoken(commit.call.command)}`,
    about: "Everything after it is played again with the same dice.",
    content: [
      h("p", "passage line", commit.narration.join(" ")),
      action.element,
      holder,
      conflicts.element,
      outcome,
      reason.element,
    ],
    summary: verdict,
    verb: "Amend",
    send,
    update: rehearse,
  });
}

/**
 * Any command of the journey's rules, starting as the one that was sent.
 * @param {Seat} seat @param {State} state @param {Api["StoredCommand"]} commit @param {boolean} opening
 */
async function callForm(seat, state, { call, position, narration }, opening) {
  const at_event = opening ? position : position - narration.length;
  const [form, commands, then] = await Promise.all([
    formMaker(),
    commandSchemas(state.rules),
    seat.campaign.journey(state.id).get("", { query: { at_event } }),
  ]);
  const choices = [...commands.keys()].sort().map((value) => ({ value, label: spoken(value) }));
  const which = choiceField({ label: "Command" }, opening ? "note" : call.command, choices);
  const command = () => which.read() ?? call.command;
  const bodyForm = () =>
    form(commands.get(command()) ?? "Note", command() === call.command ? call.body : {}, {
      known: knownIn(then),
    });
  let body = bodyForm();
  which.element.oninput = () => {
    const { element } = body;
    body = bodyForm();
    element.replaceWith(body.element);
  };
  return {
    element: h("div", "stack", which.element, body.element),
    read: () => ({ command: command(), body: /** @type {Api["Call"]["body"]} */ (body.read()) }),
  };
}
