// What hex journeys bring to the page.

import { counted, spoken } from "../../parts/words.js";
import { companyPanel } from "./company.js";
import { journeyMap } from "./map.js";
import { hexPlan } from "./plan.js";
import { hexHeading, hexKey, hexPanels, hexPause, hexSecrets } from "./view.js";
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
  heedsWeather: true,
  commands: {
    leading: ["end-encounter"],
    atHand: ["begin-encounter"],
    drawers: [
      ["The company's way", /lost|bearings|move-company|destination/],
      ["The map", /paint|reveal|rumour/],
      ["Adjust", /project/],
    ],
    rare: ["pass-item"],
  },
  lost: (state) => ({ turn: state.secrets?.turn ?? 0, remedy: "give-bearings" }),
  board: (table) => ({
    heading: () => hexHeading(table.state),
    scene: journeyMap(table),
    status: () => table.state.encounter,
    pause: () => hexPause(table.state),
    situation: () => hexKey(table.state),
    party: (offers) => companyPanel(table, offers),
    rolls: () => (table.state.action?.kind === "camp" ? {} : { fold: "Camp activities" }),
    people: () => hexPanels(table),
    secrets: () => hexSecrets(table.state),
  }),
};
