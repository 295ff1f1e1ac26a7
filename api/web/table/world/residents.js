// The characters as they would next set out in a world, and changing them between journeys.

import { draftEditor, presentTerms } from "../forms/drafts.js";
import { defaultsOf, formMaker } from "../forms/schemas.js";
import { gameOf, GAMES } from "../games/index.js";
import { action, entry, hint, panel } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { notify } from "../parts/notices.js";
import { isRecord, isSame, UNCHANGED } from "../parts/words.js";

/** @import { Api, Game } from "../types.js" */
/** @import { Home } from "./types.js" */

/** @param {Home} home */
export async function residentsPanel(home) {
  const lines = (await readResidents(home))
    .filter(({ retired }) => !retired)
    .map((who) => residentEntry(home, who));
  return panel(
    "As they would set out",
    hint("Each sets out as their last journey in this world left them, with any change that you make here."),
    lines,
  );
}

/** @param {Home} home */
function readResidents({ world }) {
  return world.all("characters", { query: { limit: 1000 } });
}

/** @param {Home} home @param {Api["Resident"]} who */
function residentEntry(home, who) {
  const { name, on_the_road: away, last_journey: last, date, sheets } = who;
  const where = away ? `On the road: ${away.name}` : last ? `Back from ${last.name}` : "Yet to set out";
  const summaries = sheets.map((sheet) => gameOf(sheet).sheet?.summary?.(sheet)).filter(Boolean);
  const buttons = GAMES.map(
    ({ sheet, ...game }) =>
      sheet &&
      action(`For ${game.noun}s`, () => askChange(home, who, game, sheet.schema), {
        "aria-label": `For ${game.noun}s: change ${name}`,
      }),
  );
  return entry(
    name,
    [where, !away && date && ` · ${date.text}`, summaries.map((each) => [h("br"), each])],
    buttons,
  );
}

/** @param {Home} home @param {Api["Resident"]} who @param {Game} game @param {keyof Api} schema */
async function askChange(home, who, { rules, noun, wording }, schema) {
  const { seat, world } = home;
  const [make, defaults] = await Promise.all([formMaker(), defaultsOf(schema)]);
  /** @param {Api["Resident"] | undefined} resident @returns {unknown} */
  const sheetOf = (resident) => resident?.sheets.find((sheet) => sheet.rules === rules);
  /** @type {(sheet: unknown) => { element: HTMLElement, read: () => unknown }} */
  const build = (sheet) => make(schema, sheet, { wording });
  const form = await draftEditor(seat, `resident ${home.state.id} ${who.id} ${rules}`, build, sheetOf(who));
  const look = () => ({ terms: presentTerms(form.base()) });
  return ask({
    seat,
    title: `${who.name}, for ${noun}s`,
    about: who.on_the_road
      ? "They are on the road, so this holds once they are home. Adjust changes them there."
      : "It changes them in this world alone.",
    content: form.element,
    verb: "Save",
    draft: form.draft,
    seen: look(),
    async update() {
      form.follow(sheetOf((await readResidents(home)).find(({ id }) => id === who.id)));
      return look();
    },
    async send(sending) {
      if (isSame(form.base(), form.read())) return notify("done", UNCHANGED);
      const sheet = { ...changes(form.base(), form.read(), defaults), rules };
      return world.take({ command: "change-character", body: { character: who.id, sheet } }, sending);
    },
  });
}

/**
 * The patch from one reading of a form to another. A form leaves out what has its default, and a patch must say
 * it. A row that was taken out of a table has none, and counts as 0.
 * @param {unknown} before @param {unknown} after @param {unknown} defaults @returns {Record<string, unknown>}
 */
function changes(before, after, defaults) {
  const [was, now, usual] = [before, after, defaults].map((each) => (isRecord(each) ? each : {}));
  const changed = Object.keys({ ...was, ...now }).filter((name) => !isSame(was[name], now[name]));
  const fields = changed.map((name) => [
    name,
    isRecord(now[name] ?? was[name])
      ? changes(was[name], now[name], usual[name])
      : (now[name] ?? (name in usual ? (usual[name] ?? null) : 0)),
  ]);
  return Object.fromEntries(fields);
}
