// What the company decides together: its pace, what to spend its movement on, and when to stop.

import { consequenceList, offerButton, offerCard } from "../../journey/taking.js";
import { bar } from "../../parts/art.js";
import { button, fold, hint, panel, row } from "../../parts/controls.js";
import { h } from "../../parts/dom.js";
import { hexName, isOver, spoken } from "../../parts/words.js";
import { inUnits } from "./wording.js";

/** @import { Api, Offer } from "../../types.js" */
/** @import { Procedure, State, Table } from "./types.js" */

/** @param {Table} table @param {Procedure} procedure @param {Offer[]} offered @param {Api["Consequence"][]} outlook */
export function companyPanel(table, procedure, offered, outlook) {
  const { state } = table;
  if (isOver(state)) return false;
  /** @param {string[]} commands */
  const offers = (...commands) => offered.filter(({ command, legal }) => legal && commands.includes(command));
  const steps = offers("travel").map((offer) =>
    offerButton(table, offer, offer.caution ? "needless" : "", [offer.label, h("small", {}, offer.cost)]),
  );
  const activities = offers("take-activity");
  const rolls = activities.flatMap((offer) =>
    offer.prospect ? offerCard(table, offer, offer.prospect) : [],
  );
  /** @param {Offer} offer */
  const look = ({ command, caution }) =>
    caution ? "needless" : command === nextOf(state, procedure) ? "primary" : "";
  const plain = [
    ...activities.filter(({ prospect }) => !prospect),
    ...offers("force-march", "travel-to", "end-part", "end-day"),
  ];
  const element = panel(
    `The company's ${state.part}`,
    movementOf(state, procedure),
    paceRow(table, procedure, offered),
    rolls.length > 0 && h("div", "offers", rolls),
    row(plain.map((offer) => offerButton(table, offer, look(offer)))),
    steps.length > 0 && fold("Travel one hex", row(steps)),
    outlookOf(outlook),
  );
  element.classList.add("move");
  return element;
}

/** The command that moves time on as far as the next movement, once this part's is spent. @param {State} state @param {Procedure} procedure */
function nextOf({ part, points_left }, { parts }) {
  const later = parts.slice(parts.findIndex(({ name }) => name === part) + 1);
  return !points_left && (later.some(({ moves }) => moves) ? "end-part" : "end-day");
}

/** @param {State} state @param {Procedure} procedure */
function movementOf(state, procedure) {
  const { points, points_left, movement_left, speed, pace, forced_today } = state;
  const notes = [
    `of ${inUnits(procedure, points)}`,
    !pace && `at the slowest speed, ${speed}`,
    forced_today > 0 && "and a forced march",
  ];
  const left = points > 0 && [
    h(
      "p",
      {},
      h("strong", {}, `${movement_left} left`),
      " ",
      h("span", "hint", notes.filter(Boolean).join(" ")),
    ),
    bar(["win", Math.min(1, points_left / points)]),
  ];
  return h("div", "plain movement", left || hint(whyStill(state, procedure)), headwayOf(state, procedure));
}

/** @param {State} state @param {Procedure} procedure */
function whyStill({ part }, { parts }) {
  const moves = parts.find(({ name }) => name === part)?.moves;
  return moves ? "One of the company is too slow to travel." : `Nobody travels in the ${part}.`;
}

/** @param {State} state @param {Procedure} procedure */
function headwayOf({ headway, lettering }, procedure) {
  if (!headway) return false;
  const { hex, activity, points, cost } = headway;
  const subject = activity ?? `On the way into hex ${hexName(hex, lettering)}`;
  return h(
    "p",
    {},
    `${subject}: ${inUnits(procedure, points)} done, and ${inUnits(procedure, cost - points)} to go.`,
  );
}

/** @param {Table} table @param {Procedure} procedure @param {Offer[]} offered */
function paceRow(table, procedure, offered) {
  const { pace: chosen, held_to, status } = table.state;
  const { paces = [] } = procedure.movement;
  if (!chosen) return false;
  const changes = offered.filter(({ command }) => command === "set-pace");
  const buttons = paces.map(({ name, day }) => {
    const offer = changes.find(({ body, legal }) => legal && body.pace === name);
    const label = [spoken(name), " ", h("small", {}, inUnits(procedure, day))];
    const element = offer
      ? offerButton(table, offer, "", label)
      : button(label, () => {}, { disabled: name !== chosen });
    element.ariaPressed = String(name === chosen);
    return element;
  });
  const notes = [
    held_to && `The terrain holds the company to a ${held_to} pace.`,
    paces.find(({ name }) => name === (held_to ?? chosen))?.text,
    status === "underway" && changes.at(0)?.reason,
  ];
  return h(
    "div",
    "plain",
    h("div", { class: "row pace", role: "group", "aria-label": "Pace" }, hint("Pace"), buttons),
    hint(notes.filter(Boolean).join(" ")),
  );
}

/** Its losses are never folded away. @param {Api["Consequence"][]} outlook */
function outlookOf(outlook) {
  const losses = consequenceList(outlook.filter(({ loss }) => loss));
  return [
    outlook.length > 0 && fold("If the day ended now", consequenceList(outlook)),
    losses && h("div", { class: "callout bad", "data-key": "losses" }, h("b", {}, "As the day ends"), losses),
  ];
}
