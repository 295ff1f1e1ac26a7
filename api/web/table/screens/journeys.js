// The campaign's journeys.

import { askToRelist } from "../forms/relisting.js";
import { GAMES, legName } from "../games/index.js";
import { links } from "../links.js";
import { button, entry, fold, hint, panel, row, tag } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { spoken } from "../parts/words.js";

/** @import { Api, Seat } from "../types.js" */

/** @param {Seat} seat @param {Api["Character"][]} characters @param {string} [world] For new journeys. */
export async function journeysPanel(seat, characters, world) {
  const [lines, archived] = await Promise.all(
    [false, true].map(async (archived) => {
      const journeys = await seat.campaign.all("journeys", { query: { ...seat.view, archived } });
      return journeys.toReversed().map((journey) => journeyEntry(seat, journey));
    }),
  );
  const starts = row(
    GAMES.map(
      ({ rules, noun, plan }) =>
        plan && h("a", { class: "button", href: links.setOut(rules, world) }, `New ${noun}`),
    ),
  );
  const none = seat.gm
    ? GAMES.map(({ pitch }) => pitch).join(" ")
    : "None yet. When the GM sets out, it will appear here.";
  return panel(
    "Journeys",
    lines.length + archived.length ? lines : hint(none),
    archived.length > 0 && fold("Archived journeys", archived),
    seat.gm &&
      (characters.length ? starts : h("p", "callout", "Add a character first, and then set out from here.")),
  );
}

/** @param {Seat} seat @param {Api["JourneySummary"]} journey */
function journeyEntry(seat, journey) {
  const { id, name, leg, status } = journey;
  const going = status === "underway";
  const open = { class: `button ${going ? "primary" : ""}`, href: links.journey(id) };
  return entry(
    name,
    [leg ? `${legName(journey, leg)} ` : "", tag(spoken(status), going ? "good" : "")],
    seat.gm && button("Edit", () => editJourney(seat, journey), { "aria-label": `Edit ${name}` }),
    h("a", { ...open, "aria-label": `Open ${name}` }, "Open"),
  );
}

/** @param {Seat} seat @param {Api["JourneySummary"]} journey */
function editJourney(seat, journey) {
  const about = "It leaves the list, and still counts in its world.";
  const ids = { journey_id: journey.id };
  askToRelist(seat, journey, about, (changes, sending) =>
    seat.campaign.patch("journeys/{journey_id}", changes, { ...sending, ids }),
  );
}
