// The way to a picked hex: one step now, or else day after day, with the supplies that it needs.

import { hasStatus } from "../../../client/cairnway.js";
import { askOffer, consequenceList } from "../../journey/taking.js";
import { knownRoute } from "../../land/played.js";
import { action, hint } from "../../parts/controls.js";
import { isSame, messageOf } from "../../parts/words.js";
import { inUnits } from "./wording.js";

/** @import { Api, Hex, Offer } from "../../types.js" */
/** @import { Guide, Way } from "../../land/types.js" */
/** @import { Procedure, Table } from "./types.js" */

/** @param {Table} table @param {Procedure} procedure @returns {Guide} */
export function travelGuide(table, procedure) {
  return {
    advice: () => Boolean(farOffer(table)) && "Pick a hex to travel there.",
    wayTo: (hex) => wayTo(table, hex),
    inUnits: (points) => inUnits(procedure, points),
  };
}

/** Whoever may move the company has one, though it is aimed elsewhere. @param {Table} table */
function farOffer({ state, offers }) {
  return state.status === "underway" && offers.find(({ command }) => command === "travel-to");
}

/** @param {Table} table @param {Hex} to @returns {Promise<Way>} */
async function wayTo(table, to) {
  const far = farOffer(table);
  if (!far) return { about: "", path: [] };
  if (isSame(table.state.position, to)) return { about: hint("The company is here."), path: [] };
  const step = table.offers.find(
    ({ command, legal, body }) => command === "travel" && legal && isSame(body.path, [to]),
  );
  const direct = step && hint(`One step: ${step.cost}.`);
  try {
    const way = (step && (await oneStep(table, step, to))) ?? (await wholeWay(table, far, to));
    return { ...way, about: [direct, way.about] };
  } catch (error) {
    if (hasStatus(error, 409)) return { about: [direct, hint(messageOf(error))], path: [] };
    throw error;
  }
}

/** None unless the company could get into that hex now, or some way towards it. @param {Table} table @param {Offer} step @param {Hex} to @returns {Promise<Way | undefined>} */
async function oneStep(table, step, to) {
  const { state } = table;
  const consequences = await previewOf(table, step);
  const [arrives, setsOff] = ["travel_reaches", "headway_made"].map((wanted) =>
    consequences.some(({ kind }) => kind === wanted),
  );
  if (!arrives && !setsOff) return undefined;
  return {
    about: consequenceList(consequences),
    button: goButton(
      table,
      { ...step, label: arrives ? "Travel" : "Set off" },
      { state, consequences },
      true,
    ),
    path: [state.position, to],
    stop: arrives ? to : undefined,
  };
}

/** @param {Table} table @param {Offer} far @param {Hex} to @returns {Promise<Way>} */
async function wholeWay(table, far, to) {
  const { state } = table;
  const offer = { ...far, label: "Travel to this hex", body: { hex: to }, asks: [], legal: true };
  const [found, consequences] = await Promise.all([knownRoute(table, to), previewOf(table, offer)]);
  const { path, days, guessed, itinerary } = /** @type {Api["CrawlRoute"]} */ (found);
  return {
    about: consequenceList(consequences),
    button: goButton(table, offer, { state, consequences }, days === 1 && !guessed),
    path: [state.position, ...path],
    stop: itinerary.find(({ day }) => day === state.leg)?.path.at(-1),
  };
}

/** @param {Table} table @param {Offer} offer */
async function previewOf({ journey, seat }, { command, body }) {
  return (await journey.post("preview", { command, body }, { query: seat.view })).consequences;
}

/**
 * It asks first if the day might end, or anything be lost.
 * @param {Table} table @param {Offer} offer
 * @param {Omit<import("../../journey/taking.js").Shown, "isRoutine">} shown @param {boolean} isToday
 */
function goButton(table, offer, shown, isToday) {
  const isRoutine = isToday && !shown.consequences.some(({ loss }) => loss);
  const go = () =>
    askOffer(table, { ...offer, cost: "", caution: "", prospect: null }, { ...shown, isRoutine });
  return action(offer.label, go, "primary at-once");
}
