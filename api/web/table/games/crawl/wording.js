// How a crawl's sheet, plan and movement read to a GM.

import { WHO_GOES } from "../../forms/setting.js";
import { counted } from "../../parts/words.js";

/** @type {Partial<import("../../types.js").Wording>} */
export const WORDING = {
  foremost: { CrawlPlan: ["name", "characters"] },
  folds: { CrawlPlan: "An earlier journey and a secret destination" },
  captions: {
    "CrawlSheet.speed": [
      "Speed",
      "As your game counts it, such as 30 or 120. Left empty, it is the usual one.",
    ],
    skills: ["Skills", "Added to a check. One that is left out is 0."],
    counters: ["Counters", "Such as food. One that is left out starts as the procedure says."],
    "CrawlPlan.characters": ["The company", WHO_GOES],
  },
  nouns: { path: "step" },
  suggested: {
    skills: ["survival", "perception", "constitution", "constitution save"],
    counters: ["food", "water", "exhaustion"],
  },
};

/** As the service writes it. @param {import("./types.js").Procedure} procedure @param {number} points */
export function inUnits({ movement: { unit = "mile", units = "miles", points_per_unit = 1 } }, points) {
  return counted(Number((points / points_per_unit).toFixed(2)), unit, units);
}
