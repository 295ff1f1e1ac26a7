// Planning a journey, with its game's own form.

import { draftEditor } from "../forms/drafts.js";
import { named } from "../forms/known.js";
import { submission } from "../forms/submission.js";
import { links } from "../links.js";
import { h } from "../parts/dom.js";
import { hero } from "../parts/hero.js";
import { isOver, isSame } from "../parts/words.js";

/** @import { Api, Game, Screen, Seat } from "../types.js" */

/** @param {Seat} seat @param {Game} game @returns {Promise<Screen>} */
export async function planScreen(seat, { rules, noun, plan }) {
  if (!plan) throw new Error(`This page has no form for planning a ${noun}.`);
  let known = await knownFor(seat, rules);
  let make = await plan(seat, known);
  /** @param {Api["JourneyPlan"] | undefined} draft */
  const build = (draft) => make(draft);
  const form = await draftEditor(seat, `plan ${rules}`, build, undefined);
  const { button, notes } = submission(form.element, {
    seat,
    verb: "Set out",
    draft: form.draft,
    // With nobody picked, everyone goes.
    update: async () => ({ terms: known.characters.map(({ label }) => `${label} can now set out.`) }),
    send: (sending) =>
      seat.campaign.post("journeys", /** @type {Api["JourneyPlan"]} */ (form.read()), sending),
    done: ({ id }) => (location.hash = links.journey(id)),
  });
  const refresh = async () => {
    const now = await knownFor(seat, rules);
    if (isSame(now, known)) return;
    [known, make] = [now, await plan(seat, now)];
    form.show(form.read());
  };
  const page = h("div", "page narrow", form.element, notes, h("div", "row ends", button));
  document.title = `A ${noun} · Cairnway`;
  return { element: h("div", {}, hero("Setting out", `A ${noun}`), page), refresh };
}

/** @param {Seat} seat @param {string} rules */
async function knownFor({ campaign }, rules) {
  const [characters, journeys, maps] = await Promise.all([
    campaign.all("characters"),
    campaign.all("journeys"),
    campaign.all("maps"),
  ]);
  return {
    characters: named(characters.filter(({ retired }) => !retired)),
    continues: named(journeys.filter((each) => each.rules === rules && isOver(each))),
    map: named(maps),
  };
}
