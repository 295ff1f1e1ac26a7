// Planning a journey: to set out now, or to keep for later.

import { presentTerms } from "../forms/drafts.js";
import { awayIn, awayLine, awayNotice } from "../forms/setting.js";
import { submission } from "../forms/submission.js";
import { allValid } from "../forms/validity.js";
import { gameOf } from "../games/index.js";
import { links } from "../links.js";
import { action } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h, patch } from "../parts/dom.js";
import { narrowScreen } from "../parts/hero.js";
import { planForm } from "./plan-form.js";

/** @import { Away } from "../forms/setting.js" */
/** @import { Game, Screen, Seat } from "../types.js" */

/** @param {Seat} seat @param {Game} game @param {string} [world] @returns {Promise<Screen>} */
export async function planScreen(seat, game, world) {
  const form = await planForm(seat, game, { world });
  const [notice, warning] = [awayNotice(), h("div", "stack")];
  /** What has changed under the form, by no doing of its user's. @type {string[]} */
  const changes = [];
  /** @type {string[]} */
  let owed = [];
  let last = { world: form.read().world, away: await awayIn(seat, form.read().world) };
  // With nobody picked, everyone goes who is not on the road.
  const look = () => ({
    terms: [...form.known().characters.map(({ label }) => `${label} can now set out.`), ...changes, ...owed],
  });
  async function update() {
    changes.push(...(await form.refresh()));
    const { world, continues } = form.read();
    const [away, decisions] = await Promise.all([awayIn(seat, world), owedIn(seat, continues)]);
    if (world === last.world) changes.push(...comingsAndGoings(last.away, away));
    [last, owed] = [{ world, away }, decisions];
    notice.draw(away, form.read().characters);
    patch(
      warning,
      owed.map((line) => h("p", "callout bad", line)),
    );
    return look();
  }
  const fields = h("div", "stack", form.element, notice.element);
  const { button, notes } = submission(fields, {
    seat,
    verb: "Set out",
    draft: form.draft,
    seen: look(),
    update,
    send: (sending) =>
      seat.campaign.post("journeys", { ...form.read(), even_if_away: notice.confirmed() }, sending),
    done: ({ id }) => (location.hash = links.journey(id)),
  });
  const save = action("Save as a plan", () => allValid(form.element) && savePlan(seat, form));
  return narrowScreen(
    "Setting out",
    `A ${game.noun}`,
    fields,
    warning,
    notes,
    h("div", "row ends", save, button),
  );
}

/** @param {Seat} seat @param {string} id @returns {Promise<Screen>} */
export async function savedPlanScreen(seat, id) {
  const ids = { plan_id: id };
  let saved = await seat.campaign.get("plans/{plan_id}", { ids });
  const form = await planForm(seat, gameOf(saved), { saved });
  const look = () => ({ version: saved.version, terms: presentTerms(form.base(), form.known()) });
  const { button, notes } = submission(form.element, {
    seat,
    verb: "Save",
    draft: form.draft,
    seen: look(),
    async update() {
      await form.refresh();
      const now = await seat.campaign.get("plans/{plan_id}", { ids });
      if (now.version !== saved.version) form.follow((saved = now).plan);
      return look();
    },
    send: (sending) => seat.campaign.put("plans/{plan_id}", form.read(), { ...sending, ids }),
    done: () => (location.hash = links.campaign),
  });
  const cancel = h("a", { class: "button", href: links.campaign }, "Cancel");
  cancel.onclick = () => void form.draft.discard();
  return narrowScreen("A secret plan", saved.name, form.element, notes, h("div", "row ends", cancel, button));
}

/** @param {Seat} seat @param {Awaited<ReturnType<typeof planForm>>} form */
async function savePlan(seat, form) {
  await form.refresh();
  const plan = form.read();
  await ask({
    seat,
    title: `Save ${plan.name}`,
    verb: "Save",
    atOnce: true,
    send: (sending) => seat.campaign.post("plans", plan, sending),
    done: () => (form.draft.discard(), (location.hash = links.campaign)),
  });
}

/** @param {Away[]} before @param {Away[]} now */
function comingsAndGoings(before, now) {
  /** @param {Away[]} some @param {Away[]} others */
  const without = (some, others) => some.filter((who) => !others.some(({ id }) => id === who.id));
  return [
    ...without(now, before).map(awayLine),
    ...without(before, now).map(({ name }) => `${name} is back.`),
  ];
}

/** @param {Seat} seat @param {string | null} [earlier] The journey that the plan carries on from. */
async function owedIn({ campaign }, earlier) {
  const decisions = earlier ? (await campaign.journey(earlier).get("")).decisions : [];
  return decisions.map(
    ({ prompt }) => `Settle this in the earlier journey first, or it is left behind: ${prompt}`,
  );
}
