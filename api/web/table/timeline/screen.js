// The record, a leg at a time, with the GM's ways of changing it.

import { line, passages } from "../journey/story.js";
import { links } from "../links.js";
import { action, copyable, hint, panel, row } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h, patch } from "../parts/dom.js";
import { hero } from "../parts/hero.js";
import { legWord, spoken } from "../parts/words.js";
import { askAmendment } from "./amend.js";
import { askRedo, askUndo } from "./undo.js";

/** @import { Api, Event, Screen, Seat, State } from "../types.js" */

const NEARBY_LEGS = 3;

/** @param {Seat} seat @param {string} id @param {number} [chosenLeg] By default, whichever is current. @returns {Screen} */
export function timelineScreen(seat, id, chosenLeg) {
  const journey = seat.campaign.journey(id);
  const element = h("div");
  const refresh = async () => {
    const state = await journey.get("", { query: seat.view });
    const leg = Math.min(chosenLeg ?? state.leg, state.leg);
    const [events, commits] = await Promise.all([
      journey.all("events", { query: { ...seat.view, leg, limit: 1000 } }),
      seat.gm ? journey.all("commits", { query: { leg, limit: 1000 } }) : [],
    ]);
    const stored = new Map(commits.map((commit) => [commit.id, commit]));
    const record = passages(events).map((passage) =>
      commitOf(seat, state, passage, stored.get(passage[0].commit ?? "")),
    );
    const name = `${legWord(state)} ${leg}`;
    const tools = row(
      h("a", { class: "button", href: links.journey(id, leg) }, "See it as it opened"),
      seat.gm && action("Undo to there", () => askUndo(seat, state, leg)),
    );
    const aside = h("aside", "stack", seat.gm && revisionsPanel(seat, state), recapPanel(seat, state, leg));
    const main = h("div", "stack", legLinks(state, leg), panel(name, tools, record));
    patch(element, hero("Timeline", state.name), h("div", "page aside", aside, main));
  };
  return { element, refresh };
}

/** The first, the last, and those near the one shown. @param {State} state @param {number} shown */
function legLinks(state, shown) {
  const nearby = Array.from({ length: 2 * NEARBY_LEGS + 1 }, (_, index) => shown - NEARBY_LEGS + index);
  const legs = [...new Set([1, shown - 10, ...nearby, shown + 10, state.leg])].filter(
    (leg) => leg >= 1 && leg <= state.leg,
  );
  const each = legs.map((leg) => {
    const href = links.timeline(state.id, leg);
    return h(
      "a",
      { class: "button", href, "aria-current": leg === shown && "page" },
      `${legWord(state)} ${leg}`,
    );
  });
  return h("nav", { class: "row", "aria-label": `${legWord(state)}s` }, each);
}

/** @param {Seat} seat @param {State} state @param {Event[]} passage @param {Api["StoredCommand"]} [commit] */
function commitOf(seat, state, passage, commit) {
  const [{ id, author, at, amended_by: amending }] = passage;
  const amended =
    amending &&
    ` · ${amending.corrected ? "corrected" : "replayed"} by ${amending.author.name}, ${timeOf(amending.at)}`;
  const name = commit && spoken(commit.call.command);
  return h(
    "article",
    { class: "commit", "data-key": id },
    h(
      "header",
      {},
      hint(name && [h("b", {}, name), " · "], `${author.name} · ${timeOf(at)}`, amended),
      commit?.amendable &&
        action("Amend", () => askAmendment(seat, state, commit), {
          class: "quiet",
          "aria-label": `Amend: ${name}`,
        }),
    ),
    // For players, one line stands for all that was taken back but the dice.
    passage.filter((event) => !isTakenBack(event) || event === passage.findLast(isTakenBack)).map(line),
  );
}

/** @param {Event} event */
function isTakenBack({ type }) {
  return type === "taken_back";
}

/** @param {string} at */
function timeOf(at) {
  return new Date(at).toLocaleString([], {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
}

/** @param {Seat} seat @param {State} state */
function revisionsPanel(seat, state) {
  return panel(
    "Change the past",
    hint(
      "Nothing is erased: what is undone stays in your record, struck through. Players keep only its dice.",
    ),
    row(
      action("Undo", () => askUndo(seat, state)),
      action("Redo", () => askRedo(seat, state)),
    ),
  );
}

/** @param {Seat} seat @param {State} state @param {number} leg */
function recapPanel(seat, state, leg) {
  /** @param {number} [only] */
  const show = async (only) => {
    const recap = await seat.campaign.journey(state.id).get("recap", { query: { leg: only } });
    ask({
      title: "The story so far",
      about: "It holds no secrets, so it is safe to paste into your group's chat.",
      content: copyable("Recap, in Markdown", recap),
    });
  };
  const [whole, part] = [
    action("The whole journey", show),
    action(`${legWord(state)} ${leg} only`, () => show(leg)),
  ];
  return panel("Recap", row(whole, part));
}
