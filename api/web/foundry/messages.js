// A public event as a chat message.

/** @import { Event, Schemas } from "../client/types.js" */

/** Each die takes a line of the chat, so a larger handful is only told. */
const MOST_ROLLS = 20;

/**
 * Its id comes from the event's, so Foundry cannot store two messages for one event.
 * @param {Event} event
 */
export function messageOf(event) {
  // An amendment plays old dice again: they are not thrown a second time.
  const isThrown = event.type === "dice_rolled" && !event.replaces;
  const rolls = isThrown && event.dice.length <= MOST_ROLLS ? rollsOf(event) : [];
  const text = asText(lineOf(event));
  return {
    _id: event.id.padEnd(16, "0").slice(0, 16),
    speaker: { alias: "Cairnway" },
    // Foundry draws a message's rolls only where it has no content of its own.
    ...(rolls.length ? { flavor: text, rolls } : { content: `<p>${text}</p>` }),
    flags: { cairnway: { event: event.id, type: event.type } },
  };
}

/** @param {Event} event */
function lineOf({ type, author, narration, replaces }) {
  // Anyone at the table can write a note, which must not pass for the game's own word.
  const line = type === "noted" ? `${author.name}: ${narration}` : narration;
  return replaces ? `Amended: ${line}` : line;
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

/**
 * Dice that are read one by one get a roll each, since Foundry would show their sum as the result.
 * @param {Schemas["DiceRolled"]} event
 */
function rollsOf({ dice, modifier }) {
  const { Roll } = foundry.dice;
  const thrown = dice.map(({ sides, face }) =>
    term("Die", { number: 1, faces: sides, results: [{ result: face, active: true }] }),
  );
  if (!modifier) return thrown.map((die) => Roll.fromTerms([die]));
  const sum = thrown.flatMap((die) => [term("OperatorTerm", { operator: "+" }), die]).slice(1);
  const sign = term("OperatorTerm", { operator: modifier < 0 ? "-" : "+" });
  return [Roll.fromTerms([...sum, sign, term("NumericTerm", { number: Math.abs(modifier) })])];
}

/** @param {string} kind @param {object} data */
function term(kind, data) {
  return foundry.dice.terms.RollTerm.fromData({ class: kind, evaluated: true, ...data });
}
