// The text of a procedure's file, as it is typed.

import { captioned } from "../../forms/fields.js";
import { holding } from "../../forms/validity.js";
import { button, row } from "../../parts/controls.js";
import { h } from "../../parts/dom.js";

const ABOUT = "In TOML. To begin from a preset, choose it above and edit a copy.";

/** @param {string} text */
export function fileEditor(text) {
  const area = h("textarea", { class: "source", wrap: "off", spellcheck: "false", autocapitalize: "off" });
  area.value = text;
  const field = holding(captioned({ label: "Its text", about: ABOUT, required: true }, area), "procedure");
  const element = h("div", "plain", field);
  /** @type {string[]} */
  const replaced = [];
  // The browser's own undo does not reach what a script has replaced.
  const back = row(button("Bring back the text that this replaced", bringBack));

  /** The text that was there goes to the far end, so that pressing on comes round to each. */
  function bringBack() {
    const before = area.value;
    show(replaced.pop() ?? "");
    replaced.unshift(before);
  }

  /** @param {string} next */
  function write(next) {
    const before = area.value;
    show(next);
    if (before && before !== area.value) {
      replaced.push(before);
      element.append(back);
    }
  }

  /** @param {string} text */
  function show(text) {
    area.value = text;
    area.focus();
    area.setSelectionRange(0, 0);
    area.scrollTo(0, 0);
    area.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @param {number} line Counted from 1. */
  function select(line) {
    const lines = area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    area.focus();
    area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    area.scrollTo(0, (area.scrollHeight * (line - 1)) / lines.length - area.clientHeight / 2);
  }

  return { element, read: () => area.value, write, select };
}
