// A command's public events as one chat message.

/** @import { Event, Schemas } from "../client/types.js" */
/** @typedef {{journey: string, decision: string, choices: Schemas["Choice"][]}} Owed */

import { rollsIn } from "./rolls.js";
import { seenOf } from "./settings.js";

// A month of travel is one command, and may have thousands of lines.
const MOST_SHOWN = 20;
const MOST_FOLDED = 200;
// What was undone unseen leaves only a gap, and a new journey's own first event tells of it.
const UNTOLD = ["taken_back", "journey_opened"];

/**
 * The events of each card. An amendment is one act of the GM's, however many commands it plays again.
 * @param {Event[]} events
 */
export function byCommand(events) {
  /** @type {Event[][]} */
  const commands = [];
  for (const event of events) {
    const last = commands.at(-1);
    const isReplayed = last?.[0].type === "history_changed" && event.amended_by;
    if (last && (isReplayed || last[0].command_id === event.command_id)) last.push(event);
    else commands.push([event]);
  }
  return commands;
}

/**
 * Its id comes from the command's, so Foundry cannot store two cards for one command.
 * @param {Event[]} command
 */
export function cardOf(command) {
  const events = command.filter(({ type }) => !UNTOLD.includes(type));
  if (!events.length) return undefined;
  const { command_id, journey_id } = command[0];
  const shown = shownOf(events);
  const folded = events.filter((event) => !shown.includes(event));
  return {
    _id: command_id.replaceAll("-", "").padStart(16, "0").slice(-16),
    speaker: { alias: "Cairnway" },
    flavor: asText((journey_id && seenOf(journey_id)?.name) ?? ""),
    content: `<div class="cairnway-card">${shown.map(paragraphOf).join("")}${foldOf(folded)}</div>`,
    rolls: rollsIn(events),
    flags: { cairnway: { command: command_id, owed: shown.flatMap(owedBy) } },
  };
}

/** Headlines and dice. Of too many, the latest headlines; with neither, the first line. @param {Event[]} events */
function shownOf(events) {
  const closed = events.flatMap((event) => (event.type === "decision_closed" ? event.decision : []));
  const isOwed = (/** @type {Event} */ event) =>
    event.type === "decision_opened" && !closed.includes(event.decision.id);
  const headlines = events.filter((event) => event.headline).slice(-MOST_SHOWN);
  const chief = events.filter((event) => headlines.includes(event) || isOwed(event));
  const withDice = events.filter((event) => chief.includes(event) || event.type === "dice_rolled");
  const shown = withDice.length <= MOST_SHOWN ? withDice : chief;
  return shown.length ? shown : events.slice(0, 1);
}

/** @param {Event[]} events */
function foldOf(events) {
  if (!events.length) return "";
  const lines = events.slice(0, MOST_FOLDED).map(paragraphOf);
  if (events.length > MOST_FOLDED) lines.push("<p>The table has the rest.</p>");
  return `<details><summary>${events.length} more</summary>${lines.join("")}</details>`;
}

/** @param {Event} event @returns {Owed[]} */
function owedBy(event) {
  if (event.type !== "decision_opened" || !event.journey_id) return [];
  return [{ journey: event.journey_id, decision: event.decision.id, choices: event.decision.choices }];
}

/** @param {Event} event */
function paragraphOf(event) {
  const { type, author, narration, replaces } = event;
  // Anyone at the table can write a note, which must not pass for the game's own word.
  const line = type === "noted" ? `${author.name}: ${narration}` : narration;
  const [owed] = owedBy(event);
  const mark = owed ? ` data-decision="${foundry.utils.escapeHTML(owed.decision)}"` : "";
  return `<p${mark}>${asText(replaces ? `Amended: ${line}` : line)}</p>`;
}

/**
 * Foundry finds `[[rolls]]`, `@UUID[links]` and addresses in each text node, however they are escaped.
 * A node of its own for the punctuation breaks every such pattern, and leaves the text as it was.
 * @param {string} text
 */
function asText(text) {
  return foundry.utils
    .escapeHTML(text)
    .replace(/[[@]|:(?=\/\/)/g, "<span>$&</span>")
    .replaceAll("\n", "<br>");
}
