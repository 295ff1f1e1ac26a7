// The campaign: its journeys and, for the GM, its characters, maps, people and settings.

import { askBySchema } from "../forms/schemas.js";
import { GAMES, legName } from "../games/index.js";
import { links } from "../links.js";
import { action, entry, hint, panel, row, tag } from "../parts/controls.js";
import { h, patch } from "../parts/dom.js";
import { hero } from "../parts/hero.js";
import { spoken } from "../parts/words.js";
import { charactersPanel } from "./characters.js";
import { mapsPanel } from "./maps.js";
import { peoplePanel } from "./people.js";
import { exportButton } from "./transfer.js";

/** @import { Api, Screen, Seat } from "../types.js" */

const REPORTERS = { gm: "Only the GM", anyone: "Anyone", nobody: "Nobody" };

/** @param {Seat} seat @returns {Screen} */
export function campaignScreen(seat) {
  const element = h("div");
  const { campaign, gm } = seat;
  const refresh = async () => {
    const [settings, journeys, characters] = await Promise.all([
      campaign.get(""),
      campaign.all("journeys", { query: seat.view }),
      campaign.all("characters"),
    ]);
    const [maps, people] = gm ? await Promise.all([mapsPanel(seat), peoplePanel(seat, characters)]) : [];
    document.title = `${settings.name} · Cairnway`;
    patch(
      element,
      hero("Campaign", settings.name),
      h(
        "div",
        gm ? "page halves" : "page narrow",
        h("div", "stack", journeysPanel(seat, journeys, characters), gm && charactersPanel(seat, characters)),
        h("div", "stack", people, maps, gm && settingsPanel(seat, settings)),
      ),
    );
  };
  return { element, refresh };
}

/** @param {Seat} seat @param {Api["JourneySummary"][]} journeys @param {Api["Character"][]} characters */
function journeysPanel({ gm }, journeys, characters) {
  const lines = journeys.toReversed().map((journey) => {
    const going = journey.status === "underway";
    return entry(
      journey.name,
      [
        journey.leg ? `${legName(journey, journey.leg)} ` : "",
        tag(spoken(journey.status), going ? "good" : ""),
      ],
      h(
        "a",
        {
          class: `button ${going ? "primary" : ""}`,
          href: links.journey(journey.id),
          "aria-label": `Open ${journey.name}`,
        },
        "Open",
      ),
    );
  });
  const starts = row(
    GAMES.map(
      ({ rules, noun, plan }) =>
        plan && h("a", { class: "button", href: links.setOut(rules) }, `New ${noun}`),
    ),
  );
  const none = gm
    ? GAMES.map(({ pitch }) => pitch).join(" ")
    : "None yet. When the GM sets out, it will appear here.";
  return panel(
    "Journeys",
    lines.length ? lines : hint(none),
    gm &&
      (characters.length ? starts : h("p", "callout", "Add a character first, and then set out from here.")),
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
