// What the company decides together: its pace, what to spend its movement on, and when to stop.

import { refusals } from "../../journey/moves.js";
import { consequenceList, offerButton, offerCard } from "../../journey/taking.js";
import { bar } from "../../parts/art.js";
import { button, fold, hint, panel, row } from "../../parts/controls.js";
import { h } from "../../parts/dom.js";
import { hexName, isOver, spoken } from "../../parts/words.js";
import { presentIn } from "./view.js";
import { inUnits } from "./wording.js";

/** @import { Api, Offer } from "../../types.js" */
/** @import { Procedure, State, Table } from "./types.js" */

const OUTLOOK = "If the day ended now";

/** @param {Table} table @param {Procedure} procedure @param {Offer[]} offered @param {Api["Consequence"][]} outlook */
export function companyPanel(table, procedure, offered, outlook) {
  const { state } = table;
  if (isOver(state)) return false;
  /** @param {string[]} commands */
  const offers = (...commands) => offered.filter(({ command, legal }) => legal && commands.includes(command));
  const activities = offers("take-activity");
  const rolls = activities.flatMap((offer) =>
    offer.prospect ? offerCard(table, offer, offer.prospect) : [],
  );
  /** @param {Offer} offer */
  const look = ({ command, caution }) =>
    caution ? "needless" : command === nextOf(state, procedure) ? "primary" : "";
  /** @param {Offer[]} some */
  const buttons = (some) => some.map((offer) => offerButton(table, offer, look(offer)));
  const plain = [
    // Only the destination's. Any other hex is picked on the map.
    ...offers("travel-to").filter(({ asks }) => !asks.length),
    ...activities.filter(({ prospect }) => !prospect),
    ...offers("force-march", "end-part", "end-day"),
  ];
  const refused = state.status === "underway" && refusals(offered);
  const element = panel(
    `The company's ${state.part}`,
    movementOf(state, procedure, offered),
    paceRow(table, procedure, offered),
    rolls.length > 0 && h("div", "offers", rolls),
    row(buttons(plain)),
    suppliesOf(state, procedure),
    outlookOf(outlook),
    offers("travel").length > 0 &&
      fold("Travel one hex", h("div", "drawer steps", buttons(offers("travel")))),
    refused && fold("What cannot be done now", refused),
  );
  element.classList.add("move");
  return element;
}

/** The command that moves time on as far as the next movement, once this part's is spent. @param {State} state @param {Procedure} procedure */
function nextOf({ part, points_left }, { parts }) {
  const later = parts.slice(parts.findIndex(({ name }) => name === part) + 1);
  return !points_left && (later.some(({ moves }) => moves) ? "end-part" : "end-day");
}

/** @param {State} state @param {Procedure} procedure @param {Offer[]} offered */
function movementOf(state, procedure, offered) {
  const { points, points_left, movement_left, speed, pace, forced_today } = state;
  const whole = `of ${inUnits(procedure, points)}${forced_today ? " and a forced march" : ""}`;
  const about = h("span", "hint", whole, !pace && ` · slowest speed ${speed}`);
  const left = points > 0 && [
    h("p", {}, h("strong", {}, `${movement_left} left`), " ", about),
    bar(["win", Math.min(1, points_left / points)]),
  ];
  return h(
    "div",
    "plain movement",
    left || hint(whyStill(state, procedure, offered)),
    headwayOf(state, procedure),
  );
}

/** @param {State} state @param {Procedure} procedure @param {Offer[]} offered */
function whyStill({ part }, { parts }, offered) {
  const moves = parts.find(({ name }) => name === part)?.moves;
  const reason = offered.find(({ command }) => command === "travel")?.reason;
  return moves ? (reason ?? "The company cannot travel.") : `Nobody travels in the ${part}.`;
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
  const { pace: chosen, held_to } = table.state;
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
    if (offer) element.title = offer.label;
    // The chosen pace has no offer, and its button must keep the focus.
    element.dataset.key = name;
    return element;
  });
  const notes = [
    held_to && `The terrain holds the company to a ${held_to} pace.`,
    paces.find(({ name }) => name === (held_to ?? chosen))?.text,
  ];
  return h(
    "div",
    "plain",
    h("div", { class: "row pace", role: "group", "aria-label": "Pace" }, hint("Pace"), buttons),
    hint(notes.filter(Boolean).join(" ")),
  );
}

/** @param {State} state @param {Procedure} procedure */
function suppliesOf(state, { counters = [] }) {
  const totals = counters
    .filter(({ kind }) => kind === "supply")
    .map(({ name }) => `${name} ${presentIn(state).reduce((sum, who) => sum + who.counters[name], 0)}`);
  return totals.length > 0 && hint(`The company carries: ${totals.join(", ")}.`);
}

/** Its losses are never folded away. @param {Api["Consequence"][]} outlook */
function outlookOf(outlook) {
  const losses = consequenceList(outlook.filter(({ loss }) => loss));
  const rest = consequenceList(outlook.filter(({ loss }) => !loss));
  if (!losses) return rest && fold(OUTLOOK, rest);
  const content = [h("b", {}, OUTLOOK), losses, rest && fold("And besides", rest)];
  return h("div", { class: "callout bad", "data-key": "losses" }, content);
}
