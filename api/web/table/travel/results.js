// What the world's checks have brought, for the GM to play, veto or roll again.

import { legName } from "../games/index.js";
import { askOffer, offerButton } from "../journey/taking.js";
import { action, button, fold, hint, list, panel, row, tag } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { tabStore } from "../parts/storage.js";
import { hexName } from "../parts/words.js";
import { veering } from "./wording.js";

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
const TOLD = ["tell_everyone", "rumour", "encounter"];
const TITLE = "What was rolled";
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
function openResults(table, stop) {
  const { state } = table;
  const open = (state.results ?? [])
    .filter((result) => result === stop?.result || rulingsOn(table, result).length > 0)
    .reverse();
  // The newest may be from last night, since a command can go on into the next day.
  const newest = open[0]?.occasion;
  const fresh = open.filter((result) => {
    const { leg, part } = result.occasion;
    const isLate = leg === state.leg || (leg === newest?.leg && part === newest.part);
    return result.effect === "encounter" ? result === stop?.result : isLate;
  });
  return { fresh, earlier: open.filter((result) => !fresh.includes(result)) };
}

/** The panel may be out of view, so this stays in the dock until it is pressed. @param {Table} table @param {ReturnType<typeof stoppage>} stop */
export function resultsBanner(table, stop) {
  const name = `results seen ${table.state.id}`;
  /** @type {string[]} */
  const seen = tabStore.get(name) ?? [];
  const { fresh } = openResults(table, stop);
  const [newest, ...others] = fresh.filter(({ id }) => !seen.includes(id));
  if (stop || !newest) return false;
  function show() {
    tabStore.set(
      name,
      fresh.map(({ id }) => id),
    );
    table.draw();
    const results = document.querySelector(`[data-key="${TITLE}"]`);
    results?.querySelector("button")?.focus();
    results?.scrollIntoView();
  }
  const words = `A check came up: ${newest.occasion.check}${others.length ? `, and ${others.length} more` : ""}.`;
  return h("p", "banner", words, button("Show", show, { "aria-label": "Show what was rolled" }));
}

/** @param {Table} table @param {ReturnType<typeof stoppage>} stop */
export function resultsPanel(table, stop) {
  const { fresh, earlier } = openResults(table, stop);
  if (!fresh.length && !earlier.length) return false;
  /** @param {Result} result */
  const card = (result) => resultCard(table, result, result === stop?.result ? stop.onward : []);
  const element = panel(
    TITLE,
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
  const turn = turnFrom(table, result);
  const remedy = table.game.lost?.(table.state).remedy;
  const bearings = table.offers.find(({ command, legal }) => command === remedy && legal);
  /** @param {Offer} offer */
  const ruling = (offer) =>
    action(VERBS[offer.command], () => askOffer(table, offer, undefined, aftermath(table, result, offer)), {
      "data-key": `null ${offer.label}`,
    });
  return h(
    "article",
    { class: "plain result", "aria-label": occasion.check, "data-key": id },
    row(h("h3", {}, occasion.check), OUTCOMES[effect] && tag(OUTCOMES[effect], onward.length ? "bad" : "")),
    hint(whence(table.state, result)),
    text &&
      h(
        "p",
        {},
        TOLD.includes(effect) ? tag("Players heard") : tag("Players have not heard", "secret"),
        " ",
        text,
      ),
    notes && h("p", {}, tag("GM only", "secret"), " ", notes),
    turn > 0 && h("p", {}, veering(turn)),
    remark && h("p", "callout", remark),
    row(
      onward.map((offer) => offerButton(table, offer, "primary")),
      rulingsOn(table, result).map(ruling),
      turn > 0 && bearings && offerButton(table, bearings),
    ),
  );
}

/** How the company now veers, if this is the result that last got it lost. @param {Table} table @param {Result} result */
function turnFrom({ state, game }, result) {
  const last = state.results?.findLast(({ effect }) => effect === "lost");
  return last?.id === result.id ? (game.lost?.(state).turn ?? 0) : 0;
}

/** What a veto or a reroll of it does. @param {Table} table @param {Result} result @param {Offer} offer */
function aftermath(table, result, { command }) {
  const lines = [
    table.state.stopped_by === result.id && "Its encounter ends, and the journey goes on.",
    result.rumour && "Its rumour is withdrawn.",
    result.sources?.length && "Any telegraph of its that has not landed is withdrawn.",
    turnFrom(table, result) > 0 &&
      "The company stops veering. If it has strayed, it still needs its bearings.",
    TOLD.includes(result.effect)
      ? "Players are told that it is set aside."
      : "It is set aside. Players never heard of it, and are not told.",
    command === "reroll-result" &&
      "Its table is rolled on again. The new result takes effect at once, so players may hear it.",
  ];
  return list(lines.filter(Boolean), "bullets");
}

/** @param {State} state @param {Result} result */
function whence(state, { occasion: { leg, part, hex }, table }) {
  const [col, row] = hex;
  const place =
    hex.length > 0 && `hex ${hexName({ col, row }, "lettering" in state ? state.lettering : null)}`;
  return [legName(state, leg), part, place, table && `rolled on ${table}`].filter(Boolean).join(" · ");
}
