// The campaign's characters, and the form for their sheets.

import { draftEditor, presentTerms } from "../forms/drafts.js";
import { formMaker } from "../forms/schemas.js";
import { gameOf, GAMES } from "../games/index.js";
import { action, entry, fold, hint, panel, row, tag } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { isSame } from "../parts/words.js";

/** @import { Api, Seat } from "../types.js" */
/** @typedef {Record<string, object | undefined>} Sheets A character's `profile`, and each sheet by its rules. */

/** @param {Seat} seat @param {Api["Character"][]} characters */
export function charactersPanel(seat, characters) {
  const lines = characters.map((character) =>
    entry(
      character.name,
      character.retired ? tag("Retired") : summaryOf(character),
      action("Edit", () => askCharacter(seat, character), { "aria-label": `Edit ${character.name}` }),
    ),
  );
  return panel(
    "Characters",
    lines.length ? lines : hint("A name is enough to play. Sheets can come later."),
    row(action("Add a character", () => askCharacter(seat), lines.length ? "" : "primary")),
  );
}

/** @param {Api["Character"]} character */
function summaryOf({ sheets }) {
  return sheets.map((sheet) => gameOf(sheet).sheet?.summary?.(sheet)).find(Boolean);
}

/** @param {Api["Character"] | undefined} character @returns {Sheets} */
function byRules(character) {
  const sheets = (character?.sheets ?? []).map((sheet) => [sheet.rules, sheet]);
  return { profile: character, ...Object.fromEntries(sheets) };
}

/** @param {Seat} seat @param {Api["Character"]} [character] */
export async function askCharacter(seat, character) {
  const make = await formMaker();
  const games = GAMES.flatMap(({ sheet, ...game }) => (sheet ? { ...game, sheet } : []));
  /** @param {Sheets} value */
  const build = (value) => {
    const profile = make("CharacterProfile", value.profile, {
      without: character ? ["sheets"] : ["sheets", "retired"],
    });
    const sheets = games.map(({ rules, sheet, wording }) => make(sheet.schema, value[rules], { wording }));
    const folds = games.map(({ noun }, index) => fold(`Sheet for ${noun}s`, sheets[index].element));
    return {
      element: h("div", "stack", profile.element, h("div", "folds", folds)),
      /** @returns {Sheets} */
      read: () => ({
        profile: profile.read(),
        ...Object.fromEntries(games.map(({ rules }, index) => [rules, sheets[index].read()])),
      }),
    };
  };
  const form = await draftEditor(seat, `character ${character?.id ?? "new"}`, build, byRules(character));
  const ids = { character_id: character?.id ?? "" };

  /** A sheet that was not touched stays as it is stored, or absent, whatever its game. */
  function body() {
    const [{ profile, ...read }, base] = [form.read(), form.base()];
    const changed = Object.entries(read).filter(([rules, sheet]) => !isSame(sheet, base[rules]));
    const { profile: _, ...sheets } = { ...byRules(character), ...Object.fromEntries(changed) };
    return /** @type {Api["CharacterProfile"]} */ ({ ...profile, sheets: Object.values(sheets) });
  }

  const look = () => ({ version: character?.version, terms: presentTerms(form.base()) });
  async function update() {
    character = await seat.campaign.get("characters/{character_id}", { ids });
    form.follow(byRules(character));
    return look();
  }

  return ask({
    seat,
    title: character?.name ?? "A new character",
    about: character && "Journeys under way keep their own copy. Change that with Adjust, at the table.",
    content: form.element,
    verb: "Save",
    draft: form.draft,
    ...(character && { seen: look(), update }),
    send: (sending) =>
      character
        ? seat.campaign.put("characters/{character_id}", body(), { ...sending, ids })
        : seat.campaign.post("characters", body(), sending),
  });
}
