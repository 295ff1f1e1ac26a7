// The screens of the GM's random tables. They are fetched when the first is opened.

import { editorScreen } from "./editor.js";
import { libraryScreen } from "./library.js";
import { viewScreen } from "./view.js";

/** @import { Screen, Seat } from "../types.js" */

/** @param {Seat} seat @param {string} [id] @param {string} [within] @returns {Screen | Promise<Screen>} */
export function tablesScreen(seat, id, within) {
  if (!id) return libraryScreen(seat);
  if (id === "new") return editorScreen(seat);
  return within === "edit" ? editorScreen(seat, id) : viewScreen(seat, id);
}
