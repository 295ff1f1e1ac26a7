// What the user can do now: open decisions, and one character's actions.

import { castOf } from "../forms/known.js";
import { button, fold, hint, list, panel, row } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { isOver } from "../parts/words.js";
import { offerButton, offerCard } from "./taking.js";

/** @import { Api, Board, Offer, Table } from "../types.js" */

/** Commands of any game that are seldom wanted, and so are folded away. */
const RARE = ["note", "sit-out"];

/** The first choice that waits for this user, and not for someone that they could stand in for. @param {Table} table */
export function firstOwed({ seat, state }) {
  return state.decisions.find(({ owner }) => (owner ? seat.me.characters.includes(owner) : seat.gm));
}

/** @param {Table} table @param {Api["Decision"]} decision */
export function decisionCallout(table, decision) {
  const choices = table.offers.filter(
    ({ group, body }) => group === "decision" && body.decision === decision.id,
  );
  if (!choices.length) return undefined;
  const owner = castOf(table.state).find(({ id }) => id === decision.owner)?.name ?? "The GM";
  const legal = choices.filter((offer) => offer.legal);
  return h(
    "section",
    { class: "callout decision", "aria-label": "A choice", "data-key": decision.id },
    h("p", "eyebrow", `${owner} must choose`),
    h("h2", {}, decision.prompt),
    row(legal.map((offer) => offerButton(table, offer))),
    legal.length < choices.length && fold("Why not the others", refusals(choices)),
  );
}

/** @param {Table} table @param {Board} board */
export function movePanels(table, board) {
  // Free dice have their box.
  const party = table.offers.filter(({ group, command }) => group === "company" && command !== "roll-dice");
  const together = board.party ? party.filter((offer) => !isRare(table, offer)) : [];
  const rest = party.filter((offer) => !together.includes(offer));
  return { party: board.party?.(together), own: movePanel(table, rest, board.rolls?.() ?? {}) };
}

/** @param {Table} table @param {Offer[]} shared @param {{ advice?: string, fold?: string }} manner */
function movePanel(table, shared, manner) {
  const own = table.offers.filter(
    ({ group, legal }) => group === "character" && (legal || !isOver(table.state)),
  );
  const cast = castOf(table.state).filter(({ id }) => own.some(({ character }) => character === id));
  // The panel never changes hands by itself, or a click could land on another character's action.
  const who = cast.find(({ id }) => id === table.character) ?? cast[0];
  const offers = [...own.filter(({ character }) => character === who?.id), ...shared];
  if (!offers.length) return undefined;
  const usual = offers.filter((offer) => offer.legal && !isRare(table, offer));
  const rare = offers.filter((offer) => offer.legal && isRare(table, offer));
  const rolls = usual.flatMap((offer) => (offer.prospect ? offerCard(table, offer, offer.prospect) : []));
  const others = row(usual.map((offer) => !offer.prospect && offerButton(table, offer)));
  const actions = [rolls.length > 0 && [hint(manner.advice), h("div", "offers", rolls)], others];
  const element = panel(
    cast.length === 1 ? `${who.name}'s move` : cast.length ? "Act for a character" : "At the table",
    cast.length > 1 && castRow(table, cast, who.id),
    manner.fold && rolls.length ? fold(manner.fold, actions) : actions,
    !rolls.length && hint(offers.find((offer) => offer.reason && !isRare(table, offer))?.reason),
    fold("More actions", row(rare.map((offer) => offerButton(table, offer))), refusals(offers)),
  );
  element.classList.toggle("move", !manner.fold);
  return element;
}

/** @param {Table} table @param {{ id: string, name: string }[]} cast @param {string} chosen */
function castRow(table, cast, chosen) {
  const buttons = cast.map(({ id, name }) => {
    const choose = () => ((table.character = id), table.draw());
    const awaited = table.waiting.some(({ character }) => character === id);
    return button(name, choose, { class: awaited && "ready", "aria-pressed": String(id === chosen) });
  });
  return h("div", { class: "row cast", role: "group", "aria-label": "Character" }, buttons);
}

/** @param {Table} table */
export function waitingPanel({ waiting }) {
  const lines = waiting.map(({ text }) => text);
  return lines.length > 0 && panel("Waiting for", list(lines, "waiting"));
}

/** @param {Table} table @param {Offer} offer */
function isRare({ game }, { command }) {
  return RARE.includes(command) || game.commands.rare.includes(command);
}

/** What cannot be done, gathered by its reason. @param {Offer[]} offers */
export function refusals(offers) {
  const reasons = [...new Set(offers.flatMap(({ reason }) => reason ?? []))];
  /** @param {string} reason */
  const labels = (reason) => offers.flatMap((offer) => (offer.reason === reason ? offer.label : []));
  return list(reasons.map((reason) => hint(h("b", {}, labels(reason).join(", ")), ": ", reason)));
}
