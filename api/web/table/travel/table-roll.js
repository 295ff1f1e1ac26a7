// The GM's roll on one of the campaign's tables.

import { offerForm } from "../forms/asks.js";
import { line } from "../journey/story.js";
import { termsOf } from "../journey/taking.js";
import { action, hint } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { tableFields } from "./table-field.js";

/** @import { Child, Offer, Table } from "../types.js" */
/** @typedef {{ isSecret: () => boolean, show: (lines: Child) => void }} Box The dice box, which shows what came up. */

/** An open roll is secret too, if it lands on a row that tells only the GM or loses the way. */
const UNSEEN = "Players saw nothing of this roll.";

/** The table that was last rolled on, which is the likeliest next. @type {WeakMap<Table, { id: string, name: string }>} */
const lastRolled = new WeakMap();

/** @param {Table} table @param {Box} box */
export function tableButton(table, box) {
  const offer = table.offers.find(({ command, legal }) => command === "roll-on-table" && legal);
  return (
    offer && action(offer.label, () => askRoll(table, offer, box), { "data-key": `null ${offer.label}` })
  );
}

/** @param {Table} table @param {Offer} offer @param {Box} box */
async function askRoll(table, offer, box) {
  const { seat, journey } = table;
  const last = lastRolled.get(table);
  const tables = await tableFields(seat, last && [last]);
  const which = tables.field(last?.id);
  const asks = offer.asks.filter(({ field }) => field !== "table");
  const form = offerForm({ ...offer, asks, body: { secret: box.isSecret() } });
  const look = () => ({ version: table.state.version, terms: termsOf(table, offer) });
  return ask({
    seat,
    title: offer.label,
    about:
      "Players see the table's name and their part of the row, unless the roll is secret or the row is yours alone.",
    content: [which.element, form.element],
    verb: "Roll",
    seen: look(),
    update: async () => look(),
    send: (sending) =>
      journey.take({ command: offer.command, body: { ...form.read(), table: which.read() } }, sending),
    done({ events }) {
      lastRolled.set(table, { id: which.read() ?? "", name: tables.nameOf(which.read()) });
      const read = events.filter(({ type }) => type.endsWith("table_read"));
      box.show([read.map((event) => line(event)), read.every(({ secret }) => secret) && hint(UNSEEN)]);
    },
  });
}
