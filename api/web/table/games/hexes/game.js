// What hex journeys bring to the page.

import { beingLost, keyPanel, LAND_COMMANDS } from "../../land/company.js";
import { journeyMap } from "../../land/journey-map.js";
import { counted, spoken } from "../../parts/words.js";
import { weatherChanges } from "../../travel/wording.js";
import { companyPanel } from "./company.js";
import { hexPlan } from "./plan.js";
import { hexHeading, hexPanels, hexPause, hexSecrets } from "./view.js";
import { marchGuide } from "./way.js";
import { WORDING } from "./wording.js";

/** @import { Api, Game } from "../../types.js" */
/** @typedef {Api["HexJourneyView"]} State */

const OWN_VALUES = ["endurance", "vigor", "recoveries", "rising_focus", "plights", "inventory", "projects"];
const COMPANY_VALUES = ["position", "destination", "part", "marches_today", "scouted_today"];

/** @param {Api["Sheet"]} sheet */
function summary(sheet) {
  if (sheet.rules !== "hexes") return undefined;
  const { max_endurance, endurance, inventory } = sheet;
  return `Endurance ${endurance ?? max_endurance} of ${max_endurance}, ${counted(inventory?.rations ?? 0, "ration")}`;
}

/** @type {Game<State>} */
export const hexes = {
  rules: "hexes",
  noun: "hex journey",
  pitch: "A hex journey crosses a map under fog.",
  legWord: "Day",
  moment: ({ leg, part }) => `the ${part} of day ${leg}`,
  sheet: { schema: "HexSheet", summary },
  plan: hexPlan,
  wording: WORDING,
  known: () => ({}),
  values: (_, character) =>
    (character ? OWN_VALUES : COMPANY_VALUES).map((value) => ({ value, label: spoken(value) })),
  isReported: (event) => event.type !== "dice_rolled" && "house_rule" in event && !event.house_rule,
  weatherMeans: ({ weather }) => (weather ? weatherChanges(weather) : []),
  commands: {
    ...LAND_COMMANDS,
    drawers: [...LAND_COMMANDS.drawers, ["Adjust", /project/]],
    rare: ["pass-item"],
  },
  lost: beingLost,
  board: (table) => ({
    heading: () => hexHeading(table.state),
    scene: journeyMap(table, (onPace) => marchGuide(table, onPace)),
    status: () => table.state.encounter,
    pause: () => hexPause(table.state),
    situation: () => keyPanel(table.state),
    party: (offers) => companyPanel(table, offers),
    rolls: () => (table.state.action?.kind === "camp" ? {} : { fold: "Camp activities" }),
    people: () => hexPanels(table),
    secrets: () => hexSecrets(table.state),
  }),
};
