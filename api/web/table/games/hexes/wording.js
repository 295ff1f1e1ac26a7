// How the hex game's sheet, plan and commands read to a GM.

import { WHO_GOES } from "../../forms/setting.js";

/** @type {Partial<import("../../types.js").Wording>} */
export const WORDING = {
  foremost: {
    HexSheet: ["max_endurance", "max_vigor", "mount", "skills", "inventory"],
    HexPlan: ["name", "characters"],
  },
  folds: {
    HexSheet: "Current numbers, plights and projects",
    HexPlan: "An earlier journey, a secret destination and options",
  },
  captions: {
    skills: ["Skills", "Added to a check. One that is left out is 0."],
    other: ["Other things", ""],
    "HexPlan.characters": ["The company", WHO_GOES],
    "HexOptionsPatch.terrain": ["Terrain costs", "With no cost, a terrain is impassable."],
  },
  nouns: { other: "thing", terrain: "cost", path: "step", activities: "activity" },
  suggested: { skills: ["alchemy", "charms", "crafting", "perception", "survival"] },
};
