// Searching a world. The results follow what is typed, and the campaign.

import { links } from "../links.js";
import { hint, report, row } from "../parts/controls.js";
import { h, patch } from "../parts/dom.js";
import { inTurns } from "../parts/turns.js";
import { hexButton } from "./parties.js";

/** @import { Api } from "../types.js" */
/** @import { Home } from "./types.js" */

const TYPING_MS = 200;
const SHOWN = 30;
/** @type {Record<Api["Found"]["kind"], string>} */
const KINDS = {
  point: "Point of interest",
  notes: "Your key",
  region: "Region",
  pin: "Pinned note",
  rumour: "Rumour",
  event: "In the record",
};

/** @param {Home} home */
export function worldSearch(home) {
  const label = "Search the world";
  const box = h("input", { type: "search", maxlength: 200, placeholder: label, "aria-label": label });
  const results = h("div", { class: "stack scrolled", role: "status" });

  const refresh = inTurns(async () => {
    const text = box.value.trim();
    if (!text) return patch(results);
    const { items, next } = await home.world.get("search", {
      query: { ...home.seat.view, text, limit: SHOWN },
    });
    patch(
      results,
      items.length ? items.map((found) => foundEntry(home, found)) : hint("Nothing mentions that."),
      next !== null && hint("There is more. Add a word to narrow it down."),
    );
  });

  let typing = 0;
  box.oninput = () => {
    clearTimeout(typing);
    typing = window.setTimeout(() => refresh().catch(report), TYPING_MS);
  };
  return { element: h("section", { class: "panel", "aria-label": "Search" }, box, results), refresh };
}

/** @param {Home} home @param {Api["Found"]} found */
function foundEntry(home, { kind, text, hex, journey, date, author }) {
  const source = journey ? h("a", { href: links.journey(journey.id) }, journey.name) : KINDS[kind];
  const credits = hint(
    source,
    [date, author].map((each) => each && ` · ${each}`),
  );
  return h("div", "entry", h("div", {}, h("p", {}, text), credits), row(hex && hexButton(home, hex)));
}
