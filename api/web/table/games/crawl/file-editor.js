// The text of a procedure's file, uploaded or typed.

import { captioned } from "../../forms/fields.js";
import { holding } from "../../forms/validity.js";
import { report } from "../../parts/controls.js";
import { h } from "../../parts/dom.js";

// Well over what the service takes, so that its own limit is the one that a near miss is told.
const MOST_BYTES = 200_000;

/** @param {string} text */
export function fileEditor(text) {
  const area = h("textarea", { class: "source", wrap: "off", spellcheck: "false", autocapitalize: "off" });
  const picker = h("input", { type: "file", accept: ".toml,.txt,text/plain" });
  area.value = text;

  /** @param {string} next */
  function write(next) {
    area.value = next;
    area.focus();
    area.setSelectionRange(0, 0);
    area.scrollTo(0, 0);
    area.dispatchEvent(new Event("input", { bubbles: true }));
  }

  async function upload() {
    const [file] = picker.files ?? [];
    // Or the same file, once mended, could not be picked again.
    picker.value = "";
    if (!file) return;
    if (file.size > MOST_BYTES) throw new Error(`${file.name} is too large to be a procedure's file.`);
    write(await file.text());
  }
  picker.onchange = () => upload().catch(report);

  /** @param {number} line Counted from 1. */
  function select(line) {
    const lines = area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    area.focus();
    area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    area.scrollTo(0, (area.scrollHeight * (line - 1)) / lines.length - area.clientHeight / 2);
  }

  const about = "In TOML. To begin from a preset, choose it above and edit a copy.";
  return {
    element: h(
      "div",
      "stack",
      captioned({ label: "Upload a file" }, picker),
      holding(captioned({ label: "Its text", about, required: true }, area), "procedure"),
    ),
    read: () => area.value,
    write,
    select,
  };
}
