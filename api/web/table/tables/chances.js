// How likely each row is, for weights and for plain dice.

/** @import { Api } from "../types.js" */

const PLAIN = /^(\d*)d(\d+|%)([+-]\d+)?$/;
const MOST_TOTALS = 1000;
const D6 = [1, 2, 3, 4, 5, 6];

/** Nothing for dice that keep, count or multiply. @param {Api["Table"]} table @returns {((row: Api["Row"]) => number) | undefined} */
export function chancesIn({ dice, rows }) {
  if (!dice) {
    const all = sum(rows.map(({ weight = 1 }) => weight));
    return ({ weight = 1 }) => weight / all;
  }
  const [, count, sides, plus = 0] = dice.toLowerCase().replaceAll(" ", "").match(PLAIN) ?? [];
  const atMost = sides && distribution(Number(count || 1), sides === "%" ? 100 : Number(sides));
  if (!atMost) return undefined;
  return ({ low, high }) => atMost((high ?? low ?? 0) - Number(plus)) - atMost((low ?? 0) - Number(plus) - 1);
}

/** The chance of a total or less. @param {number} count @param {number} sides @returns {((total: number) => number) | undefined} */
function distribution(count, sides) {
  if (sides === 66 || sides === 666) {
    const digits = D6.flatMap((tens) => D6.map((ones) => tens * 10 + ones));
    const faces = sides === 66 ? digits : digits.flatMap((tens) => D6.map((ones) => tens * 10 + ones));
    return count === 1 ? (total) => faces.filter((face) => face <= total).length / faces.length : undefined;
  }
  if (count === 1) return (total) => Math.min(Math.max(total, 0), sides) / sides;
  if (count * sides > MOST_TOTALS) return undefined;
  let chances = [1];
  for (let die = 1; die <= count; die++) {
    const before = chances;
    chances = Array.from(
      { length: die * sides + 1 },
      (_, total) => sum(before.slice(Math.max(total - sides, 0), total)) / sides,
    );
  }
  return (total) => sum(chances.slice(0, Math.max(total + 1, 0)));
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((all, each) => all + each, 0);
}
