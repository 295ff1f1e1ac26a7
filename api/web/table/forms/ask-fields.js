// The field for each kind of ask, and its value in words.

import { isRecord } from "../parts/words.js";
import * as fields from "./fields.js";
import { holding } from "./validity.js";

/** @import { Api } from "../types.js" */

/** @param {Api["Ask"]} ask @param {unknown} value @returns {fields.Field} */
export function askField(ask, value) {
  const field = fieldOf(ask, value);
  holding(field.element, ask.field.replaceAll(".", "/"));
  return field;
}

/** @param {Api["Ask"]} ask @param {unknown} value @returns {fields.Field} */
function fieldOf({ label, kind, choices = [], required, clearable, ordered, long }, value) {
  const caption = { label, required };
  const blank = clearable || value == null ? "—" : undefined;
  const listed = choices.length > 0;
  switch (kind) {
    case "text":
      return listed
        ? fields.wordField(caption, value, choices, blank)
        : fields.textField(caption, value, long);
    case "texts":
      if (!listed) return fields.linesField(caption, value);
      return fields.choicesField(caption, value, choices, { open: true });
    case "number":
      return listed
        ? fields.jsonChoiceField(caption, value, choices, blank)
        : fields.numberField(caption, value);
    case "numbers":
      return fields.numbersField(caption, value);
    case "flag":
      return fields.flagField(caption, value);
    case "choice":
      return fields.choiceField(caption, value, choices, clearable ? "None" : blank);
    case "choices":
      return fields.choicesField(caption, value, choices, { ordered });
    case "hex":
      return fields.hexField(caption, value);
  }
}

/** What to send for a field that was emptied. @param {Api["Ask"]} ask */
export function emptyOf({ kind, clearable }) {
  return clearable ? null : isPlural({ kind }) ? [] : kind === "text" ? "" : null;
}

/** @param {Pick<Api["Ask"], "kind">} ask */
export function isPlural({ kind }) {
  return kind.endsWith("s");
}

/** @param {Api["Ask"]} ask @param {unknown} value @returns {string} */
export function shownAs(ask, value) {
  if (Array.isArray(value)) return value.map((each) => shownAs(ask, each)).join(", ") || "none";
  if (isRecord(value)) return `column ${value.col}, row ${value.row}`;
  if (ask.kind === "flag") return value ? "yes" : "no";
  return ask.choices?.find((choice) => choice.value === String(value))?.label ?? String(value ?? "none");
}
