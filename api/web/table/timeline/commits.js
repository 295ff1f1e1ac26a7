// One leg of the record: the commands that stand, and one step away, those that were taken back.

import { gameOf } from "../games/index.js";
import { line, passages } from "../journey/story.js";
import { action, fold, hint, tag } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { counted, spoken, timeOf } from "../parts/words.js";
import { askAmendment } from "./amend.js";

/** @import { Api, Event, Seat, State } from "../types.js" */

export const SOURCES = { reported: "Entered by hand", service: "Rolled by the service" };
const CAUSES = { undo: "undone", redo: "taken back in a redo", amendment: "replaced in an amendment" };

/** @param {Seat} seat @param {State} state @param {Event[]} events @param {Api["StoredCommand"][]} commits The GM's alone. */
export function legRecord(seat, state, events, commits) {
  const stored = new Map(commits.map((commit) => [commit.id, commit]));
  // Positions are the campaign's, so the one before a command's may be another journey's.
  const played = events.filter(
    (event) => !event.undone && stored.get(event.commit ?? "")?.amendable !== false,
  );
  /** @param {Event[]} passage */
  const before = ([first]) => played.findLast(({ position }) => position < first.position)?.position ?? 0;
  /** @param {boolean} undone */
  const told = (undone) =>
    passages(events.filter((event) => event.undone === undone)).map((passage) =>
      commitOf(seat, state, passage, stored.get(passage[0].commit ?? ""), () => before(passage)),
    );
  const [standing, gone] = [told(false), told(true)];
  const title = `Taken back or played again: ${counted(gone.length, "command")}`;
  const past = gone.length > 0 && fold(title, gone);
  if (past && !standing.length) past.open = true;
  return [standing, past];
}

/** @param {Seat} seat @param {State} state @param {Event[]} passage @param {Api["StoredCommand"] | undefined} commit @param {() => number} before */
function commitOf(seat, state, passage, commit, before) {
  const [{ id, author, at, date, amended_by: amending, undone_by: undoing }] = passage;
  const name = commit && spoken(commit.call.command);
  const credits = [
    date,
    `${author.name}${author.via ? `, through ${author.via.name}` : ""} · ${timeOf(at)}`,
    amending &&
      `${amending.corrected ? "corrected" : "replayed"} by ${amending.author.name}, ${timeOf(amending.at)}`,
    undoing &&
      `${CAUSES[undoing.cause]} by ${undoing.author.name}${undoing.reason ? `: ${undoing.reason}` : ""}`,
  ];
  // For players, one line stands for all that was taken back but the dice.
  const lines = passage.filter((event) => !isTakenBack(event) || event === passage.findLast(isTakenBack));
  return h(
    "article",
    { class: "commit", "data-key": id },
    h(
      "header",
      {},
      hint(name && [h("b", {}, name), " · "], credits.filter(Boolean).join(" · ")),
      commit?.amendable &&
        action("Amend", () => askAmendment(seat, state, commit, before()), {
          class: "quiet",
          "aria-label": `Amend: ${name}`,
        }),
    ),
    lines.map((event) => line(event, sourceOf(state, event))),
  );
}

/** @param {State} state @param {Event} event */
function sourceOf(state, event) {
  if (event.type === "dice_rolled") return tag(SOURCES[event.source]);
  return gameOf(state).isReported?.(event) ? tag(SOURCES.reported) : undefined;
}

/** @param {Event} event */
function isTakenBack({ type }) {
  return type === "taken_back";
}
