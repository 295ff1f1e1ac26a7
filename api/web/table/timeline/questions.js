// Asking the record why a value is what it is, and whether the dice are fair.

import { choiceField } from "../forms/fields.js";
import { castOf, named } from "../forms/known.js";
import { gameOf, legName } from "../games/index.js";
import { grid, hint, list } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { fill, h, patch } from "../parts/dom.js";
import { messageOf } from "../parts/words.js";
import { changeInWords } from "./changes.js";
import { SOURCES } from "./commits.js";

/** @import { Api, Seat, State } from "../types.js" */

const GROUPINGS = [
  { value: "character", label: "Character" },
  { value: "player", label: "Whoever sent the command" },
];

/** @param {Seat} seat @param {State} state */
export function askWhy(seat, state) {
  const whose = choiceField({ label: "Whose" }, "", named(castOf(state)), "The party's");
  const valueField = () => choiceField({ label: "Value" }, "", gameOf(state).values(state, whose.read()));
  let value = valueField();
  whose.element.oninput = () => value.element.replaceWith((value = valueField()).element);
  const result = h("div", "stack");
  const update = async () => {
    const query = { ...seat.view, character: whose.read(), field: value.read() ?? "", limit: 1000 };
    const changes = await seat.campaign.journey(state.id).all("value-history", { query });
    patch(
      result,
      hint("Newest first."),
      list(changes.toReversed().map((each) => changeOf(state, query.field, each))),
    );
  };
  return ask({
    title: "Why is it so?",
    about: "Each change of one value, in the history that stands.",
    content: [h("div", "fields", whose.element, value.element), result],
    update: () => update().catch((error) => void fill(result, hint(messageOf(error)))),
  });
}

/** @param {State} state @param {string} field @param {Api["ValueChange"]} change */
function changeOf(state, field, { before, after, lead_up, reason, event }) {
  return h(
    "div",
    "commit",
    h(
      "strong",
      {},
      `${legName(state, event.leg)}: ${changeInWords(state, field, [before, after]).join(" → ")}`,
    ),
    h("p", {}, event.narration),
    hint(
      [`Sent by ${event.author.name}.`, ...lead_up, reason && `Reason: ${reason}`].filter(Boolean).join(" "),
    ),
  );
}

/** @param {Seat} seat @param {State} state */
export function askDice(seat, state) {
  const by = choiceField({ label: "By" }, "", GROUPINGS);
  const result = h("div", "stack");
  const update = async () => {
    const query = { ...seat.view, by: /** @type {"player" | "character"} */ (by.read()) };
    const rows = (await seat.campaign.journey(state.id).all("dice", { query })).map((each) => [
      [each.name, hint(SOURCES[each.source])],
      `${each.count}${each.undone ? ` (${each.undone} undone)` : ""}`,
      `${each.total}, against ${each.fair_total}`,
      each.luck.toLocaleString("en", { signDisplay: "exceptZero" }),
    ]);
    patch(
      result,
      rows.length ? grid(["Who", "Dice", "Total", "Luck"], rows) : hint("No dice have been rolled."),
    );
  };
  return ask({
    title: "Are the dice fair?",
    about: "Luck is how far a total lies from fair dice's. Between −2 and +2 is usual. Undone rolls count.",
    content: [by.element, result],
    update,
  });
}
