// Swagger UI's own filter looks only at the headings.

/** @import { Listed, System, Tags } from "./swagger.js" */

/** A plugin of Swagger UI's. The headings of what it finds are open, until the reader closes them. */
export function searching() {
  /** @param {(key: string[], usually: boolean) => boolean} original @param {System} system */
  const isShown =
    (original, system) =>
    /** @param {unknown} _state @param {string[]} key @param {boolean} usually */
    (_state, key, usually) => {
      const phrase = system.layoutSelectors.currentFilter();
      return original(key, usually || (key[0] === "operations-tag" && phrase !== true && phrase !== ""));
    };
  return { fn: { opsFilter: search }, statePlugins: { layout: { wrapSelectors: { isShown } } } };
}

/** The operations with every word in their names, or failing that in their descriptions. @param {Tags} tags @param {string} phrase */
function search(tags, phrase) {
  const words = phrase.toLowerCase().split(/\s+/);
  const named = having(tags, words, ["summary", "operationId"]);
  return named.size ? named : having(tags, words, ["summary", "operationId", "description"]);
}

/** @param {Tags} tags @param {string[]} words @param {string[]} fields */
function having(tags, words, fields) {
  /** @param {Listed} listed @param {string} heading */
  const matches = (listed, heading) => {
    const texts = fields.map((field) => listed.getIn(["operation", field]));
    const text = [heading, listed.get("method"), listed.get("path"), ...texts].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  };
  return tags
    .map((tag, heading) => {
      const found = tag.get("operations").filter((listed) => matches(listed, heading));
      return tag.set("operations", found);
    })
    .filter((tag) => tag.get("operations").size > 0);
}
