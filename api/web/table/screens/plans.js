// The GM's plans.

import { captioned, choicesField, textField } from "../forms/fields.js";
import { named } from "../forms/known.js";
import { awayIn, awayNotice, dateField } from "../forms/setting.js";
import { gameOf } from "../games/index.js";
import { links } from "../links.js";
import { action, button, entry, hint, panel, row } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { notify } from "../parts/notices.js";
import { spoken } from "../parts/words.js";
import { saveFile } from "./transfer.js";

/** @import { Api, Seat } from "../types.js" */

const MOST_BYTES = 2 ** 20;
/** What a download's fields are called, where their own names would puzzle. @type {Record<string, string>} */
const LEFT_OUT = {
  continues: "the earlier journey",
  even_if_away: "leave to take those on the road",
  aimed_at: "whom threats are aimed at",
  users: "who uses the party's resources",
};

/** For the GM alone. @param {Seat} seat */
export async function plansPanel(seat) {
  const lines = (await seat.campaign.all("plans")).toReversed().map((plan) => planEntry(seat, plan));
  const none = hint("Prepare a new journey and save it as a plan. Players see nothing until you set out.");
  return panel("Plans", lines.length ? lines : none, row(button("Upload a plan", () => askUpload(seat))));
}

/** @param {Seat} seat @param {Api["PlanSummary"]} plan */
function planEntry(seat, plan) {
  const { campaign } = seat;
  const [{ id, name }, ids] = [plan, { plan_id: plan.id }];
  const copy = () =>
    ask({
      seat,
      title: `Copy ${name}`,
      verb: "Copy",
      atOnce: true,
      send: (sending) => campaign.post("plans/{plan_id}/copy", {}, { ...sending, ids }),
    });
  const remove = () =>
    ask({
      seat,
      title: `Delete ${name}?`,
      about: "Journeys that set out from it play on.",
      verb: "Delete",
      send: (sending) => campaign.delete("plans/{plan_id}", { ...sending, ids }),
    });
  /** @param {string} verb @param {() => unknown} work */
  const tool = (verb, work, look = "quiet") =>
    action(verb, work, { class: look, "aria-label": `${verb} ${name}` });
  const line = entry(
    name,
    spoken(gameOf(plan).noun),
    tool("Set out", () => askSetOut(seat, id), ""),
    h("a", { class: "button", href: links.plan(id), "aria-label": `Edit ${name}` }, "Edit"),
    tool("Copy", copy),
    tool("Download", () => download(seat, id)),
    tool("Delete", remove),
  );
  // A copy comes in above it, and must not take the focus.
  line.dataset.key = id;
  return line;
}

/** @param {Seat} seat @param {string} id */
async function askSetOut(seat, id) {
  const { campaign } = seat;
  const [{ plan }, everyone] = await Promise.all([
    campaign.get("plans/{plan_id}", { ids: { plan_id: id } }),
    campaign.all("characters"),
  ]);
  const name = textField({ label: "Name", about: "Players see it at once.", required: true }, plan.name);
  const party = choicesField(
    {
      label: "Who goes",
      about: "With nobody picked, everyone goes.",
    },
    plan.characters,
    named(everyone.filter(({ id, retired }) => !retired || plan.characters?.includes(id))),
    { ordered: true },
  );
  const date = plan.world ? dateField(seat, plan.world, plan.date) : undefined;
  const notice = awayNotice();
  const changes = () => ({ name: name.read(), characters: party.read() ?? null, date: date?.read() ?? null });
  await ask({
    seat,
    title: `Set out: ${plan.name}`,
    about: "The plan stays as it is, to use again.",
    content: [h("div", "fields", name.element, party.element, date?.element), notice.element],
    verb: "Set out",
    update: async () => notice.draw(await awayIn(seat, plan.world), party.read()),
    send: (sending) =>
      campaign.post("journeys", { plan: id, ...changes(), even_if_away: notice.confirmed() }, sending),
    done: (journey) => (location.hash = links.journey(journey.id)),
  });
}

/** @param {Seat} seat @param {string} id */
async function download({ campaign }, id) {
  const ids = { plan_id: id };
  const [file, { left_out_of_download }] = await Promise.all([
    campaign.get("plans/{plan_id}/download", { ids }),
    campaign.get("plans/{plan_id}", { ids }),
  ]);
  saveFile(new Blob([JSON.stringify(file)], { type: "application/json" }), `${file.name}.plan.json`);
  const gone = left_out_of_download.map((field) => LEFT_OUT[field] ?? `the ${spoken(field).toLowerCase()}`);
  if (gone.length) notify("done", `Left out, as they belong to this campaign: ${gone.join(", ")}.`);
}

/** @param {Seat} seat */
function askUpload(seat) {
  const picker = h("input", { type: "file", accept: ".json,application/json" });
  async function read() {
    const [file] = picker.files ?? [];
    if (file.size > MOST_BYTES) throw new Error("That file is over 1 MiB, which is too large for a plan.");
    try {
      return JSON.parse(await file.text());
    } catch {
      throw new Error("That file is not a plan. Pick one just as it was downloaded.");
    }
  }
  const about = "One that was downloaded from any campaign. Edit it afterwards, to pick its world or map.";
  void ask({
    seat,
    title: "Upload a plan",
    content: captioned({ label: "Plan file", about, required: true }, picker),
    verb: "Upload",
    send: async (sending) => seat.campaign.post("plans", await read(), sending),
  });
}
