// The campaign: its journeys and, for the GM, its characters, maps, people and settings.

import { askBySchema } from "../forms/schemas.js";
import { action, entry, panel } from "../parts/controls.js";
import { h, patch } from "../parts/dom.js";
import { hero } from "../parts/hero.js";
import { charactersPanel } from "./characters.js";
import { journeysPanel } from "./journeys.js";
import { mapsPanel } from "./maps.js";
import { peoplePanel } from "./people.js";
import { plansPanel } from "./plans.js";
import { exportButton } from "./transfer.js";

/** @import { Api, Screen, Seat } from "../types.js" */

const REPORTERS = { gm: "Only the GM", anyone: "Anyone", nobody: "Nobody" };

/** @param {Seat} seat @returns {Screen} */
export function campaignScreen(seat) {
  const element = h("div");
  const { campaign, gm } = seat;
  const refresh = async () => {
    const [settings, characters] = await Promise.all([campaign.get(""), campaign.all("characters")]);
    const [journeys, plans, maps, people] = await Promise.all([
      journeysPanel(seat, characters),
      gm && plansPanel(seat),
      gm && mapsPanel(seat),
      gm && peoplePanel(seat, characters),
    ]);
    document.title = `${settings.name} · Cairnway`;
    patch(
      element,
      hero("Campaign", settings.name),
      h(
        "div",
        gm ? "page halves" : "page narrow",
        h("div", "stack", journeys, plans, gm && charactersPanel(seat, characters)),
        h("div", "stack", people, maps, gm && settingsPanel(seat, settings)),
      ),
    );
  };
  return { element, refresh };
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
