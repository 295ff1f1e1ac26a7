// What the world's checks have brought, for the GM to play, veto or roll again.

import { legName } from "../games/index.js";
import { offerButton } from "../journey/taking.js";
import { fold, hint, panel, row, tag } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { hexName } from "../parts/words.js";

/** @import { Api, Offer, State, Table } from "../types.js" */
/** @typedef {Api["CheckResult"]} Result */

/** @type {Partial<Record<Result["effect"], string>>} */
const OUTCOMES = {
  tell_gm: "Only you were told",
  tell_everyone: "Everyone was told",
  rumour: "Handed out as a rumour",
  lost: "The company got lost",
  encounter: "An encounter",
};
/** @type {Record<string, string>} */
const VERBS = { "veto-result": "Veto", "reroll-result": "Reroll" };

/** The result that the journey is paused for, and the offers that let it go on. @param {Table} table */
export function stoppage({ state, offers, game }) {
  const result = state.results?.find(({ id }) => id === state.stopped_by);
  if (state.status !== "paused" || !result) return undefined;
  const onward = offers.filter(({ command, legal }) => legal && game.commands.leading.includes(command));
  return { result, onward };
}

/** Those that can still be vetoed, newest first. @param {Table} table @param {ReturnType<typeof stoppage>} stop */
export function resultsPanel(table, stop) {
  const { state } = table;
  const open = (state.results ?? [])
    .filter((result) => result === stop?.result || rulingsOn(table, result).length > 0)
    .reverse();
  if (!open.length) return false;
  // The newest may be from last night, since a command can go on into the next day.
  const newest = open[0]?.occasion;
  const fresh = open.filter((result) => {
    const { leg, part } = result.occasion;
    const isLate = leg === state.leg || (leg === newest?.leg && part === newest.part);
    return result.effect === "encounter" ? result === stop?.result : isLate;
  });
  /** @param {Result} result */
  const card = (result) => resultCard(table, result, result === stop?.result ? stop.onward : []);
  const earlier = open.filter((result) => !fresh.includes(result));
  const element = panel(
    "What was rolled",
    fresh.map(card),
    earlier.length > 0 && fold(`Earlier results (${earlier.length})`, earlier.map(card)),
  );
  element.classList.add("secret");
  return element;
}

/** @param {Table} table @param {Result} result */
function rulingsOn({ offers }, { id }) {
  return offers.filter(({ command, legal, body }) => legal && command in VERBS && body.result === id);
}

/** @param {Table} table @param {Result} result @param {Offer[]} onward */
function resultCard(table, result, onward) {
  const { id, occasion, text, notes, remark, effect } = result;
  return h(
    "article",
    { class: "plain result", "aria-label": occasion.check, "data-key": id },
    row(h("h3", {}, occasion.check), OUTCOMES[effect] && tag(OUTCOMES[effect], onward.length ? "bad" : "")),
    hint(whence(table.state, result)),
    text && h("p", {}, tag("For players"), " ", text),
    notes && h("p", {}, tag("GM only", "secret"), " ", notes),
    remark && h("p", "callout", remark),
    row(
      onward.map((offer) => offerButton(table, offer, "primary")),
      rulingsOn(table, result).map((offer) => offerButton(table, offer, "", VERBS[offer.command])),
    ),
  );
}

/** @param {State} state @param {Result} result */
function whence(state, { occasion: { leg, part, hex }, table }) {
  const [col, row] = hex;
  const place =
    hex.length > 0 && `hex ${hexName({ col, row }, "lettering" in state ? state.lettering : null)}`;
  return [legName(state, leg), part, place, table && `rolled on ${table}`].filter(Boolean).join(" · ");
}
