// How the document's schemas read to a GM. Whatever is not named still gets a field, under its own name.

import { spoken } from "../parts/words.js";

/** @import { Wording } from "../types.js" */

/** @type {Pick<Wording, "foremost" | "folds" | "captions">} */
const SHARED = {
  foremost: { CharacterProfile: ["name", "retired"], Threat: ["text", "die", "target", "aimed_at"] },
  folds: { CharacterProfile: "Link to a VTT" },
  captions: {
    vtt_id: ["The VTT's id for them"],
    chat_id: [
      "Their id in your chat",
      "A bot that the GM runs can then act for them. Leave it empty if you have none.",
    ],
    reported_dice: ["Who may enter dice rolled at the table", ""],
    characters: ["Characters", ""],
    continues: ["Carry on from", "It starts as that journey left things."],
    options: ["Change the options", "Whatever is not set stays as usual, or as the earlier journey had it."],
    minutes: ["Minutes that the code lasts", ""],
    text: ["Words"],
    faces: ["Faces rolled"],
    reason: ["Reason", "Only the GM sees it."],
    crossings: ["Water and cliffs", "At 0, rivers and cliffs make no difference."],
    "CrossingsPatch.river": ["Extra to cross a river", "A road or a ford bridges it."],
    "CrossingsPatch.cliff": ["Extra to climb a cliff", "A road bridges it."],
    "CrossingsPatch.boat": ["Cost of a hex by boat", ""],
    "river as null": ["Rivers block the way"],
    "cliff as null": ["Cliffs block the way"],
    "Threat.text": ["What is coming", ""],
    aimed_at: ["Aimed at", "For a blow or pressure. First and last are in the marching order."],
  },
};

/** A game's own wording, over what all share. @param {Partial<Wording>} [own] @returns {Wording} */
export function wordingOf({ foremost, folds, captions, nouns = {}, suggested = {}, allowed = {} } = {}) {
  return {
    foremost: { ...SHARED.foremost, ...foremost },
    folds: { ...SHARED.folds, ...folds },
    captions: { ...SHARED.captions, ...captions },
    nouns,
    suggested,
    allowed,
  };
}

/** @param {Wording} wording @param {string} owner @param {string} field @param {string} [description] */
export function captionFor({ captions }, owner, field, description = "") {
  // Some descriptions speak of JSON, which is for a plugin's author. A default shows in the field itself.
  const text = description.replace(/ ?Default: `.*`\.$/, "");
  const plain = /`|null|by its sides/i.test(text) ? "" : text;
  const [label = spoken(field), about = plain] = captions[`${owner}.${field}`] ?? captions[field] ?? [];
  return { label, about };
}

/** @param {Wording} wording @param {string} field */
export function nounFor({ nouns }, field) {
  return nouns[field] ?? field.replaceAll("_", " ").replace(/s$/, "");
}

/** @param {string} value */
export function valueName(value) {
  return value === "gm" ? "GM" : spoken(value);
}
