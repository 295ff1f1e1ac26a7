// A world's rumours: for players those that they have heard, and for the GM all, to write and hand out.

import { offerForm } from "../forms/asks.js";
import { offerDraft } from "../forms/drafts.js";
import { action, entry, hint, panel, row, tag } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { notify } from "../parts/notices.js";
import { UNCHANGED } from "../parts/words.js";
import { buttonFor } from "./taking.js";

/** @import { Api } from "../types.js" */
/** @import { Home } from "./types.js" */

/** @param {Home} home */
export async function rumoursPanel(home) {
  const { seat } = home;
  const lines = (await readRumours(home))
    .toReversed()
    .map((rumour) => (seat.gm ? rumourEntry(home, rumour) : h("p", "entry", rumour.text)));
  const none = seat.gm ? "A rumour needs no hex, and stays secret until you hand it out." : "None heard yet.";
  return panel("Rumours", row(buttonFor(home, "write-rumour")), lines.length ? lines : hint(none));
}

/** @param {Home} home */
function readRumours({ seat, world }) {
  return world.all("rumours", { query: { ...seat.view, limit: 1000 } });
}

/** @param {Home} home @param {Api["RumourView"]} rumour */
function rumourEntry(home, rumour) {
  const { text, heard, notes } = rumour;
  if (rumour.true == null) return entry(text, [tag("Heard", "good"), " ", tag("Discarded")]);
  /** @param {string} label @param {(home: Home, rumour: Api["RumourView"]) => unknown} open */
  const tool = (label, open) =>
    action(label, () => open(home, rumour), { "aria-label": `${label}: ${text}` });
  return entry(
    text,
    [tag(rumour.true ? "True" : "False", "secret"), " ", heard && tag("Heard", "good"), " ", notes],
    tool(heard ? "Tell again" : "Hand out", askToTell),
    tool("Rewrite", askToRewrite),
    tool("Discard", askToDiscard),
  );
}

/** @param {Home} home @param {Api["RumourView"]} rumour */
function askToTell({ seat, world }, { id, text }) {
  return ask({
    seat,
    title: "Hand out a rumour",
    about: "Every player hears it, and nothing of whether it is true.",
    content: h("p", {}, text),
    verb: "Hand out",
    send: (sending) => world.post("commands/tell-rumour", { rumour: id }, sending),
  });
}

/** @param {Home} home @param {Api["RumourView"]} rumour */
async function askToRewrite({ seat, world, state, offers }, rumour) {
  const writing = /** @type {Api["Offer"]} */ (offers.find(({ command }) => command === "write-rumour"));
  const form = offerForm(writing, rumour);
  const changed = () =>
    Object.entries(form.read()).filter(([name, now]) => now !== Reflect.get(rumour, name));
  return ask({
    seat,
    title: "Rewrite a rumour",
    about: "Players keep whatever they have already heard.",
    ...(await offerDraft(seat, `rumour ${state.id} ${rumour.id}`, form)),
    verb: "Save",
    send: async (sending) =>
      changed().length
        ? world.post(
            "commands/write-rumour",
            { ...Object.fromEntries(changed()), rumour: rumour.id },
            sending,
          )
        : notify("done", UNCHANGED),
  });
}

/** @param {Home} home @param {Api["RumourView"]} rumour */
function askToDiscard({ seat, world }, { id, text }) {
  return ask({
    seat,
    title: "Discard a rumour",
    about: "Players who have heard it keep it.",
    content: h("p", {}, text),
    verb: "Discard",
    send: (sending) => world.post("commands/discard-rumour", { rumour: id }, sending),
  });
}
