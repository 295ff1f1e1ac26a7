// The list of the campaign's tables.

import { flagField } from "../forms/fields.js";
import { allTables } from "../forms/known.js";
import { links } from "../links.js";
import { action, button, entry, hint, list, panel, row } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h, patch } from "../parts/dom.js";
import { narrowScreen } from "../parts/hero.js";
import { counted } from "../parts/words.js";
import { saveFile } from "../screens/transfer.js";
import { pager } from "./pager.js";
import { askUpload } from "./upload.js";
import { factsOf, someNames } from "./wording.js";

/** @import { Api, Screen, Seat } from "../types.js" */
/** @typedef {Api["TableSummary"]} Summary */

const NONE =
  "None yet. Upload a file from Foundry, a spreadsheet, a note or Hex Describe, or write your own.";

/** @param {Seat} seat @returns {Screen} */
export function libraryScreen(seat) {
  /** @type {Summary[]} */
  let tables = [];
  const lines = h("div", "plain");
  const pages = pager({
    nouns: "tables",
    size: 20,
    find: (search) => tables.filter(({ name }) => name.toLowerCase().includes(search)),
    show: (some) => patch(lines, some.map(tableEntry), !tables.length && hint(NONE)),
  });

  /** @param {Summary} table */
  function tableEntry(table) {
    /** @param {string} verb @param {() => unknown} work */
    const tool = (verb, work) =>
      action(verb, work, { class: "quiet", "aria-label": `${verb} ${table.name}` });
    const line = entry(
      h("a", { href: links.table(table.id) }, table.name),
      factsOf(table),
      tool("Download", () => download(seat, table)),
      tool("Delete", () => askDelete(seat, table, () => tables)),
    );
    line.dataset.key = table.id;
    return line;
  }

  const all = action("Download all", () => download(seat));
  const tools = row(
    button("Upload tables", () => askUpload(seat), "primary"),
    h("a", { class: "button", href: links.newTable }, "Write a table"),
    all,
  );
  async function refresh() {
    tables = await allTables(seat);
    all.hidden = !tables.length;
    pages.draw();
  }
  const list = panel("Your tables", tools, pages.element, lines);
  return { ...narrowScreen("For the GM", "Random tables", list), refresh };
}

/** One table comes with those that it rolls on. @param {Seat} seat @param {Summary} [table] By default, all. */
export async function download({ campaign }, table) {
  const file = await campaign.get("tables/download", { query: { table: table?.id } });
  const name = table ? `${table.name}.tables.json` : "tables.json";
  saveFile(new Blob([JSON.stringify(file)], { type: "application/json" }), name);
}

/** Of every world. @param {Seat} seat */
async function allChecks({ campaign }) {
  const worlds = (await campaign.all("worlds")).map(async ({ id, name }) => {
    const { checks } = await campaign.world(id).get("travel");
    return checks.map(({ settings }) => ({ table: settings.table, words: `${settings.name}, in ${name}` }));
  });
  return (await Promise.all(worlds)).flat();
}

/** @param {Seat} seat @param {Summary} table @param {() => Summary[]} listed As they now are. */
async function askDelete(seat, { id, name }, listed) {
  const [checks, users] = [await allChecks(seat), h("div", "callout bad")];
  const [whole, others] = [flagField({ label: "Delete its whole upload" }, false), hint()];
  function look() {
    const now = listed().find((each) => each.id === id);
    if (!now) return { terms: [], barred: "It has been deleted already." };
    const rest = listed().filter((each) => each.source === now.source && each !== now);
    const company = rest.length ? `It came with ${counted(rest.length, "other")}: ${someNames(rest)}.` : "";
    patch(others, company);
    whole.element.hidden = !company;
    const doomed = new Set([now, ...(whole.read() ? rest : [])].map((each) => each.id));
    const using = checks.filter(({ table }) => table && doomed.has(table)).map(({ words }) => words);
    patch(users, h("strong", {}, "These checks would lose their table"), list(using, "bullets"));
    users.hidden = !using.length;
    const edited = { id: String(now.version), text: `${now.name} has been edited, and has ${factsOf(now)}.` };
    return { version: now.version, terms: company ? [edited, company] : [edited] };
  }
  return ask({
    seat,
    title: `Delete ${name}?`,
    about: "No past roll changes. Rows, checks and journeys that name it can no longer roll on it.",
    content: [others, whole.element, users],
    verb: "Delete",
    seen: look(),
    update: async () => look(),
    send: (sending) =>
      seat.campaign.delete("tables/{table_id}", {
        ...sending,
        ids: { table_id: id },
        query: { whole_upload: whole.read() },
      }),
  });
}
