// The gist of a long command, such as days of travel.

/** @import { Event } from "../../types.js" */

/** Other lines, or the board, say as much. */
const UNSAID = ["secret_dice_rolled", "check_hidden", "map_misdrawn", "result_given"];
/** These are old news once the company has moved on. */
const OF_A_PLACE = [
  "hex_entered",
  "step_halted",
  "step_held_over",
  "headway_made",
  "pace_changed",
  "company_strayed",
  "key_read",
  "activity_begun",
  "dice_rolled",
];

/** @param {Event[]} passage */
export function gistOf(passage) {
  const last = new Map(passage.map((event) => [topicOf(event), event]));
  const arrival = passage.findLastIndex(({ type }) => type === "hex_entered");
  return passage
    .filter(({ type }, index) => !UNSAID.includes(type) && !(index < arrival && OF_A_PLACE.includes(type)))
    .filter((event) => last.get(topicOf(event)) === event);
}

/** A later event on the same topic takes the place of an earlier one. @param {Event} event */
function topicOf(event) {
  switch (event.type) {
    case "step_halted":
    case "headway_made":
      return "next step";
    case "part_begun":
    case "day_dawned":
    case "weather_changed":
      return event.type;
    case "counters_changed":
      return `counter ${event.counter} ${event.cause} ${event.changes.map(({ character }) => character)}`;
    case "check_settled":
    case "secret_check_settled":
      return `check ${event.verdict.name} ${event.verdict.character}`;
    default:
      return event.id;
  }
}
