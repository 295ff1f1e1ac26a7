// The record, a leg at a time, with the GM's ways of changing it.

import { gameOf, legName } from "../games/index.js";
import { links } from "../links.js";
import { action, hint, panel, row } from "../parts/controls.js";
import { h, patch } from "../parts/dom.js";
import { hero } from "../parts/hero.js";
import { legRecord } from "./commits.js";
import { furthestLeg, legLinks } from "./legs.js";
import { askDice, askWhy } from "./questions.js";
import { LAST_TIME, showRecap } from "./recap.js";
import { askUndo, readRevisions, revisionButtons } from "./undo.js";

/** @import { Revisions, Screen, Seat, State } from "../types.js" */

/** @param {Seat} seat @param {string} id @param {number} [chosenLeg] By default, whichever is current. @returns {Screen} */
export function timelineScreen(seat, id, chosenLeg) {
  const journey = seat.campaign.journey(id);
  const element = h("div");
  const refresh = async () => {
    const state = await journey.get("", { query: seat.view });
    const [furthest, revisions] = await Promise.all([furthestLeg(seat, state), readRevisions(seat, state)]);
    const leg = Math.min(chosenLeg ?? state.leg, furthest);
    const [events, commits] = await Promise.all([
      journey.all("events", { query: { ...seat.view, leg, limit: 1000 } }),
      seat.gm ? journey.all("commits", { query: { leg, limit: 1000 } }) : [],
    ]);
    const tools =
      leg > state.leg
        ? hint("All of this was undone.")
        : row(
            h("a", { class: "button", href: links.journey(id, leg) }, "See it as it opened"),
            seat.gm && action("Undo to there", () => askUndo(seat, state, leg)),
          );
    const record = panel(legName(state, leg), tools, legRecord(seat, state, events, commits));
    const aside = h(
      "aside",
      "stack",
      seat.gm && revisionsPanel(seat, state, revisions),
      questionsPanel(seat, state),
      recapPanel(seat, state, Math.min(leg, state.leg)),
    );
    const main = h("div", "stack", legLinks(state, leg, furthest), record);
    document.title = `${state.name} · Cairnway`;
    patch(element, hero("Timeline", state.name), h("div", "page aside", main, aside));
  };
  return { element, refresh };
}

/** @param {Seat} seat @param {State} state @param {Revisions} revisions */
function revisionsPanel(seat, state, revisions) {
  return panel(
    "Change the past",
    hint("Nothing is erased: what is undone stays in your record, folded away. Players keep only its dice."),
    row(revisionButtons(seat, state, revisions)),
  );
}

/** @param {Seat} seat @param {State} state */
function questionsPanel(seat, state) {
  return panel(
    "Ask the record",
    row(
      gameOf(state).values(state).length > 0 && action("Why is it so?", () => askWhy(seat, state)),
      action("Are the dice fair?", () => askDice(seat, state)),
    ),
  );
}

/** @param {Seat} seat @param {State} state @param {number} leg */
function recapPanel(seat, state, leg) {
  /** @param {{ leg?: number, evenings?: number }} query */
  const show = (query) =>
    showRecap(query.evenings ? LAST_TIME : "The story so far", (full) =>
      seat.campaign.journey(state.id).get("recap", { query: { ...query, full } }),
    );
  return panel(
    "Recap",
    row(
      action("Last time", () => show({ evenings: 1 })),
      action("The whole journey", () => show({})),
      action(`${legName(state, leg)} only`, () => show({ leg })),
    ),
  );
}
