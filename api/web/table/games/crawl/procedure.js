// A procedure in words: whose it is, what it has, and which of its rules are not the book's.

import { action, fold, hint, list, panel, row, tag } from "../../parts/controls.js";
import { h } from "../../parts/dom.js";
import { isRecord, spoken } from "../../parts/words.js";
import { saveFile } from "../../screens/transfer.js";

/** @import { Offer } from "../../types.js" */
/** @import { Procedure, Table } from "./types.js" */
/** @typedef {{ name?: string, text?: string, house_rule?: string }} Described */

const TRAVEL_TO =
  "Days go by, with their meals and checks, until the company gets there or something makes it stop.";

/** @param {Table} table @param {Procedure} procedure */
export function procedurePanel({ seat, journey }, procedure) {
  const download = async () => saveProcedure(await journey.get("procedure/file"), procedure.name);
  return panel("The procedure", digestOf(procedure), seat.gm && row(action("Download its file", download)));
}

/** @param {string} text */
export function saveProcedure(text, name = "procedure") {
  saveFile(new Blob([text], { type: "application/toml" }), `${name}.toml`);
}

/** @param {Procedure} procedure */
export function digestOf(procedure) {
  const { name, credit, house_rules = [], land, activities = [], rules = [] } = procedure;
  const deeds = [...activities, ...rules];
  const house = [
    ...house_rules,
    ...deeds.flatMap(({ name, house_rule }) => (house_rule ? [line({ name, text: house_rule })] : [])),
  ];
  const skills = [...new Set(skillsIn(procedure).map((skill) => skill.toLowerCase()))];
  const facts = [
    `Hexes are ${land.hex_size} ${land.hex_unit}.`,
    skills.length > 0 && `It reads these skills from a sheet: ${skills.join(", ")}.`,
  ];
  return h(
    "div",
    "plain",
    h("p", {}, h("strong", {}, name)),
    credit && h("p", "hint credit", credit),
    h(
      "div",
      "folds",
      fold("What it has", hint(facts.filter(Boolean).join(" ")), contentsOf(procedure)),
      house.length > 0 && fold(`House rules (${house.length})`, list(house, "bullets")),
    ),
  );
}

/** Those of its checks and its conditions, however deep. @param {unknown} part @returns {string[]} */
function skillsIn(part) {
  if (Array.isArray(part)) return part.flatMap(skillsIn);
  if (!isRecord(part)) return [];
  const own = [part.skill, ...[part.beyond, part.within].flatMap((each) => Object.values(each ?? {}))].filter(
    (each) => typeof each === "string",
  );
  return [...own, ...skillsIn(Object.values(part))];
}

/** @param {Procedure} procedure */
function contentsOf({ movement, forced_march, counters, roles, activities, rules }) {
  /** @type {Record<string, Described[] | undefined>} */
  const kinds = {
    Paces: movement.paces,
    Activities: [...(activities ?? []), ...(forced_march ? [forced_march] : [])],
    Roles: roles,
    Counters: counters,
    "What comes by itself": rules,
  };
  return Object.entries(kinds).map(
    ([title, things = []]) =>
      things.length > 0 && [h("h3", "eyebrow", title), list(things.map(line), "bullets")],
  );
}

/** What the procedure says of an offer. @param {Procedure} procedure @param {Offer} offer */
export function explanationOf({ activities, roles = [], forced_march }, { command, body }) {
  if (command === "take-role") return list(roles.map(line), "bullets");
  if (command === "travel-to") return h("p", {}, TRAVEL_TO);
  /** @type {Described | null | undefined} */
  const deed =
    command === "force-march" ? forced_march : activities?.find(({ name }) => name === body.activity);
  return [
    deed?.text && h("p", {}, deed.text),
    deed?.house_rule && hint(tag("House rule"), " ", deed.house_rule),
  ];
}

/** @param {Described} thing */
function line({ name = "", text }) {
  return [h("b", {}, spoken(name)), text && `: ${text}`];
}
