// What crawls bring to the page. Every part, pace, counter, role and activity comes from the procedure.

import { beingLost, keyPanel, LAND_COMMANDS, landSecrets } from "../../land/company.js";
import { journeyMap } from "../../land/journey-map.js";
import { spoken } from "../../parts/words.js";
import { companyPanel } from "./company.js";
import { gistOf } from "./gist.js";
import { crawlPlan } from "./plan.js";
import { explanationOf, procedurePanel } from "./procedure.js";
import { crawlHeading, crawlPause, travellersPanel } from "./view.js";
import { travelGuide } from "./way.js";
import { WORDING } from "./wording.js";

/** @import { Api, Board, Game } from "../../types.js" */
/** @import { State, Table } from "./types.js" */

const OWN_VALUES = ["role", "speed", "skills"];
const COMPANY_VALUES = ["position", "destination", "part", "pace", "movement_left"];

/** @type {Game<State>} */
export const crawl = {
  rules: "crawl",
  noun: "hexcrawl",
  pitch: "A hexcrawl does so by the rules of fifth edition, an old-school game or your own.",
  legWord: "Day",
  moment: ({ leg, part }) => `day ${leg} (${part})`,
  sheet: { schema: "CrawlSheet", summary },
  plan: crawlPlan,
  wording: WORDING,
  known: () => ({}),
  values,
  gist: gistOf,
  showsCosts: true,
  weatherMeans: (state) => state.weather_means.map(spoken),
  commands: { ...LAND_COMMANDS, rare: [] },
  lost: beingLost,
  board,
};

/** @param {Api["Sheet"]} sheet */
function summary(sheet) {
  if (sheet.rules !== "crawl") return undefined;
  const numbers = Object.entries({ speed: sheet.speed, ...sheet.counters }).filter(([, number]) => number);
  return spoken(numbers.map((each) => each.join(" ")).join(", "));
}

/** @param {State} state @param {string} [character] */
function values({ characters }, character) {
  const who = characters.find(({ id }) => id === character);
  const counters = Object.keys(who?.counters ?? {}).map((name) => ({
    value: `counters/${name}`,
    label: spoken(name),
  }));
  return [
    ...counters,
    ...(who ? OWN_VALUES : COMPANY_VALUES).map((value) => ({ value, label: spoken(value) })),
  ];
}

/** @param {Table} table @returns {Promise<Board>} */
async function board(table) {
  const query = table.seat.view;
  const procedure = await table.journey.get("procedure", { query });
  /** @type {Api["Consequence"][]} */
  let outlook = [];
  return {
    read: async () => void ({ consequences: outlook } = await table.journey.get("outlook", { query })),
    explain: (offer) => explanationOf(procedure, offer),
    heading: () => crawlHeading(table.state, procedure),
    scene: journeyMap(table, () => travelGuide(table, procedure)),
    status: () => table.state.encounter,
    pause: () => crawlPause(table.state),
    situation: () => keyPanel(table.state),
    party: (offers) => companyPanel(table, procedure, offers, outlook),
    people: () => [travellersPanel(table, procedure), procedurePanel(table, procedure)],
    secrets: () => landSecrets(table.state),
  };
}
