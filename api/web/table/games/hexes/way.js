// The way to a picked hex: the whole route at a pace, and what marching now would cost and where it would stop.

import { hasStatus } from "../../../client/cairnway.js";
import { askOffer, consequenceList } from "../../journey/taking.js";
import { knownRoute } from "../../land/played.js";
import { action, button, hint } from "../../parts/controls.js";
import { h } from "../../parts/dom.js";
import { counted, isSame, messageOf } from "../../parts/words.js";
import { ifPossible } from "../../timeline/undo.js";

/** @import { Api, Child, Hex, Offer } from "../../types.js" */
/** @import { Guide, Way } from "../../land/types.js" */
/** @typedef {import("../../types.js").Table<Api["HexJourneyView"]>} Table */

const PACES = [1, 2, 3];

/** @param {Table} table @param {() => void} onPace @returns {Guide} */
export function marchGuide(table, onPace) {
  return {
    advice: () => marchesAt(table).length > 0 && "Pick a hex to march there.",
    wayTo: wayFinder(table, onPace),
  };
}

/** @param {Table} table */
function marchesAt({ offers }) {
  return offers.filter(({ command, legal }) => command === "march" && legal);
}

/** Keeps the user's pace. @param {Table} table @param {() => void} onPace @returns {Guide["wayTo"]} */
function wayFinder(table, onPace) {
  let pace = 1;
  const paces = () => {
    /** @param {number} each */
    const choice = (each) =>
      button(each, () => ((pace = each), onPace()), {
        "aria-pressed": String(each === pace),
        "aria-label": `${counted(each, "march", "marches")} a day`,
      });
    return h(
      "div",
      { class: "row paces", role: "group", "aria-label": "Pace" },
      hint("Marches a day"),
      PACES.map(choice),
    );
  };

  return async (to) => {
    const { state } = table;
    const marches = marchesAt(table);
    if (!marches.length) return { about: "", path: [] };
    if (isSame(state.position, to)) return { about: hint("The company is here."), path: [] };
    const step = marches.find(({ body }) => isSame(body.path, [to]));
    try {
      const detour = step?.caution ? await wayRound(table, to, pace) : undefined;
      if (step && !detour) {
        return await marchNow(table, step, [to], hint(`One step: ${step.cost.split("; ")[0]}.`));
      }
      const route = detour ?? (await routeTo(table, to, pace));
      const [{ body, day, part }] = route.marches;
      const isDue = day === state.leg && part === state.part;
      const later = !isDue && ` At this pace the next march is in the ${part} of day ${day}.`;
      const offer = { ...marches[0], body, label: "March", cost: "", caution: "" };
      return await marchNow(table, offer, route.path, [hint(summaryOf(table, route), later), paces()], isDue);
    } catch (error) {
      if (hasStatus(error, 409)) return { about: hint(messageOf(error)), path: [] };
      throw error;
    }
  };
}

/** @param {Table} table @param {Hex} to @param {number} pace */
async function routeTo(table, to, pace) {
  return /** @type {Api["HexRoute"]} */ (await knownRoute(table, { ...to, pace }));
}

/** To a neighbour that one step would not get into, as by a ford. @param {Table} table @param {Hex} to @param {number} pace */
async function wayRound(table, to, pace) {
  const route = await routeTo(table, to, pace).catch(ifPossible);
  return route && route.path.length > 1 ? route : undefined;
}

/** @param {Table} table @param {Api["HexRoute"]} route */
function summaryOf({ state }, { kilometres, marches, days, endurance }) {
  const tolls = endurance
    .filter((toll) => toll.endurance > 0)
    .map((toll) => `${state.characters.find(({ id }) => id === toll.character)?.name} ${toll.endurance}`);
  const length = `${kilometres} km away: ${counted(marches.length, "march", "marches")} over ${counted(days, "day")}.`;
  return tolls.length ? `${length} Endurance for the whole way: ${tolls.join(", ")}.` : length;
}

/**
 * @param {Table} table @param {Offer} offer @param {Hex[]} path @param {Child} about @param {boolean} [isDue]
 * @returns {Promise<Way>}
 */
async function marchNow(table, offer, path, about, isDue = true) {
  const { journey, seat, state } = table;
  const { command, body } = offer;
  const { consequences } = await journey.post("preview", { command, body }, { query: seat.view });
  const moves = consequences.some(({ kind }) => ["march_reaches", "terrain_unknown"].includes(kind));
  const usual = moves && isDue;
  const label = usual ? "March" : moves ? "March now anyway" : body.path ? "Try anyway" : "Finish the march";
  const shown = { state, consequences, isRoutine: usual && !consequences.some(({ loss }) => loss) };
  const go = () => askOffer(table, { ...offer, label }, shown);
  return {
    about: [about, consequenceList(consequences)],
    button: action(label, go, usual ? "primary at-once" : ""),
    path: [state.position, ...path],
    stop: moves && Array.isArray(body.path) ? body.path.at(-1) : undefined,
  };
}
