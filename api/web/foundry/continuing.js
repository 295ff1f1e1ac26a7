// A journey that continues another takes over its tokens and the world's time.

/** @import { Event, Schemas } from "../client/types.js" */
/** @import { Clock, Seat } from "./settings.js" */

import { unless } from "../client/leaving.js";
import { warn } from "./dialogs.js";
import { believedState, elapsed, keepUp, watchedJourneys } from "./following.js";
import { isSame } from "./hexes.js";
import { following, keepSeen, setFollowing } from "./settings.js";

/** Done twice, it finds nothing left to hand over. @param {Seat} seat @param {Event[]} events */
export async function handOver(seat, events) {
  for (const event of events) {
    if (event.type !== "journey_opened") continue;
    const { journey, continues, name } = event;
    if (!continues || !watchedJourneys().includes(continues)) continue;
    // Its last days may have been played while no GM was here.
    await keepUp(seat, [continues]);
    const earlier = await unless(404, believedState(seat, continues));
    if (!earlier) continue;
    const { followers, clock } = following();
    if (clock?.journey === continues) await handOverClock(clock, earlier, event);
    if (!followers.some((each) => each.journey === continues)) continue;
    const first = events.find(({ journey_id }) => journey_id === journey);
    if (isSameLand(earlier, first)) {
      await setFollowing({
        followers: followers.map((each) => (each.journey === continues ? { ...each, journey } : each)),
      });
    } else warn(`${name} may be on another map, so no token follows it. Pick one under Token and time.`);
  }
}

/** @param {Clock} clock @param {Schemas["JourneyState"]} earlier @param {Schemas["JourneyOpened"]} opened */
async function handOverClock(clock, earlier, { journey, name }) {
  // A world's dates run on. Legs start again, from whatever time the GM has moved on to.
  const start = elapsed({ date: earlier.date, leg: 1 });
  const zero = earlier.date ? clock.zero : game.time.worldTime - start;
  // As if it had been seen on that day, so that the time stays as the GM left it until the day changes.
  await keepSeen(journey, { name, elapsed: start, isOver: false, decisions: [] });
  await setFollowing({ clock: { ...clock, journey, zero } });
}

/**
 * Players are not told which map a journey is on, so outside a world this goes by where it starts.
 * @param {Schemas["JourneyState"]} earlier @param {Event | undefined} first The later journey's first event.
 */
function isSameLand(earlier, first) {
  if (earlier.world) return true;
  if (!("position" in earlier) || (first?.type !== "company_set_out" && first?.type !== "crawl_begun"))
    return false;
  return first.layout === earlier.layout && isSame(first.hex, earlier.position);
}
