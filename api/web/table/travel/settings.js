// A world's checks and climates as they were last read, which their forms follow.

import { action } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { isSame } from "../parts/words.js";
import { checkSentence } from "./wording.js";

/** @import { Api, Look } from "../types.js" */
/** @import { Home } from "../world/types.js" */

const REMOVED = "It has been removed since you opened this.";

/** The open tab reads them at each change. @param {Home} home */
export async function readTravel(home) {
  return (home.travel = await home.world.get("travel"));
}

/** For a form of a tab that has read them. @param {Home} home */
export function travelOf({ travel }) {
  return /** @type {Api["TravelSettings"]} */ (travel);
}

/** `present` is the check as of the last look, so a request that is sent again is the same. @param {Home} home @param {string} id */
export function checkLook(home, id) {
  /** @type {Api["CheckView"] | undefined} */
  let check;
  /** @returns {Look} */
  function look() {
    const { version, checks } = travelOf(home);
    check = checks.find((each) => each.id === id);
    if (!check) return { version, terms: [], barred: REMOVED };
    const { settings, table_name } = check;
    const off = settings.active === false ? ", switched off" : "";
    return { version, terms: [`${settings.name}${off}. ${checkSentence(settings, table_name)}`] };
  }
  return { look, present: () => check?.settings };
}

/** Climates are sent all together, so one is put among the others of the last look. @param {Home} home @param {Api["Climate"]} [opened] */
export function climateLook(home, opened) {
  let { climates } = travelOf(home);
  let climate = opened;
  /** @returns {Look} */
  function look() {
    const { version } = travelOf(home);
    ({ climates } = travelOf(home));
    if (!climate) return { version, terms: [] };
    // A climate has no id. No two share a region, and one whose regions have changed is known by its name.
    const { name, regions } = climate;
    const namesakes = climates.filter((each) => each.name === name);
    const now =
      namesakes.length === 1 ? namesakes[0] : climates.find((each) => isSame(each.regions, regions));
    if (!now) return { version, terms: [], barred: REMOVED };
    climate = now;
    return { version, terms: [{ id: JSON.stringify(now), text: `${now.name} has been edited.` }] };
  }
  /** @param {Api["Climate"][]} instead None, to remove it. */
  const replacedBy = (...instead) =>
    opened ? climates.flatMap((each) => (each === climate ? instead : each)) : [...climates, ...instead];
  return { look, present: () => climate, replacedBy };
}

/** @param {Home} home */
export function starterButton({ seat, world }) {
  const open = () =>
    ask({
      seat,
      title: "Use the starter",
      content: h(
        "p",
        {},
        "It adds encounter tables, checks that roll on them and, if the world has no weather, a temperate " +
          "climate. They are yours to edit, and they apply to journeys that are under way.",
      ),
      verb: "Add them",
      send: (sending) => world.post("commands/use-starter", {}, sending),
    });
  return action("Use the starter", open, "primary");
}
