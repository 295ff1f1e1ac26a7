// The campaign: its world, if it has one, its journeys and, for the GM, its characters, maps, people and settings.

import { askBySchema } from "../forms/schemas.js";
import { links } from "../links.js";
import { action, entry, hint, panel, row } from "../parts/controls.js";
import { arrange, h, patch } from "../parts/dom.js";
import { hero } from "../parts/hero.js";
import { dateCard } from "../world/dates.js";
import { firstSteps } from "../world/first-steps.js";
import { worldHome } from "../world/home.js";
import { worldsPanel } from "../world/making.js";
import { charactersPanel } from "./characters.js";
import { journeysPanel } from "./journeys.js";
import { mapsPanel } from "./maps.js";
import { peoplePanel } from "./people.js";
import { plansPanel } from "./plans.js";
import { exportButton } from "./transfer.js";
import { webhooksPanel } from "./webhooks.js";

/** @import { Api, Screen, Seat } from "../types.js" */
/** @import { CampaignParts } from "../world/types.js" */

const REPORTERS = { gm: "Only the GM", anyone: "Anyone", nobody: "Nobody" };

/** @param {Seat} seat @param {string} [chosen] The world to show. By default, the oldest. @returns {Screen} */
export function campaignScreen(seat, chosen) {
  const { campaign, gm } = seat;
  const [element, top, worldless] = [h("div"), h("div"), h("div", gm ? "page halves" : "page narrow")];
  /** @type {ReturnType<typeof worldHome> | undefined} */
  let home;
  const refresh = async () => {
    const [settings, characters, worlds] = await Promise.all([
      campaign.get(""),
      campaign.all("characters"),
      campaign.all("worlds"),
    ]);
    const id = chosen || worlds.at(0)?.id;
    const [world, parts] = await Promise.all([
      id ? campaign.world(id).get("", { query: seat.view }) : undefined,
      partsOf(seat, settings, characters, worlds, id),
    ]);
    if (world) await (home ??= worldHome(seat, world)).show(world, parts);
    else patch(worldless, await columnsOf(parts));
    document.title = `${settings.name} · Cairnway`;
    patch(
      top,
      world ? hero(settings.name, world.name, dateCard(world.date)) : hero("Campaign", settings.name),
      worlds.length > 1 && worldPicker(worlds, id),
    );
    arrange(element, [top, home?.element ?? worldless]);
  };
  return { element, refresh };
}

/**
 * @param {Seat} seat @param {Api["CampaignView"]} settings @param {Api["Character"][]} characters
 * @param {Api["WorldSummary"][]} worlds @param {string | undefined} world @returns {Promise<CampaignParts>}
 */
async function partsOf(seat, settings, characters, worlds, world) {
  const { gm } = seat;
  const [steps, plans] = await Promise.all([
    gm && firstSteps(seat, characters, world),
    gm && plansPanel(seat, worlds, world),
  ]);
  return {
    steps,
    plans: gm && [plans, tablesPanel()],
    journeys: () => journeysPanel(seat, characters, world),
    characters: async () => gm && charactersPanel(seat, characters),
    maps: async (onKeyed) => gm && mapsPanel(seat, onKeyed),
    settings: async () =>
      gm && [
        await Promise.all([peoplePanel(seat, characters), webhooksPanel(seat)]),
        settingsPanel(seat, settings),
        (world || !steps) && worldsPanel(seat, !world),
      ],
  };
}

/** With no world, everything is on one screen. @param {CampaignParts} parts */
async function columnsOf(parts) {
  const reading = [parts.journeys(), parts.characters(), parts.maps(), parts.settings()];
  const [journeys, characters, maps, settings] = await Promise.all(reading);
  return [
    h("div", "stack", parts.steps, journeys, parts.plans, characters),
    h("div", "stack", maps, settings),
  ];
}

/** @param {Api["WorldSummary"][]} worlds @param {string | undefined} shown */
function worldPicker(worlds, shown) {
  const choices = worlds.map(({ id, name }) =>
    h("a", { class: "button", href: links.world(id), "aria-current": id === shown && "true" }, name),
  );
  return h("nav", { class: "row worlds", "aria-label": "Worlds" }, choices);
}

function tablesPanel() {
  return panel(
    "Random tables",
    hint("Encounters, finds and whatever else you roll for. Players see only what an open roll comes to."),
    row(h("a", { class: "button", href: links.tables }, "Open the tables")),
  );
}

/** @param {Seat} seat @param {Api["CampaignView"]} settings */
function settingsPanel(seat, { name, reported_dice }) {
  const change = () =>
    askBySchema(
      "CampaignSettings",
      { seat, title: "Settings", verb: "Save", present: () => seat.campaign.get("") },
      (body, sending) => seat.campaign.put("", body, sending),
    );
  const about = `${REPORTERS[reported_dice]} may enter dice rolled at the table.`;
  const holds = "The whole campaign as one file, secrets included. An admin can import it.";
  return panel(
    "Settings",
    entry(name, about, action("Change", change)),
    entry("A copy to keep", holds, exportButton(seat.campaign, name)),
  );
}
