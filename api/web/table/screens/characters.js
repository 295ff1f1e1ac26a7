// The campaign's characters, and the form for their sheets.

import { formMaker } from "../forms/schemas.js";
import { action, entry, fold, hint, panel, row, tag } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";

/** @import { Api, Seat } from "../types.js" */

/** @param {Seat} seat @param {Api["Character"][]} characters */
export function charactersPanel(seat, characters) {
  const lines = characters.map((character) =>
    entry(
      character.name,
      character.retired ? tag("Retired") : sheetOf(character, "legs")?.titles?.join(", "),
      action("Edit", () => askCharacter(seat, character), { "aria-label": `Edit ${character.name}` }),
    ),
  );
  return panel(
    "Characters",
    lines.length ? lines : hint("A name is enough to play. Sheets can come later."),
    row(action("Add a character", () => askCharacter(seat), lines.length ? "" : "primary")),
  );
}

/**
 * @template {Api["Sheet"]["rules"]} Rules
 * @param {Api["Character"] | undefined} character @param {Rules} rules
 */
function sheetOf(character, rules) {
  const sheet = character?.sheets.find((each) => each.rules === rules);
  return /** @type {Extract<Api["Sheet"], { rules: Rules }> | undefined} */ (sheet);
}

/** @param {Seat} seat @param {Api["Character"]} [character] */
async function askCharacter(seat, character) {
  const form = await formMaker();
  const profile = form("CharacterProfile", character, {
    without: character ? ["sheets"] : ["sheets", "retired"],
  });
  const legs = form("LegSheet", sheetOf(character, "legs"));
  const hexes = form("HexSheet", sheetOf(character, "hexes"));
  ask({
    title: character?.name ?? "A new character",
    about: character && "Journeys under way keep their own copy. Change that with Adjust, at the table.",
    content: [
      profile.element,
      h(
        "div",
        "folds",
        fold("Sheet for leg journeys", legs.element),
        fold("Sheet for hex journeys", hexes.element),
      ),
    ],
    verb: "Save",
    send: async () => {
      const unshown = (character?.sheets ?? []).filter(
        ({ rules }) => !["legs", "hexes"].includes(rules ?? ""),
      );
      const body = { ...profile.read(), sheets: [legs.read(), hexes.read(), ...unshown] };
      await (character
        ? seat.campaign.put("characters/{character_id}", body, {
            ids: { character_id: character.id },
            version: character.version,
          })
        : seat.campaign.post("characters", body));
      await seat.refresh();
    },
  });
}
