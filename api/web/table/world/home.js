// A world as the campaign's home: its map, its parties and its plans, and under them the rest in tabs.

import { button, report } from "../parts/controls.js";
import { arrange, h, patch } from "../parts/dom.js";
import { checksPanel } from "../travel/checks.js";
import { weatherPanels } from "../travel/climates.js";
import { artPanel } from "./art.js";
import { calendarPanel } from "./calendar.js";
import { landPanel, offerKeyed } from "./making.js";
import { worldMap } from "./map.js";
import { partiesPanel } from "./parties.js";
import { recordPanel } from "./record.js";
import { residentsPanel } from "./residents.js";
import { rumoursPanel } from "./rumours.js";
import { worldSearch } from "./search.js";

/** @import { Api, Child, Seat } from "../types.js" */
/** @import { CampaignParts, Home } from "./types.js" */

/** @param {Seat} seat @param {Api["WorldView"]} first */
export function worldHome(seat, first) {
  const world = seat.campaign.world(first.id);
  /** @type {Home} */
  const home = { seat, world, state: first, offers: [], goTo: (hex) => map.goTo(hex) };
  const [map, search] = [worldMap(home), worldSearch(home)];
  const [steps, parties, plans] = [h("div", "stack"), h("div", "stack"), h("div", "stack")];
  const [main, aside] = [h("div", "stack"), h("div", "stack")];
  const tabs = h("div", { class: "row tabs", role: "group", "aria-label": "More" });
  const opened = h("div", "stack opened");
  const element = h("div", "page home", main, aside, h("div", "stack", tabs, opened));
  /** The tab's history keeps it, so it outlasts a reload. @type {string} */
  let chosen = history.state?.tab;

  /** @param {string} title */
  function choose(title) {
    chosen = title;
    history.replaceState({ tab: title }, "");
    seat.refresh().catch(report);
  }

  /** @param {Api["WorldView"]} state @param {CampaignParts} parts */
  async function show(state, parts) {
    const all = tabsOf(home, parts);
    const title = chosen in all ? chosen : "Journeys";
    home.offers = (await world.get("offers", { query: seat.view })).offers;
    home.state = state;
    const [content] = await Promise.all([
      Promise.all(all[title].map((read) => read(home))),
      search.refresh(),
    ]);
    patch(steps, parts.steps);
    patch(parties, partiesPanel(home));
    patch(plans, parts.plans);
    patch(
      tabs,
      Object.keys(all).map((each) =>
        button(each, () => choose(each), { "aria-pressed": String(each === title) }),
      ),
    );
    patch(opened, content);
    arrange(main, [steps, state.layout ? map.element : parties]);
    arrange(aside, state.layout ? [search.element, parties, plans] : [search.element, plans]);
    if (state.layout) map.refresh();
  }

  return { element, show };
}

/** Only the open one is read. @param {Home} home @param {CampaignParts} parts @returns {Record<string, ((home: Home) => Promise<Child>)[]>} */
function tabsOf({ seat }, parts) {
  const shared = { Journeys: [parts.journeys], Rumours: [rumoursPanel], Record: [recordPanel] };
  if (!seat.gm) return shared;
  return {
    ...shared,
    Checks: [checksPanel],
    Weather: [weatherPanels],
    Characters: [residentsPanel, parts.characters],
    "Map and calendar": [landPanel, artPanel, calendarPanel, (home) => parts.maps(offerKeyed(home))],
    "People and settings": [parts.settings],
  };
}
