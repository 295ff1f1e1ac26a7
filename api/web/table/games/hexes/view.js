// A hex journey's day, company and secrets.

import { characterCard } from "../../journey/cards.js";
import { dayStrip, landSecrets, placeTag } from "../../land/company.js";
import { pips } from "../../parts/art.js";
import { list, panel, row, tag } from "../../parts/controls.js";
import { h } from "../../parts/dom.js";
import { counted, hexName, spoken } from "../../parts/words.js";

/** @import { Api } from "../../types.js" */
/** @typedef {Api["HexJourneyView"]} State */
/** @typedef {import("../../types.js").Table<State>} Table */

const PARTS = ["morning", "evening", "night"];

/** @param {State} state */
export function hexHeading({
  part,
  action,
  here,
  has_boat,
  position,
  scouted_today,
  scouted_tomorrow,
  status,
  lettering,
}) {
  const doing = {
    march: `Marching: ${counted(action?.points ?? 0, "travel point")} left`,
    camp: "In camp",
    rest: "Resting",
  };
  const facts = row(
    action && status === "underway" && tag(doing[action.kind], "good"),
    placeTag({ here, position, lettering }),
    here.water && tag("Water"),
    here.wood && tag("Wood"),
    has_boat && tag("With a boat"),
    scouted_today.map((benefit) => tag(`Today: ${spoken(benefit).toLowerCase()}`, "good")),
    scouted_tomorrow.map((benefit) => tag(`Tomorrow: ${spoken(benefit).toLowerCase()}`)),
  );
  return h("div", "plain", dayStrip(PARTS, part), facts);
}

/** @param {State} state */
export function hexPause({ action, position, lettering }) {
  if (action?.kind !== "march") return { headline: "An encounter has paused the journey.", after: "" };
  return {
    headline: `An encounter has stopped the march in hex ${hexName(position, lettering)}.`,
    after: `The company keeps ${counted(action.points ?? 0, "travel point")}, to march on when the GM ends the encounter.`,
  };
}

/** @param {Table} table */
export function hexPanels(table) {
  const cards = table.state.characters.map((who) => companionCard(table, who));
  return panel("Travellers", h("div", "cards", cards));
}

/** @param {Table} table @param {Api["Companion"]} who */
function companionCard(table, who) {
  const { other = {}, ...staples } = who.inventory;
  const carried = [...Object.entries(staples), ...Object.entries(other)].filter(([, count]) => count);
  const skills = Object.entries(who.skills).map(
    ([skill, by]) => `${spoken(skill)} ${by < 0 ? by : `+${by}`}`,
  );
  return characterCard(table, who, {
    status: [
      table.state.action?.watch?.includes(who.id) && tag("On watch", "good"),
      who.activity && tag(spoken(who.activity)),
      who.rested && tag("Rested"),
    ],
    stats: [
      ["Endurance", pips(who.endurance, who.max_endurance)],
      ["Vigor", pips(who.vigor, who.max_vigor)],
      ["Recoveries", who.recoveries],
      ["Focus", who.rising_focus],
    ],
    tags: [
      who.plights.map((plight) => tag(plight, "bad")),
      carried.map(([item, count]) => tag(`${item in staples ? spoken(item) : item} ${count}`)),
    ],
    sheet: [
      ["Skills", skills.join(", ")],
      ["Mount", who.mount],
      [
        "Projects",
        list(who.projects.map(({ name, progress, target }) => `${name}: ${progress} of ${target ?? "?"}`)),
      ],
    ],
  });
}

/** @param {State} state */
export function hexSecrets(state) {
  const spent = state.characters.filter(({ id }) => state.secrets?.exhausted.includes(id));
  return landSecrets(
    state,
    spent.map(({ name }) => `${name} has no endurance left.`),
  );
}
