// Keeps the parties' tokens, the world's time and the cards' buttons in step with their journeys.
//
// Each is set from the players' state and never moved by an event, so repeats and undo need no code.

/** @import { Schemas } from "../client/types.js" */
/** @import { Follower, Seat, Seen } from "./settings.js" */
/** @typedef {Schemas["JourneyState"]} State */

import { Problem, hasStatus } from "../client/cairnway.js";
import { warn } from "./dialogs.js";
import { messageOf } from "./forms.js";
import { Overlay, cornerOf, isSame } from "./hexes.js";
import { MODULE, campaignOf, following, keepSeen, seenOf, setFollowing } from "./settings.js";

const MOST_PASSES = 3;

/** Each journey's or follower's trouble, which is told once for as long as it lasts. @type {Map<string, string>} */
const troubles = new Map();

/** Those that something in the world depends on. */
export function watchedJourneys() {
  const { followers, clock } = following();
  const seen = Object.entries(game.settings.get(MODULE, "seen"));
  const owing = seen.filter(([, { decisions }]) => decisions.length).map(([id]) => id);
  return [...followers.map(({ journey }) => journey), ...(clock ? [clock.journey] : []), ...owing];
}

/** It fails only if the service is away. @param {Seat} seat @param {string[]} journeys */
export async function keepUp(seat, journeys) {
  for (const id of new Set(journeys)) {
    try {
      // Another tab may have acted on a later state meanwhile, so whoever changes anything reads again.
      for (let pass = 0; pass < MOST_PASSES; pass++) {
        if (!(await apply(await believedState(seat, id)))) break;
      }
      troubles.delete(id);
    } catch (error) {
      if (error instanceof Problem && error.passing) throw error;
      // It is another campaign's, or was lost in a restore.
      if (hasStatus(error, 404)) await keepSeen(id, undefined);
      else tellOnce(id, "Cairnway cannot follow a journey.", error);
    }
  }
}

/** @param {Seat} seat @param {string} journey */
export function believedState(seat, journey) {
  return campaignOf(seat)
    .journey(journey)
    .get("", { query: { view: "player" } });
}

/** The seconds since its day 0. Outside a world, a leg counts as a day. @param {Pick<State, "date" | "leg">} state */
export function elapsed({ date, leg }) {
  const { hoursPerDay, minutesPerHour, secondsPerMinute } = game.time.calendar.days;
  return (date?.number ?? leg) * hoursPerDay * minutesPerHour * secondsPerMinute;
}

/** @param {{status: string}} journey */
export function isInPlay({ status }) {
  return status === "underway" || status === "paused";
}

/** @param {Follower} follower */
export function tokenOf({ scene, token }) {
  return game.scenes.get(scene)?.tokens.get(token);
}

/** @param {Follower} follower */
export function release({ scene, token }) {
  const followers = following().followers.filter((each) => each.scene !== scene || each.token !== token);
  return setFollowing({ followers });
}

/** Whether it changed anything. @param {State} state */
async function apply(state) {
  const { followers, clock } = following();
  const before = seenOf(state.id);
  /** @type {Seen} */
  const now = {
    name: state.name,
    elapsed: elapsed(state),
    isOver: !isInPlay(state),
    decisions: state.decisions.map(({ id }) => id),
  };
  // Within a day the time is the GM's to move, and so is the token once the journey is over.
  if (clock?.journey === state.id && now.elapsed !== before?.elapsed)
    await game.time.set(clock.zero + now.elapsed);
  const led = now.isOver && before?.isOver ? [] : followers.filter(({ journey }) => journey === state.id);
  let moved = false;
  for (const follower of led) moved = (await place(follower, state)) || moved;
  if (JSON.stringify(now) === JSON.stringify(before)) return moved;
  await keepSeen(state.id, now);
  return true;
}

/** Whether it moved the token. @param {Follower} follower @param {State} state */
async function place(follower, state) {
  if (!("position" in state)) return false;
  const [token, subject] = [tokenOf(follower), JSON.stringify(follower)];
  try {
    if (!token) {
      await release(follower);
      throw new Error("It has been deleted. Pick another under Token and time.");
    }
    const overlay = new Overlay(token, state.layout, follower.shift);
    const isThere = isSame(overlay.hexAt(cornerOf(token)), state.position);
    // A straight walk would meet the walls, regions and fog of hexes that the party never entered.
    const moved = !isThere && (await token.move({ ...overlay.cornerOn(state.position), action: "displace" }));
    troubles.delete(subject);
    return moved;
  } catch (error) {
    tellOnce(subject, `Cairnway cannot move the token of ${state.name}.`, error);
    return false;
  }
}

/** @param {string} subject @param {string} what @param {unknown} error */
function tellOnce(subject, what, error) {
  const text = `${what} ${messageOf(error)}`;
  if (troubles.get(subject) !== text) warn(text);
  troubles.set(subject, text);
}
