// How the leg game's sheet, plan and commands read to a GM.

import { WHO_GOES } from "../../forms/setting.js";

/** @type {Partial<import("../../types.js").Wording>} */
export const WORDING = {
  foremost: {
    LegSheet: ["titles", "archetypes", "set_actions", "items", "rations", "purses"],
    SetAction: ["name", "lines"],
    LegPlan: [
      "name",
      "characters",
      "challenge",
      "packing",
      "stages",
      "deadline",
      "knows_the_way",
      "easy_road",
    ],
    PlannedStage: ["name", "pushing_back", "hidden"],
  },
  folds: {
    LegSheet: "Aura, Resolve, Confidence, Armour and Hurt",
    SetAction: "Or a bare count of steps",
    LegPlan: "Secrets, party resources, an earlier journey and options",
    PlannedStage: "Roadless, Challenge, text to read out, secrets and telegraphs",
  },
  captions: {
    archetypes: ["Archetypes", "Any allows +2 on a die, and Scholar allows truths."],
    purses: ["Purses of gold", ""],
    max_aura: ["Max Aura"],
    confidence: ["Confidence", ""],
    "LegPlan.characters": ["The crew, in marching order", WHO_GOES],
    stages: ["Stages, in order"],
    "PlannedStage.challenge": ["Its own Challenge", "Left empty, it has the journey's."],
    read_aloud: ["To read out on reaching it", "Until then, only you see it."],
    "LegPlan.deadline": ["There is a deadline"],
    sentence: ["What happens when it runs out", ""],
    "LegPlan.resources": ["Party resources", "Horses, carts, boats and the like."],
    knows_the_way: ["The crew knows the way", "It walks the stages that do not push back."],
    told: ["Tell it instead of playing it"],
    road_table: ["Road table", "Only you see its rows."],
    "road_table as array": ["Threats that I list here"],
    "road_table as string": ["One of my tables"],
  },
  nouns: { road_table: "row" },
};
