// The GM's plans.

import { captioned } from "../forms/fields.js";
import { gameOf } from "../games/index.js";
import { links } from "../links.js";
import { action, button, entry, hint, panel, row, tag } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { notify } from "../parts/notices.js";
import { spoken } from "../parts/words.js";
import { askSetOut } from "./setting-out.js";
import { saveFile } from "./transfer.js";

/** @import { Api, Child, Seat } from "../types.js" */

const MOST_BYTES = 2 ** 20;
/** What a download's fields are called, where their own names would puzzle. @type {Record<string, string>} */
const LEFT_OUT = {
  continues: "the earlier journey",
  even_if_away: "leave to take those on the road",
  aimed_at: "whom threats are aimed at",
  users: "who uses the party's resources",
};

/** For the GM alone. @param {Seat} seat @param {Api["WorldSummary"][]} worlds @param {string} [shown] The world on screen. */
export async function plansPanel(seat, worlds, shown) {
  /** @param {Api["PlanSummary"]} plan */
  const elsewhere = ({ world }) =>
    (world ?? undefined) !== shown &&
    tag(world ? `In ${worlds.find(({ id }) => id === world)?.name ?? "an unknown world"}` : "In no world");
  const plans = (await seat.campaign.all("plans")).toReversed();
  const lines = plans.map((plan) => planEntry(seat, plan, elsewhere(plan)));
  const none = hint("Prepare a new journey and save it as a plan. Players see nothing until you set out.");
  return panel(
    "Plans",
    lines.length ? lines : none,
    row(button("Upload a plan", () => askUpload(seat, shown))),
  );
}

/** @param {Seat} seat @param {Api["PlanSummary"]} plan @param {Child} where */
function planEntry(seat, plan, where) {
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
    [spoken(gameOf(plan).noun), " ", where],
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

/** @param {Seat} seat @param {string} [world] Where a plan goes that names no world or map of its own. */
function askUpload(seat, world) {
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
  const about = `One that was downloaded from any campaign. ${world ? "It goes in this world." : "Edit it afterwards, if it needs a map."}`;
  void ask({
    seat,
    title: "Upload a plan",
    content: captioned({ label: "Plan file", about, required: true }, picker),
    verb: "Upload",
    async send(sending) {
      const plan = await read();
      return seat.campaign.post("plans", plan?.world || plan?.map ? plan : { ...plan, world }, sending);
    },
  });
}
