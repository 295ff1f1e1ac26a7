// Taking back the last command, going back to a leg's opening, and bringing either back.

import { hasStatus, Problem } from "../../client/cairnway.js";
import { textField } from "../forms/fields.js";
import { legName } from "../games/index.js";
import { action } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h, patch } from "../parts/dom.js";
import { counted, spoken } from "../parts/words.js";
import { dryRunReport, dryRunTerms } from "./changes.js";

/** @import { Api, Question, Revisions, Seat, State } from "../types.js" */

export function reasonField() {
  return textField({ label: "Reason", about: "Kept in the record. Only the GM sees it." }, "");
}

/** @param {Seat} seat @param {State} state @returns {Promise<Revisions>} */
export async function readRevisions(seat, { id, version }) {
  if (!seat.gm) return {};
  const journey = seat.campaign.journey(id);
  const [undo, { items }] = await Promise.all([
    journey.post("undo/dry-run", {}).catch(ifPossible),
    journey.get("commits", { query: { after: version - 1, limit: 1 } }),
  ]);
  const mayRedo = items.some(({ call }) => ["undo", "redo"].includes(call.command));
  return { undo, redo: mayRedo ? await journey.post("redo/dry-run", {}).catch(ifPossible) : undefined };
}

/** There may be nothing to undo, or too much. @param {unknown} error @returns {undefined} */
export function ifPossible(error) {
  if (!hasStatus(error, 409, 413)) throw error;
}

/** Each names what it acts on. @param {Seat} seat @param {State} state @param {Revisions} [revisions] */
export function revisionButtons(seat, state, { undo, redo } = {}) {
  return [
    undo && action(labelOf("Undo", undo, "taken_back"), () => askUndo(seat, state), { "data-key": "undo" }),
    redo && action(labelOf("Redo", redo, "brought_back"), () => askRedo(seat, state), { "data-key": "redo" }),
  ];
}

/** @param {string} verb @param {Pick<Api["DryRun"], "commands">} run @param {Api["CommandChange"]["change"]} usual What it does to plain commands. */
export function labelOf(verb, { commands }, usual) {
  if (!commands.length || commands.some(({ change }) => change !== usual)) return `${verb} the amendment`;
  if (commands.length > 1) return `${verb} ${counted(commands.length, "command")}`;
  const [{ command, author, before, after }] = commands;
  return [`${verb} “${spoken(command)}” by ${author.name}`, h("small", "gist", [...before, ...after].at(-1))];
}

/** @param {Seat} seat @param {State} state @param {number} [leg] */
export function askUndo(seat, state, leg) {
  const journey = seat.campaign.journey(state.id);
  const reason = reasonField();
  return askRevision(() => journey.post("undo/dry-run", { to_leg: leg }), {
    seat,
    title: leg ? `Go back to the opening of ${legName(state, leg).toLowerCase()}` : "Undo",
    about: `${leg ? "A command that played on past it is undone whole. " : ""}It can be redone until something new is played.`,
    content: reason.element,
    verb: "Undo",
    send: (sending) => journey.post("undo", { to_leg: leg, reason: reason.read() }, sending),
  });
}

/** @param {Seat} seat @param {State} state */
function askRedo(seat, state) {
  const journey = seat.campaign.journey(state.id);
  return askRevision(() => journey.post("redo/dry-run", {}), {
    seat,
    title: "Redo",
    about: "It comes back with the same dice.",
    verb: "Redo",
    send: (sending) => journey.post("redo", {}, sending),
  });
}

/** @template Reply @param {() => Promise<Api["DryRun"]>} dryRun @param {Question<Reply>} question */
async function askRevision(dryRun, question) {
  const report = h("div", "stack");
  async function rehearse() {
    const run = await dryRun();
    patch(report, dryRunReport(run));
    return { version: run.state.version, terms: dryRunTerms(run) };
  }
  const update = () => rehearse().catch(barredBy);
  return ask({ ...question, content: [report, question.content], seen: await rehearse(), update });
}

/** A dry run that is refused bars its form. @param {unknown} error @returns {import("../types.js").Look} */
export function barredBy(error) {
  if (error instanceof Problem && !error.passing) return { terms: [], barred: error.message };
  throw error;
}
