// Changing one past command and keeping what came after, with a dry run that follows the form.

import { Problem } from "../../client/cairnway.js";
import { choiceField } from "../forms/fields.js";
import { gameOf } from "../games/index.js";
import { ask } from "../parts/dialog.js";
import { arrange, h, patch } from "../parts/dom.js";
import { notify } from "../parts/notices.js";
import { counted, spoken, UNCHANGED } from "../parts/words.js";
import { callForm } from "./calls.js";
import { dryRunReport, dryRunTerms } from "./changes.js";
import { conflictsForm } from "./conflicts.js";
import { barredBy, reasonField } from "./undo.js";

/** @import { Api, Seat, State } from "../types.js" */

const ACTIONS = [
  { value: "replace", label: "Change it" },
  { value: "remove", label: "Remove it" },
  { value: "insert_before", label: "Add something before it" },
  { value: "insert_after", label: "Add something after it" },
];

/** @param {Seat} seat @param {State} state @param {Api["StoredCommand"]} commit @param {number} before The position of the event that it follows. */
export async function askAmendment(seat, state, commit, before) {
  const journey = seat.campaign.journey(state.id);
  const opening = commit.call.command === "set-out";
  const action = choiceField({ label: "Amendment" }, "", opening ? ACTIONS.slice(-1) : ACTIONS);
  /** @type {Record<string, Awaited<ReturnType<typeof callForm>> | undefined>} */
  const calls = {};
  const [conflicts, reason] = [conflictsForm(state), reasonField()];
  const holder = h("div", "stack");
  const outcome = h("div", { class: "outcome stack", role: "group", "aria-label": "Dry run", tabindex: 0 });
  const verdict = h("strong", { role: "status" });

  let isIdle = false;

  async function showCall() {
    const how = action.read() ?? "";
    const [at, sent] = [how === "insert_after" ? commit.position : before, how === "replace"];
    if (how !== "remove") calls[how] ??= await callForm(journey, at, sent ? commit.call : undefined);
    arrange(holder, calls[how] ? [calls[how].element] : []);
  }

  const edit = () => ({
    action: /** @type {Api["Amendment"]["action"]} */ (action.read()),
    commit: commit.id,
    call: calls[action.read() ?? ""]?.read() ?? null,
  });

  async function rehearse() {
    await showCall();
    const edited = edit();
    const run = await conflicts.settle(edited, (amendment) => journey.post("amend/dry-run", amendment));
    const open = run.conflicts.length;
    isIdle = !open && !run.commands.length;
    const changes = run.commands.length ? "This would change:" : "Nothing would change.";
    patch(verdict, open ? `${counted(open, "conflict")} to settle first.` : `No conflicts. ${changes}`);
    patch(outcome, dryRunReport(run));
    const now = gameOf(state).moment(await journey.get("", { query: { at_event: run.state.version } }));
    return { version: run.state.version, terms: [`It is now ${now}.`, ...dryRunTerms(run)] };
  }

  /** @param {import("../../client/types.js").Sending} sending */
  async function send(sending) {
    if (isIdle) return notify("done", UNCHANGED);
    try {
      await journey.post(
        "amend",
        { ...edit(), resolutions: conflicts.read(), reason: reason.read() },
        sending,
      );
    } catch (error) {
      if (!(error instanceof Problem && error.conflicts.length)) throw error;
      // A die that was rolled just now may have led to one that the dry run could not foresee.
      conflicts.doubt();
      throw new Error("Nothing is amended yet: settle the conflicts. Any die that was rolled stands.");
    }
  }

  await showCall();
  return ask({
    seat,
    title: `Amend: ${spoken(commit.call.command)}`,
    about: "Everything after it is played again with the same dice.",
    content: [
      h("p", "passage line", commit.narration.join(" ")),
      action.element,
      holder,
      conflicts.element,
      reason.element,
    ],
    summary: [verdict, outcome],
    wide: true,
    verb: "Amend",
    send,
    update: () => rehearse().catch((error) => (patch(verdict), patch(outcome), barredBy(error))),
  });
}
