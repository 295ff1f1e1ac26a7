// A campaign as one file: exporting it, and picking one to import.

import { captioned } from "../forms/fields.js";
import { action } from "../parts/controls.js";
import { h } from "../parts/dom.js";

/** @import { Campaign } from "../../client/types.js" */

const MEDIA_TYPE = "application/x-ndjson";
const MOST_MIB = 256;
const PATIENCE_MS = 30 * 60_000;
const SAVING_MS = 60_000;

/** @param {Blob} file @param {string} name */
export function saveFile(file, name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

/** @param {Campaign} campaign @param {string} name */
export function exportButton(campaign, name) {
  const save = async () =>
    saveFile(await campaign.get("export", { timeout: PATIENCE_MS }), `${name}.cairnway`);
  return action("Export", save, { "aria-label": `Export ${name}` });
}

export function exportField() {
  const picker = h("input", { type: "file" });
  const about = "A .cairnway file, just as it was exported.";
  function read() {
    const [file] = picker.files ?? [];
    // The service would hang up on it, which a browser reports as a lost connection.
    if (file.size > MOST_MIB * 2 ** 20)
      throw new Error(`That file is over ${MOST_MIB} MiB. If it is an export, use "cairnway import".`);
    return new Blob([file], { type: MEDIA_TYPE });
  }
  return { element: captioned({ label: "Exported file", about, required: true }, picker), read };
}
