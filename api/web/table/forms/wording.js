// How the document's schemas read to a GM. Whatever is not named here still gets a field, under its own name.

import { spoken } from "../parts/words.js";

/** The fields that a form leads with, in order; the rest are folded away. @type {Record<string, string[]>} */
export const FOREMOST = {
  CharacterProfile: ["name", "retired"],
  LegSheet: ["titles", "archetypes", "set_actions", "items", "rations", "purses"],
  SetAction: ["name", "lines"],
  HexSheet: ["max_endurance", "max_vigor", "mount", "skills", "inventory"],
  LegPlan: ["name", "characters", "challenge", "packing", "stages", "deadline", "knows_the_way", "easy_road"],
  PlannedStage: ["name", "pushing_back", "hidden"],
  Threat: ["text", "die", "target", "aimed_at"],
  HexPlan: ["name", "characters"],
};

/** What a fold holds. @type {Record<string, string>} */
export const FOLDS = {
  CharacterProfile: "Link to a VTT",
  LegSheet: "Aura, Resolve, Confidence, Armour and Hurt",
  SetAction: "Or a bare count of steps",
  HexSheet: "Current numbers, plights and projects",
  LegPlan: "Secrets, party resources, an earlier journey and options",
  PlannedStage: "Roadless, secrets and telegraphs",
  HexPlan: "An earlier journey, a secret destination and options",
};

/** A label and perhaps a hint, by `Schema.field` or by field. @type {Record<string, [string, string?]>} */
const CAPTIONS = {
  vtt_id: ["The VTT's id for them"],
  reported_dice: ["Who may enter dice rolled at the table", ""],
  archetypes: ["Archetypes", "Any allows +2 on a die, and Scholar allows truths."],
  purses: ["Purses of gold", ""],
  max_aura: ["Aura"],
  confidence: ["Confidence", ""],
  max_endurance: ["Endurance at most"],
  max_vigor: ["Vigor at most"],
  skills: ["Skills", "Added to a check. One that is left out is 0."],
  other: ["Other things", ""],
  "LegPlan.characters": ["The crew, in marching order", "With nobody picked, everyone goes."],
  "HexPlan.characters": ["The company", "With nobody picked, everyone goes."],
  characters: ["Characters", ""],
  continues: ["Carry on from", "It starts as that journey left things."],
  stages: ["Stages, in order"],
  "LegPlan.deadline": ["There is a deadline"],
  sentence: ["What happens when it runs out", ""],
  "LegPlan.resources": ["Party resources", "Horses, carts, boats and the like."],
  knows_the_way: ["The crew knows the way", "It walks the stages that do not push back."],
  told: ["Tell it instead of playing it"],
  options: ["Change the options", "Whatever is not set stays as usual, or as the earlier journey had it."],
  "HexOptionsPatch.terrain": ["Terrain costs", "With no cost, a terrain is impassable."],
  minutes: ["Minutes that the code lasts", ""],
  text: ["Words"],
  faces: ["Faces rolled"],
  reason: ["Reason", "Only the GM sees it."],
};

/** What one of a list is called. @type {Record<string, string>} */
const NOUNS = { other: "thing", terrain: "cost", path: "step", activities: "activity", road_table: "row" };

/** Names to suggest for a table's rows. @type {Record<string, string[]>} */
export const SUGGESTED = { skills: ["alchemy", "charms", "crafting", "perception", "survival"] };

/** @param {string} owner @param {string} field @param {string} [description] */
export function captionFor(owner, field, description = "") {
  // Some descriptions speak of JSON, which is for a plugin's author.
  const plain = /`|null|by its sides/i.test(description) ? "" : description;
  const [label = spoken(field), about = plain] = CAPTIONS[`${owner}.${field}`] ?? CAPTIONS[field] ?? [];
  return { label, about };
}

/** @param {string} field */
export function nounFor(field) {
  return NOUNS[field] ?? field.replaceAll("_", " ").replace(/s$/, "");
}

/** @param {string} value */
export function valueName(value) {
  return value === "gm" ? "GM" : spoken(value);
}
