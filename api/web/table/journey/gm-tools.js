// The GM's offers, sorted into drawers.

import { castOf } from "../forms/known.js";
import { fold, hint, panel, row } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { hexName } from "../parts/words.js";
import { revisionButtons } from "../timeline/undo.js";
import { offerButton } from "./taking.js";

/** @import { Offer, Table } from "../types.js" */

/** Before a game's own. @type {[string, RegExp]} */
const WORLD = ["The date and rumours", /^(pass-time|tell-rumour)$/];
/** After a game's own. A command that fits none goes in the last. @type {[string, RegExp][]} */
const DRAWERS = [
  ["Adjust", /adjust|leave/],
  ["Scenes, people and ending", /./],
];
/** These are in the dice box, by the weather and by what was rolled. */
const ELSEWHERE = ["roll-on-table", "set-weather", "veto-result", "reroll-result"];

/** @param {Table} table @param {Offer[]} [shown] Those that have a button elsewhere just now. */
export function gmPanel(table, shown = []) {
  if (!table.seat.gm) return false;
  const { leading, atHand, drawers: own } = table.game.commands;
  const offers = table.offers.filter(
    (offer) => offer.group === "gm" && !ELSEWHERE.includes(offer.command) && !shown.includes(offer),
  );
  const legal = offers.filter((offer) => offer.legal);
  const first = legal.filter(({ command }) => [...leading, ...atHand].includes(command));
  const stuck = offers.find(({ command, legal }) => leading.includes(command) && !legal);
  const places = [WORLD, ...own, ...DRAWERS];
  /** @param {Offer} offer */
  const placeOf = ({ command }) => places.find(([, names]) => names.test(command))?.[0];
  const drawers = [...new Set(places.map(([title]) => title))].map((title) => {
    const held = legal.filter((offer) => !first.includes(offer) && placeOf(offer) === title);
    return held.length > 0 && fold(title, drawer(table, held));
  });
  return panel(
    "The GM's tools",
    row(
      first.map((offer) => offerButton(table, offer, leading.includes(offer.command) ? "primary" : "")),
      revisionButtons(table.seat, table.state, table.revisions),
    ),
    hint(stuck?.reason),
    fold("Adjustments, secrets and more", h("div", "folds", drawers)),
  );
}

/** @param {Table} table @param {Offer[]} offers */
function drawer(table, offers) {
  /** @param {string | null} id */
  const buttonsOf = (id) =>
    offers.filter(({ character }) => character === id).map((offer) => offerButton(table, offer));
  const lettering = "lettering" in table.state ? table.state.lettering : null;
  const aimed = offers.some(({ asks }) => asks.some(({ kind }) => kind === "hex"));
  return [
    aimed &&
      hint(
        table.hex
          ? `Aimed at hex ${hexName(table.hex, lettering)}.`
          : "Pick a hex on the map to aim these at it.",
      ),
    h("div", "drawer", buttonsOf(null)),
    castOf(table.state).map(
      ({ id, name }) => buttonsOf(id).length > 0 && fold(name, h("div", "drawer", buttonsOf(id))),
    ),
  ];
}
