// Following the document's references. Swagger UI's own way parses all of the document for each operation, and
// then spells out every type of event under its reply, which takes seconds.

// Each of these is a choice of so many large schemas that it is named, and left to the list of schemas.
const NAMED_ONLY = ["Event", "JourneyState"];

/** @param {object} api @param {string[]} path @returns {unknown} */
export function partAt(api, path) {
  return path.reduce((part, key) => part && Reflect.get(part, key), api);
}

/**
 * A copy, with what each `$ref` names in its place.
 * @param {object} api @param {unknown} part @param {string[]} [within] The references that led here.
 * @returns {unknown}
 */
export function expanded(api, part, within = []) {
  if (Array.isArray(part)) return part.map((each) => expanded(api, each, within));
  if (typeof part !== "object" || part === null) return part;
  const { $ref, ...rest } = /** @type {Record<string, unknown>} */ (part);
  const own = Object.fromEntries(
    Object.entries(rest).map(([key, each]) => [key, expanded(api, each, within)]),
  );
  if (typeof $ref !== "string") return own;
  const path = $ref.split("/").slice(1);
  const title = path[path.length - 1];
  if (NAMED_ONLY.includes(title) || within.includes($ref)) {
    return { title, type: "object", description: `See \`${title}\` under Schemas, at the foot of the page.` };
  }
  return Object.assign({}, expanded(api, partAt(api, path), [...within, $ref]), own);
}
