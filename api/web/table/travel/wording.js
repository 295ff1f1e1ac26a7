// Checks and weather in plain words.

import { counted } from "../parts/words.js";

/** @import { Api } from "../types.js" */

const OR = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** @type {Record<Api["Check"]["when"], string>} */
export const MOMENTS = {
  hex: "On entering a hex",
  dawn: "At dawn",
  part: "As each part of the day begins",
  leg: "As each leg opens",
  camp: "In camp",
  rest: "During a rest",
};

/** @type {Record<Api["CheckResult"]["effect"], string>} */
export const EFFECTS = {
  tell_gm: "tell the GM",
  tell_everyone: "tell everyone",
  encounter: "begin an encounter",
  rumour: "hand out a rumour",
  lost: "get the company lost",
  nothing: "do only what the row says",
};

/** @param {Api["Check"]} check @param {string | null | undefined} tableName */
export function checkSentence(check, tableName) {
  const { when, terrain = [], regions = [], seasons = [], weather = [], road, night } = check;
  const { chance = 1, die = 6, table, effect = "tell_gm" } = check;
  /** @param {string} lead @param {string[]} names */
  const any = (lead, names) => names.length > 0 && `${lead} ${OR.format(names)}`;
  const occasion = [
    when === "hex" ? any("On entering", terrain) || MOMENTS.hex : MOMENTS[when],
    when !== "hex" && any("in", terrain),
    road != null && (road ? "on a road" : "off the road"),
    any("in", regions),
    night != null && (night ? "by night" : "by day"),
    any("in", seasons),
    any("when the weather is", weather),
  ];
  const odds = chance >= die ? "always" : `${chance} in ${die}`;
  const roll = table ? `roll on ${tableName ?? "a deleted table"}, and ` : "";
  return `${occasion.filter(Boolean).join(" ")}, ${odds}: ${roll}${EFFECTS[effect]}.`;
}

/** @param {number} turn Hexsides clockwise. */
export function veering(turn) {
  const [sides, way] = turn > 3 ? [6 - turn, "left"] : [turn, "right"];
  return `Each step off a road veers ${counted(sides, "hexside")} to the ${way}, until the company gets its bearings.`;
}

/** What it does to a company on a map. @param {Api["Weather"] | Api["WeatherKind"]} weather */
export function weatherChanges({ travel_points: points = 0, terrain = {}, sight = 0, skills = 0 }) {
  const changes = [
    points && `${signed(points)} travel ${Math.abs(points) === 1 ? "point" : "points"} a march`,
    ...Object.entries(terrain).map(([name, change]) => change && `${signed(change)} to enter ${name}`),
    sight && `Sight ${counted(Math.abs(sight), "hex", "hexes")} ${sight > 0 ? "longer" : "shorter"}`,
    skills && `${signed(skills)} to skills in camp`,
  ];
  return changes.flatMap((each) => each || []);
}

/** What only the GM knows of it. @param {Api["WeatherKind"]} kind */
export function hiddenChanges({ checks = {}, telegraph }) {
  const chances = Object.entries(EFFECTS).flatMap(([effect, words]) =>
    checks[effect] ? `${signed(checks[effect])} to checks that ${words}` : [],
  );
  return telegraph ? [...chances, `Telegraph: ${telegraph.text}`] : chances;
}

/** @param {number} number */
function signed(number) {
  return number < 0 ? `−${-number}` : `+${number}`;
}
