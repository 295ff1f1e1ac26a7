// A plan's whole form: its world and date, above its game's own fields.

import { draftEditor } from "../forms/drafts.js";
import { named } from "../forms/known.js";
import { dateField, worldField } from "../forms/setting.js";
import { panel } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { isOver, isSame } from "../parts/words.js";

/** @import { Api, Game, Seat } from "../types.js" */
/** @typedef {Api["JourneyPlan"]} Plan */

/**
 * It starts from a saved plan, or else blank, in `world` or the campaign's first.
 * @param {Seat} seat @param {Game} game @param {{ saved?: Api["SavedPlan"], world?: string }} start
 */
export async function planForm(seat, { rules, noun, plan }, { saved, world }) {
  if (!plan) throw new Error(`This page has no form for planning a ${noun}.`);
  const usual = saved ? saved.world : (world ?? (await seat.campaign.all("worlds")).at(0)?.id);
  let known = await knownFor(seat, rules, usual);
  let make = await plan(seat, known);
  /** The world of the fields as they are drawn. @type {string | undefined} */
  let drawnFor;

  /** @param {Plan | undefined} draft */
  function build(draft) {
    const wanted = draft ? draft.world : usual;
    const within = (drawnFor = known.world.find(({ value }) => value === wanted)?.value);
    const [own, which] = [make(draft, within), worldField(known.world, within)];
    const date = within ? dateField(seat, within, draft?.date) : undefined;
    const setting = known.world.length > 0 && panel("Where and when", which.element, date?.element);
    const { even_if_away } = draft ?? {};
    return {
      element: h("div", "stack", setting, own.element),
      /** @returns {Plan} */
      read: () => ({ ...own.read(), world: which.read(), date: date?.read(), even_if_away }),
    };
  }
  const form = await draftEditor(seat, `plan ${saved?.id ?? rules}`, build, saved?.plan);
  const read = () => /** @type {Plan} */ (form.read());

  /** Draws it anew if the choices or the world have changed. Gives a line for each pick that has gone. */
  async function refresh() {
    const now = await knownFor(seat, rules, read().world);
    const moved = read().world !== drawnFor;
    if (isSame(now, known) && !moved) return [];
    const [planned, still] = [JSON.stringify(read()), JSON.stringify(now)];
    const gone = Object.values(known)
      .flat()
      .filter(({ value }) => planned.includes(value) && !still.includes(value));
    [known, make] = [now, (await plan?.(seat, now)) ?? make];
    // Another world's date and journeys mean nothing in this one.
    form.show(moved ? { ...read(), date: undefined, continues: undefined } : read());
    if (moved) form.element.querySelector("select")?.focus();
    return moved ? [] : gone.map(({ label }) => `${label} can no longer be picked.`);
  }
  return { ...form, read, refresh, known: () => known };
}

/** @param {Seat} seat @param {string} rules @param {string | null} [world] */
async function knownFor({ campaign }, rules, world) {
  const [characters, journeys, maps, worlds] = await Promise.all([
    campaign.all("characters"),
    campaign.all("journeys"),
    campaign.all("maps"),
    campaign.all("worlds"),
  ]);
  const here = journeys.filter((each) => each.rules === rules && each.world === (world ?? null));
  return {
    characters: named(characters.filter(({ retired }) => !retired)),
    continues: named(here.filter(isOver)),
    map: named(maps),
    world: named(worlds),
  };
}
