// What leg journeys bring to the page.

import { named } from "../../forms/known.js";
import { percent, spoken } from "../../parts/words.js";
import { legPlan } from "./plan.js";
import { centreRoad, road } from "./road.js";
import { legHeading, legPanels, legSecrets, telegraphsPanel } from "./view.js";
import { WORDING } from "./wording.js";

/** @import { Api, Game, Known } from "../../types.js" */
/** @typedef {Api["LegJourneyView"]} State */

const OWN_VALUES = [
  "aura",
  "resolve",
  "confidence",
  "armour",
  "hurt",
  "rations",
  "purses",
  "items",
  "conditions",
];
const CREW_VALUES = ["supplies", "deadline", "challenge", "stage", "telegraphs", "truths", "resources"];

const DICE = /(^|\/)(supplies|confidence|armour|die)$/;

/** @type {Game<State>} */
export const legs = {
  rules: "legs",
  noun: "leg journey",
  pitch: "A leg journey follows a road of stages.",
  legWord: "Leg",
  moment: ({ leg }) => `leg ${leg}`,
  sheet: { schema: "LegSheet", summary: (sheet) => "titles" in sheet && sheet.titles?.join(", ") },
  plan: legPlan,
  wording: WORDING,
  known,
  values: (_, character) =>
    (character ? OWN_VALUES : CREW_VALUES).map((value) => ({ value, label: spoken(value) })),
  inWords(path, value) {
    if (typeof value === "number" && DICE.test(path)) return value ? `d${value}` : "out";
  },
  means({ characters }, character) {
    const who = characters.find(({ id }) => id === character);
    return who && `${who.aura} Aura, ${who.resolve} Resolve`;
  },
  aboutOdds: ({ with_one_more_aura: odds }) => (odds ? `${percent(odds.win)} with 1 more Aura` : undefined),
  commands: {
    leading: ["end-leg", "resume-after-scene"],
    atHand: ["roll-on-road-table"],
    drawers: [
      ["Telegraphs", /telegraph|road-table/],
      ["Stages and secrets", /stage|secret/],
    ],
    rare: ["set-marching-order", "use-resource", "improvise", "improvise-roll", "take-breath", "hold-action"],
  },
  board: (table) => ({
    heading: () => legHeading(table.state),
    banner: () => road(table.state),
    situation: () => telegraphsPanel(table),
    status({ scene, told } = table.state) {
      return scene ?? (told && [told.weather, told.narration].join(" ").trim());
    },
    rolls: () => ({ advice: "Pick a roll to add a set action, Aura or help." }),
    people: () => legPanels(table),
    secrets: () => legSecrets(table.state),
    drawn: centreRoad,
  }),
};

/** @param {State} state @returns {Known} */
function known(state) {
  const stages = named([...(state.stage ? [state.stage] : []), ...state.stages_ahead]);
  const telegraphs = state.telegraphs.map(({ id, text, character }) => {
    const target = state.characters.find((who) => who.id === character);
    return { value: id, label: target ? `${text}, at ${target.name}` : text };
  });
  const sources = [...new Map(state.telegraphs.map(({ source, text }) => [source, text]))];
  return {
    stage: stages,
    after: stages,
    road_table: [],
    telegraph: telegraphs,
    also_at: telegraphs,
    against: telegraphs,
    source: sources.map(([value, label]) => ({ value, label })),
    secret: [
      ...state.secrets.map(({ id, text }) => ({ value: id, label: text })),
      ...state.prepared.map(({ id, threat }) => ({ value: id, label: threat.text })),
      ...named(state.stages_ahead.filter(({ hidden }) => hidden)),
    ],
  };
}
