// Taking back the last command, going back to a leg's opening, and bringing either back.

import { textField } from "../forms/fields.js";
import { ask } from "../parts/dialog.js";
import { legWord } from "../parts/words.js";
import { dryRunReport } from "./changes.js";

/** @import { Seat, State } from "../types.js" */

export function reasonField() {
  return textField({ label: "Reason", about: "Kept in the record. Only the GM sees it." }, "");
}

/** @param {Seat} seat @param {State} state @param {number} [leg] */
export async function askUndo(seat, state, leg) {
  const journey = seat.campaign.journey(state.id);
  const run = await journey.post("undo/dry-run", { to_leg: leg });
  const reason = reasonField();
  ask({
    title: leg ? `Go back to the opening of ${legWord(state).toLowerCase()} ${leg}` : "Undo the last command",
    about: "It can be redone from the timeline until something new is played.",
    content: [dryRunReport(run), reason.element],
    verb: "Undo",
    // If play has moved on, this is refused rather than take back something else.
    send: () =>
      journey
        .post("undo", { to_leg: leg, reason: reason.read() }, { version: run.state.version })
        .then(seat.refresh),
  });
}

/** @param {Seat} seat @param {State} state */
export async function askRedo(seat, state) {
  const journey = seat.campaign.journey(state.id);
  const run = await journey.post("redo/dry-run", {});
  ask({
    title: "Bring back what was undone",
    about: "It comes back with the same dice.",
    content: dryRunReport(run),
    verb: "Redo",
    send: () => journey.post("redo", {}, { version: run.state.version }).then(seat.refresh),
  });
}
