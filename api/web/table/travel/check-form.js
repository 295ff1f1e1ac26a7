// Writing a check, from the names that its world has.

import { draftEditor } from "../forms/drafts.js";
import * as fields from "../forms/fields.js";
import { asChoices } from "../forms/known.js";
import { holding } from "../forms/validity.js";
import { fold } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { arrange, h } from "../parts/dom.js";
import { notify } from "../parts/notices.js";
import { isSame, spoken, UNCHANGED } from "../parts/words.js";
import { mergedCheck } from "./merging.js";
import { checkLook, travelOf } from "./settings.js";
import { tableFields } from "./table-field.js";
import { checkSentence, EFFECTS, MOMENTS } from "./wording.js";

/** @import { Api } from "../types.js" */
/** @import { Home } from "../world/types.js" */
/** @typedef {Awaited<ReturnType<typeof tableFields>>} TableField */

const MOST_SIDES = 1000;
const NOT_OF_A_LEG = ["terrain", "road", "night"];
const WANDERING =
  "A game with its own chances of an encounter rolls those instead, and takes what is met from this table.";

/** @param {Home} home @param {Api["CheckView"]} [check] The one to edit. */
export async function askCheck(home, check) {
  const { seat, world, state } = home;
  const own = check?.settings.table && {
    id: check.settings.table,
    name: check.table_name ?? "a deleted table",
  };
  const tables = await tableFields(seat, own ? [own] : []);
  /** @type {Api["Check"]} */
  const start = check?.settings ?? { name: "", when: state.layout ? "hex" : "leg", effect: "encounter" };
  const build = (/** @type {Api["Check"]} */ value) => checkFields(travelOf(home), tables, value);
  const form = await draftEditor(seat, `check ${state.id} ${check?.id}`, build, start, mergedCheck);
  const edited = check && checkLook(home, check.id);
  const sentence = h("p", "callout");

  async function update() {
    const [look, theirs] = [edited?.look(), edited?.present()];
    if (theirs) form.follow(theirs);
    const now = form.read();
    sentence.textContent = checkSentence(now, tables.nameOf(now.table));
    return look;
  }

  return ask({
    seat,
    title: check ? "Edit a check" : "Add a check",
    content: form.element,
    summary: sentence,
    draft: form.draft,
    verb: "Save",
    seen: edited?.look(),
    update,
    send: async (sending) =>
      check && isSame(form.base(), form.read())
        ? notify("done", UNCHANGED)
        : world.post("commands/set-check", { check: check?.id, settings: form.read() }, sending),
  });
}

/** @param {Api["TravelSettings"]} travel @param {TableField} tables @param {Api["Check"]} check */
function checkFields(travel, tables, check) {
  const sides = { max: MOST_SIDES };
  const main = {
    name: fields.textField({ label: "Name", about: "Only you see it.", required: true }, check.name),
    when: fields.choiceField(
      { label: "When", about: "A leg journey has only dawns and legs." },
      check.when,
      choicesOf(MOMENTS),
    ),
    chance: fields.numberField({ label: "Chance", required: true }, check.chance ?? 1, { min: 0, ...sides }),
    die: fields.numberField({ label: "Out of", required: true }, check.die ?? 6, { min: 1, ...sides }),
    table: tables.field(check.table, "No table"),
    effect: fields.choiceField(
      { label: "When it comes up", about: "A row of the table can say otherwise." },
      check.effect ?? "tell_gm",
      choicesOf(EFFECTS),
    ),
    wandering: fields.flagField({ label: "For wandering encounters", about: WANDERING }, check.wandering),
  };
  const limits = limitFields(travel, check);
  const all = Object.entries({ ...main, ...limits });
  for (const [name, { element }] of all) if (name !== "table") holding(element, name);
  /** @param {string} name */
  const applies = (name) => main.when.read() !== "leg" || !NOT_OF_A_LEG.includes(name);
  /** @param {Record<string, fields.Field>} some */
  const elements = (some) =>
    Object.entries(some).flatMap(([name, { element }]) => (applies(name) ? element : []));
  const limited = h("div", "fields");
  function followMoment() {
    arrange(limited, elements(limits));
    main.effect.element
      .querySelector("[value=lost]")
      ?.toggleAttribute("disabled", main.when.read() === "leg");
  }
  main.when.element.addEventListener("input", followMoment);
  followMoment();
  const where = fold("Only in some places, seasons or weather", limited);
  where.open = Object.values(limits).some(({ read }) => read() !== undefined);
  return {
    element: h("div", "stack", h("div", "fields", elements(main)), where),
    read: () => ({
      ...check,
      ...Object.fromEntries(all.map(([name, { read }]) => [name, applies(name) ? read() : undefined])),
    }),
  };
}

/** @param {Api["TravelSettings"]} travel @param {Api["Check"]} check */
function limitFields({ terrains, regions, seasons, climates }, check) {
  const kinds = climates.flatMap(({ weather }) => weather.map(({ name }) => name));
  /** @param {string} label @param {string[] | undefined} picked @param {string[]} names */
  const anyOf = (label, picked, names, open = false) => {
    const about = open
      ? "With none picked, any. In a leg journey, a stage's name is its region."
      : "With none picked, any.";
    const field = fields.choicesField({ label, about }, picked, asChoices(names), { open });
    field.element.hidden = !open && !names.length && !picked?.length;
    return field;
  };
  /** @param {string} label @param {boolean | null | undefined} value @param {string} yes @param {string} no */
  const either = (label, value, yes, no) =>
    fields.jsonChoiceField({ label }, value, choicesOf({ true: yes, false: no }), "Either");
  return {
    terrain: anyOf("Terrain", check.terrain, terrains),
    road: either("Road", check.road, "Only on a road", "Only off the road"),
    night: either("Day or night", check.night, "Only by night", "Only by day"),
    regions: anyOf("Regions", check.regions, regions, true),
    seasons: anyOf("Seasons", check.seasons, seasons),
    weather: anyOf("Weather", check.weather, kinds),
  };
}

/** @param {Record<string, string>} labels */
function choicesOf(labels) {
  return Object.entries(labels).map(([value, label]) => ({ value, label: spoken(label) }));
}
