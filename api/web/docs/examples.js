// The document's examples were recorded in a campaign that is gone. These have the reader's own ids instead.

/** @import { Ids } from "./ids.js" */
/** @import { Operation } from "./swagger.js" */

const ID = /^[0-9a-f]{20}$/;
const NO_TOKEN =
  "**The example's ids are made up.** Press Authorize and give a campaign's token, and its own are filled in.";
const MAY_BE_REFUSED =
  "The example is from another game, so the rules may refuse it in yours, with a 409 that says why. " +
  "`GET …/offers` lists what can be sent now, each with its body.";

/**
 * It changes the operation, and says in its description which ids are still to be given.
 * @param {Operation} operation @param {string} path @param {string} method @param {Ids} [ids] None without a token.
 */
export async function withRealIds(operation, path, method, ids) {
  const { swap, real, lacking } = swapper(ids ?? (async () => []));
  for (const parameter of operation.parameters) {
    const { name, example } = parameter;
    // What is deleted is for the reader to name, and not one press away.
    if (method === "delete" && path.endsWith(`{${name}}`)) continue;
    const value = parameter.in === "path" && name.endsWith("_id") ? real(name, name) : swap(example, name);
    parameter.example = await value;
  }
  for (const content of Object.values(operation.requestBody?.content ?? {})) {
    if ("example" in content) content.example = await swap(content.example, "");
  }
  if (lacking.size) operation.description += `\n\n${ids ? stillToGive([...lacking]) : NO_TOKEN}`;
  if (path.includes("/commands/")) operation.description += `\n\n${MAY_BE_REFUSED}`;
  return operation;
}

/** @param {string[]} names */
function stillToGive(names) {
  const listed = names.map((name) => `\`${name}\``).join(", ");
  return `**Give an id of your own for ${listed}.** None was found, and any in the example is made up.`;
}

/** Ids that differ in an example still differ, and those that are the same stay so. @param {Ids} ids */
function swapper(ids) {
  /** @type {Map<string, string>} */
  const given = new Map();
  /** @type {Set<string>} */
  const lacking = new Set();

  /** @param {string} madeUp @param {string} field */
  async function real(madeUp, field) {
    const taken = [...given.values()];
    const id = given.get(madeUp) ?? (await ids(field)).find((each) => !taken.includes(each));
    if (id) given.set(madeUp, id);
    else lacking.add(field);
    return id;
  }

  /** @param {unknown} value @param {string} field @returns {Promise<unknown>} */
  async function swap(value, field) {
    if (typeof value === "string") return ID.test(value) ? ((await real(value, field)) ?? value) : value;
    if (typeof value !== "object" || value === null) return value;
    const isList = Array.isArray(value);
    const entries = [];
    for (const [key, each] of Object.entries(value)) {
      entries.push([await swap(key, field), await swap(each, isList ? field : key)]);
    }
    return isList ? entries.map(([, each]) => each) : Object.fromEntries(entries);
  }

  return { swap, real, lacking };
}
