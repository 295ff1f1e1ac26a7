// Renaming and archiving something that a campaign lists.

import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { flagField, textField } from "./fields.js";

/** @import { Sending } from "../../client/types.js" */

/**
 * It sends only what was changed.
 * @param {import("../types.js").Seat} seat
 * @param {{ name: string, archived?: boolean }} thing
 * @param {string} about What archiving it does.
 * @param {(changes: { name?: string, archived?: boolean }, sending: Sending) => Promise<unknown>} send
 */
export function askToRelist(seat, thing, about, send) {
  const name = textField({ label: "Name", required: true }, thing.name);
  const archived = flagField({ label: "Archived", about }, thing.archived);
  const changes = () => ({
    name: name.read() === thing.name ? undefined : name.read(),
    archived: archived.read() === Boolean(thing.archived) ? undefined : archived.read(),
  });
  void ask({
    title: `Edit ${thing.name}`,
    content: h("div", "fields", name.element, archived.element),
    verb: "Save",
    seat,
    send: (sending) => send(changes(), sending),
  });
}
