// Planning a journey, with its game's own form.

import { draftEditor } from "../forms/drafts.js";
import { named } from "../forms/known.js";
import { submission } from "../forms/submission.js";
import { links } from "../links.js";
import { h, patch } from "../parts/dom.js";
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
  /** What was picked, and has gone. @type {string[]} */
  const lost = [];
  const follow = async () => {
    const now = await knownFor(seat, rules);
    if (isSame(now, known)) return;
    const [planned, still] = [JSON.stringify(form.read()), JSON.stringify(now)];
    const gone = Object.values(known)
      .flat()
      .filter(({ value }) => planned.includes(value) && !still.includes(value));
    lost.push(...gone.map(({ label }) => `${label} can no longer be picked.`));
    [known, make] = [now, await plan(seat, now)];
    form.show(form.read());
  };
  /** @type {string[]} */
  let owed = [];
  const warning = h("div", "stack");
  // With nobody picked, everyone goes.
  const look = () => ({
    terms: [...known.characters.map(({ label }) => `${label} can now set out.`), ...lost, ...owed],
  });
  const { button, notes } = submission(form.element, {
    seat,
    verb: "Set out",
    draft: form.draft,
    seen: look(),
    async update() {
      await follow();
      owed = await owedIn(seat, form.read()?.continues);
      patch(
        warning,
        owed.map((line) => h("p", "callout bad", line)),
      );
      return look();
    },
    send: (sending) =>
      seat.campaign.post("journeys", /** @type {Api["JourneyPlan"]} */ (form.read()), sending),
    done: ({ id }) => (location.hash = links.journey(id)),
  });
  const page = h("div", "page narrow", form.element, warning, notes, h("div", "row ends", button));
  document.title = `A ${noun} · Cairnway`;
  return { element: h("div", {}, hero("Setting out", `A ${noun}`), page) };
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

/** @param {Seat} seat @param {string | null} [earlier] The journey that the plan carries on from. */
async function owedIn({ campaign }, earlier) {
  const decisions = earlier ? (await campaign.journey(earlier).get("")).decisions : [];
  return decisions.map(
    ({ prompt }) => `Settle this in the earlier journey first, or it is left behind: ${prompt}`,
  );
}
