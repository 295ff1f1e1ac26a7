// Turning the API's names and numbers into words.

/** `max_aura` and `end-leg` as "Max aura" and "End leg". @param {string} name */
export function spoken(name) {
  const words = name.replaceAll(/[_-]/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Never 0% for what can happen, nor 100% for what can fail. @param {number} chance */
export function percent(chance) {
  const rounded = Math.round(chance * 100);
  if (rounded === 0 && chance > 1e-9) return "<1%";
  return rounded === 100 && chance < 1 - 1e-9 ? ">99%" : `${rounded}%`;
}

/** @param {number} count @param {string} one @param {string} [many] */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** What a rule set calls a leg. @param {{ rules: string }} journey */
export function legWord({ rules }) {
  return rules === "hexes" ? "Day" : "Leg";
}

/** @param {{ col: number, row: number }} hex */
export function hexName({ col, row }) {
  const short = [col, row].every((number) => number >= 0 && number < 100);
  return short ? [col, row].map((number) => String(number).padStart(2, "0")).join("") : `${col},${row}`;
}

/** @param {unknown} error */
export function messageOf(error) {
  if (isRecord(error) && error.status === 412)
    return "Things have moved on, so nothing was done. Take another look.";
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} value @returns {value is Record<string, unknown>} */
export function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {{ status: string }} journey */
export function isOver({ status }) {
  return status !== "underway" && status !== "paused";
}
