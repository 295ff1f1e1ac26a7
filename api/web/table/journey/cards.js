// What games' views are made of.

import { fold, row, tag } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { spoken } from "../parts/words.js";

/** @import { Child, Table } from "../types.js" */

/**
 * @param {Table} table
 * @param {Table["state"]["characters"][number]} who
 * @param {{ status: Child, stats: [string, Child][], tags: Child, sheet: [string, Child][] }} parts
 */
export function characterCard({ seat }, who, { status, stats, tags, sheet }) {
  const present = who.presence === "present";
  const known = sheet.filter(([, value]) => value);
  return h(
    "article",
    { class: `card ${present ? "" : "away"}`, "aria-label": who.name, "data-key": who.id },
    h(
      "header",
      {},
      h("h3", {}, who.name),
      seat.me.characters.includes(who.id) && tag("You"),
      present ? status : tag(spoken(who.presence)),
    ),
    terms("stats", stats),
    row(tags),
    known.length ? fold("Sheet", terms("facts", known)) : h("span"),
  );
}

/** @param {string} look @param {[string, Child][]} pairs */
export function terms(look, pairs) {
  const each = pairs.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value)));
  return h("dl", look, each);
}

/** @param {Child[]} content */
export function secretsPanel(...content) {
  const heading = h("h2", {}, "Secrets ", tag("Only the GM sees this", "secret"));
  return h(
    "section",
    { class: "panel secret", "aria-label": "Secrets", "data-key": "secrets" },
    heading,
    content,
  );
}
