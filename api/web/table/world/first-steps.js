// What a new campaign's GM does, from a map file to setting out.

import { GAMES } from "../games/index.js";
import { links } from "../links.js";
import { action, button, entry, panel, tag } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { askCharacter } from "../screens/characters.js";
import { askFile } from "../screens/map-upload.js";
import { askWorld } from "./making.js";

/** @import { Api, Child, Seat } from "../types.js" */

/** Until the first journey sets out. @param {Seat} seat @param {Api["Character"][]} characters @param {string} [world] */
export async function firstSteps(seat, characters, world) {
  const { campaign } = seat;
  const journeys = [false, true].map((archived) =>
    campaign.get("journeys", { query: { archived, limit: 1 } }),
  );
  if ((await Promise.all(journeys)).some(({ items }) => items.length)) return false;
  const map = (await campaign.get("maps", { query: { limit: 1 } })).items.length > 0;
  return stepsPanel(seat, { map, world, characters: characters.length > 0 });
}

/** @param {Seat} seat @param {{ map: boolean, world?: string, characters: boolean }} has */
function stepsPanel(seat, has) {
  const next = !has.world ? (has.map ? 2 : 1) : has.characters ? 4 : 3;
  /** @param {number} number */
  const look = (number) => (number === next ? "primary" : "");
  /** @param {string} title @param {string} about @param {boolean} done @param {Child} controls */
  const step = (title, about, done, controls) =>
    entry([title, " ", done && tag("Done", "good")], !done && about, controls);
  const starts = GAMES.filter(({ plan }) => plan).map(({ rules, noun }) =>
    h("a", { class: `button ${look(4)}`, href: links.setOut(rules, has.world) }, `On a ${noun}`),
  );
  return panel(
    "First steps",
    step(
      "1. Bring a map",
      has.world
        ? "Skipped. One can be laid under the world later."
        : "A spreadsheet, or a file from Text Mapper, Worldographer or Tiled. Skip this if you play without one.",
      has.map,
      !has.world &&
        button("Choose a map file", () => askFile(seat, undefined, () => askWorld(seat)), look(1)),
    ),
    step(
      "2. Make the world",
      "Every party shares its land, its chart and its calendar.",
      Boolean(has.world),
      !has.world && action(has.map ? "Make a world" : "Make one with no map", () => askWorld(seat), look(2)),
    ),
    step(
      "3. Add the characters",
      "A name is enough.",
      has.characters,
      action("Add a character", () => askCharacter(seat), look(3)),
    ),
    step("4. Set out", GAMES.map(({ pitch }) => pitch).join(" "), false, next === 4 && starts),
  );
}
