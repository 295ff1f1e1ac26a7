// Setting out from a saved plan.

import { choicesField, textField } from "../forms/fields.js";
import { named } from "../forms/known.js";
import { awayIn, awayNotice, dateField, WHO_GOES, worldField } from "../forms/setting.js";
import { links } from "../links.js";
import { hint } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h, patch } from "../parts/dom.js";

/** @import { Api, Seat } from "../types.js" */

const ALONE =
  "This journey will stand alone, in no world. It shares no map, chart or calendar, and may take characters who are on the road.";

/** @param {Seat} seat @param {string} id */
export async function askSetOut(seat, id) {
  const { campaign } = seat;
  const [{ plan }, everyone, worlds] = await Promise.all([
    campaign.get("plans/{plan_id}", { ids: { plan_id: id } }),
    campaign.all("characters"),
    campaign.all("worlds"),
  ]);
  const name = textField({ label: "Name", about: "Players see it at once.", required: true }, plan.name);
  const party = choicesField(
    { label: "Who goes", about: WHO_GOES },
    plan.characters,
    named(everyone.filter(({ id, retired }) => !retired || plan.characters?.includes(id))),
    { ordered: true },
  );
  const [where, notice] = [whereField(plan, worlds), awayNotice()];
  const date = plan.world ? dateField(seat, plan.world, plan.date) : undefined;
  const changes = () => ({
    name: name.read(),
    characters: party.read() ?? null,
    world: where.read() ?? null,
    date: date?.read() ?? null,
    even_if_away: notice.confirmed(),
  });
  const edit = h("a", { href: links.plan(id) }, "edit the plan");
  await ask({
    seat,
    title: `Set out: ${plan.name}`,
    about: "The plan stays as it is, to use again.",
    content: [
      where.element,
      h("div", "fields", name.element, party.element, date?.element),
      notice.element,
      hint("To pick a map or change anything else, ", edit, "."),
    ],
    verb: "Set out",
    update: async () => notice.draw(await awayIn(seat, where.read()), party.read()),
    send: (sending) => campaign.post("journeys", { plan: id, ...changes() }, sending),
    done: (journey) => (location.hash = links.journey(journey.id)),
  });
}

/** The plan's world. One that has none says so, and can be given one unless it has a map of its own. @param {Api["JourneyPlan"]} plan @param {Api["WorldSummary"][]} worlds */
function whereField(plan, worlds) {
  if (plan.world || !worlds.length) {
    const world = worlds.find(({ id }) => id === plan.world);
    return { element: world && h("p", {}, `In ${world.name}.`), read: () => plan.world };
  }
  const which = "map" in plan && plan.map ? undefined : worldField(named(worlds), undefined);
  const warning = h("div", { role: "status" });
  const element = h("div", "stack", which?.element, warning);
  const warn = () => patch(warning, !which?.read() && h("p", "callout", ALONE));
  element.oninput = warn;
  warn();
  return { element, read: () => which?.read() };
}
