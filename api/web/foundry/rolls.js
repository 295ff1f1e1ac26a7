// The service's dice as Foundry's rolls, which dice modules animate.

/** @import { Event, Schemas } from "../client/types.js" */

/** Beyond this, a command's dice are only told. */
const MOST_DICE = 20;

/** @param {Event[]} events */
export function rollsIn(events) {
  // An amendment plays old dice again: they are not thrown a second time.
  const throws = events.filter((event) => event.type === "dice_rolled").filter(({ replaces }) => !replaces);
  return throws.flatMap(({ dice }) => dice).length > MOST_DICE ? [] : throws.flatMap(rollsOf);
}

/**
 * Dice that are read one by one get a roll each, since Foundry would take their sum for the result.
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
