// The record as it is read at the table: narration, with the dice drawn.

import { legName } from "../games/index.js";
import { die } from "../parts/art.js";
import { panel, tag } from "../parts/controls.js";
import { h } from "../parts/dom.js";

/** @import { Event, State } from "../types.js" */

const PASSAGES_SHOWN = 30;
const MOST_DRAWN = 20;
const HIGHEST_DRAWN = 999;

/** @param {Event} event @param {import("../types.js").Child} [mark] */
export function line(event, mark) {
  return h(
    "div",
    { class: `line ${event.secret ? "secret" : ""} ${event.undone ? "undone" : ""}`, "data-key": event.id },
    diceOf(event),
    h("p", {}, isSecret(event) && [tag("Secret", "secret"), " "], event.narration),
    mark,
  );
}

/** Its dice, unless they are too many or too large to draw. Its narration has every face. @param {Event} event */
export function diceOf(event) {
  if (!("throw" in event && "dice" in event)) return false;
  const { dice, secret, character } = event;
  if (dice.length > MOST_DRAWN || dice.some(({ face }) => face > HIGHEST_DRAWN)) return false;
  const look = secret ? "secret" : character ? "good" : "";
  return dice.map(({ sides, face }) => die(sides, { face, look }));
}

/** Players are told of a change to the past by an event of their own. @param {Event} event */
function isSecret(event) {
  return event.secret && !("back_to" in event);
}

/** Events that came of one command. A replay may share its id, but not its commit. @param {Event[]} events */
export function passages(events) {
  /** @type {Event[][]} */
  const found = [];
  for (const event of events) {
    const open = found.at(-1);
    if (open?.[0].command_id === event.command_id && open[0].commit === event.commit) open.push(event);
    else found.push([event]);
  }
  return found;
}

/** Newest first. @param {State} state @param {Event[]} events */
export function storyPanel(state, events) {
  // A command can go on for days, and each line goes under its own.
  const legs = [...Map.groupBy(events, ({ leg }) => leg).values()];
  const recent = legs.flatMap(passages).slice(-PASSAGES_SHOWN).reverse();
  /** @param {Event} event */
  const when = ({ leg, date }) => [legName(state, leg), date].filter(Boolean).join(" · ");
  const told = recent.map((passage, index) => {
    const [first] = passage;
    return [
      (!index || when(first) !== when(recent[index - 1][0])) && h("h3", "eyebrow", when(first)),
      h(
        "div",
        { class: "passage", "data-key": first.id },
        passage.map((event) => line(event)),
      ),
    ];
  });
  const lines = h("div", { class: "lines", tabindex: 0, role: "group", "aria-label": "Newest first" }, told);
  const element = panel("The story", lines);
  element.classList.add("story");
  return element;
}
