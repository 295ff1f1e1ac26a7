// What was done to a world itself, and the GM's undo and redo of it.

import { line, passages } from "../journey/story.js";
import { action, hint, panel, row } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h, patch } from "../parts/dom.js";
import { counted, timeOf } from "../parts/words.js";
import { commandList, dryRunTerms, seenReport } from "../timeline/changes.js";
import { barredBy, ifPossible, labelOf } from "../timeline/undo.js";

/** @import { Event } from "../types.js" */
/** @import { Home } from "./types.js" */

const PASSAGES_SHOWN = 50;
const REVISIONS = /** @type {const} */ ([
  { path: "undo", verb: "Undo", usual: "taken_back" },
  { path: "redo", verb: "Redo", usual: "brought_back" },
]);

/** @param {Home} home */
export async function recordPanel(home) {
  const { seat, world, state } = home;
  const events = await world.all("events", { query: { ...seat.view, limit: 1000 } });
  // Only an undo, or a redo, can be followed by a redo.
  const possible = REVISIONS.filter(({ path }) => path === "undo" || "back_to" in (events.at(-1) ?? {}));
  const buttons = seat.gm && (await Promise.all(possible.map((each) => revisionButton(home, each))));
  const all = passages(events.filter(({ undone }) => seat.gm || !undone));
  return panel(
    `The record of ${state.name}`,
    hint("What was done to the world itself, newest first. Each journey has a timeline of its own."),
    row(buttons),
    all.slice(-PASSAGES_SHOWN).reverse().map(commitOf),
    all.length > PASSAGES_SHOWN && hint(`And ${counted(all.length - PASSAGES_SHOWN, "earlier command")}.`),
  );
}

/** @param {Event[]} passage */
function commitOf(passage) {
  const [{ id, date, author, at, undone }] = passage;
  const credits = [date, author.name, timeOf(at), undone && "undone"].filter(Boolean).join(" · ");
  return h(
    "article",
    { class: "commit", "data-key": id },
    h("header", {}, hint(credits)),
    passage.map((event) => line(event)),
  );
}

/** @param {Home} home @param {typeof REVISIONS[number]} revision */
async function revisionButton(home, revision) {
  const { path, verb, usual } = revision;
  const run = await home.world.post(`${path}/dry-run`, {}).catch(ifPossible);
  return run && action(labelOf(verb, run, usual), () => askRevision(home, revision), { "data-key": path });
}

/** @param {Home} home @param {typeof REVISIONS[number]} revision */
async function askRevision(home, { path, verb }) {
  const { seat, world } = home;
  const report = h("div", "stack");
  async function rehearse() {
    const { version } = home.state;
    const run = await world.post(`${path}/dry-run`, {});
    const { length } = run.continued_by;
    const kept =
      length > 0 && h("p", "callout", `${counted(length, "journey")} drew on this, and will keep it.`);
    patch(report, commandList(run.commands), seenReport(run), kept);
    return { version, terms: dryRunTerms(run) };
  }
  return ask({
    seat,
    title: verb,
    content: report,
    verb,
    seen: await rehearse(),
    update: () => rehearse().catch(barredBy),
    send: (sending) => world.post(path, {}, sending),
  });
}
