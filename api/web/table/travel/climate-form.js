// Writing a climate: its regions, its kinds of weather, and their odds.

import { draftEditor } from "../forms/drafts.js";
import { choicesField, textField } from "../forms/fields.js";
import { asChoices } from "../forms/known.js";
import { listField } from "../forms/lists.js";
import { formMaker } from "../forms/schemas.js";
import { ask } from "../parts/dialog.js";
import { h, patch } from "../parts/dom.js";
import { notify } from "../parts/notices.js";
import { isSame, UNCHANGED } from "../parts/words.js";
import { mergedClimate } from "./merging.js";
import { oddsField } from "./odds-field.js";
import { climateLook, travelOf } from "./settings.js";
import { EFFECTS } from "./wording.js";

/** @import { Api, Wording } from "../types.js" */
/** @import { Home } from "../world/types.js" */

/** @type {Api["Climate"]} */
const BLANK = { name: "", weather: [{ name: "Clear" }, { name: "Rain" }] };

/** @type {Wording["captions"]} */
const CAPTIONS = {
  "WeatherKind.text": ["What players read", ""],
  travel_points: ["Travel points", "Added to each march's. −1 slows it."],
  sight: ["Sight", "Added to how many hexes away the company sees."],
  skills: ["Skills in camp", "Added to those rolls."],
  lingers: ["Lingers", "Added to its weight on the next day."],
  terrain: ["Terrain costs", "Of entering it off the road."],
  "terrain name": ["Terrain"],
  "terrain value": ["Add to cost"],
  checks: ["Chances of checks", "Adding 1 makes a check of 1 in 6 come up 2 in 6."],
  "checks name": ["Checks that"],
  "checks value": ["Add to chance"],
  telegraph: ["It places a telegraph in each leg", ""],
};

/** @param {Home} home @param {Api["Climate"]} [climate] The one to edit. */
export async function askClimate(home, climate) {
  const { seat, world, state } = home;
  const [make, wording] = [await formMaker(), kindWording(travelOf(home))];
  /** @param {unknown} kind */
  const kindField = (kind) => make("WeatherKind", kind, { wording });
  const build = (/** @type {Api["Climate"]} */ value) => climateFields(travelOf(home), kindField, value);
  const subject = `climate ${state.id} ${climate?.name}`;
  const form = await draftEditor(seat, subject, build, climate ?? BLANK, mergedClimate);
  const { look, present, replacedBy } = climateLook(home, climate);
  let followed = climate;
  const warning = h("div", { role: "status" });

  async function update() {
    const [now, theirs] = [look(), present()];
    if (theirs && !isSame(theirs, followed)) form.follow((followed = theirs));
    patch(warning, climate && lostNames(form.base(), form.read()));
    return now;
  }

  return ask({
    seat,
    title: climate ? "Edit a climate" : "Add a climate",
    about: "A party on the road meets the change as it next moves on.",
    content: form.element,
    summary: warning,
    draft: form.draft,
    verb: "Save",
    seen: look(),
    update,
    send: async (sending) =>
      climate && isSame(form.base(), form.read())
        ? notify("done", UNCHANGED)
        : world.post("commands/set-climates", { climates: replacedBy(form.read()) }, sending),
  });
}

/** @param {Api["Climate"]} before @param {Api["Climate"]} after */
function lostNames(before, after) {
  const kept = after.weather.map(({ name }) => name?.toLowerCase());
  const lost = before.weather.map(({ name }) => name).filter((name) => !kept.includes(name.toLowerCase()));
  const words = `Checks and overruled days that name ${lost.join(" or ")} will no longer match this weather.`;
  return lost.length > 0 && h("p", "callout", words);
}

/** @param {Api["TravelSettings"]} travel @returns {Partial<Wording>} */
function kindWording({ terrains }) {
  return {
    foremost: { WeatherKind: ["name", "text"] },
    folds: { WeatherKind: "What it changes" },
    captions: CAPTIONS,
    nouns: { terrain: "terrain cost", checks: "chance" },
    suggested: { terrain: terrains },
    allowed: { checks: Object.entries(EFFECTS).map(([value, label]) => ({ value, label })) },
  };
}

/**
 * @param {Api["TravelSettings"]} travel
 * @param {(kind: unknown) => { element: HTMLElement, read: () => Api["WeatherKind"] }} kindField
 * @param {Api["Climate"]} climate
 */
function climateFields(travel, kindField, climate) {
  const name = textField({ label: "The climate's name", required: true }, climate.name);
  const about = "Each gets weather of its own. With none picked, it is for all that no other climate lists.";
  const regions = choicesField({ label: "Regions", about }, climate.regions, asChoices(travel.regions), {
    open: true,
  });
  let serial = 0;
  // The odds know a kind by its key, and so follow it when it is renamed or moved.
  const kinds = listField({ label: "Kinds of weather" }, "kind of weather", climate.weather, (kind) => {
    const [key, { element, read }] = [String(serial++), kindField(kind)];
    return { element, read: () => ({ key, kind: read() }) };
  });
  const keyed = () => kinds.read() ?? [];
  const named = () => keyed().map(({ key, kind }) => ({ value: key, label: kind.name ?? "" }));
  const odds = oddsField(climate.odds ?? [], travel.seasons, named());
  kinds.element.addEventListener("input", () => odds.follow(named()));
  return {
    element: h("div", "stack", name.element, regions.element, kinds.element, odds.element),
    read: () => ({
      ...climate,
      name: name.read() ?? "",
      regions: regions.read(),
      weather: keyed().map(({ kind }) => kind),
      odds: odds.read(),
    }),
  };
}
