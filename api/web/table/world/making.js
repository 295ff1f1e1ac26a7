// Making a world, and laying another map under one.

import { choiceField, flagField, textField } from "../forms/fields.js";
import { named } from "../forms/known.js";
import { allMaps } from "../land/stored.js";
import { links } from "../links.js";
import { action, button, entry, hint, panel, row } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { mapFacts } from "../screens/map-report.js";
import { askFile } from "../screens/map-upload.js";

/** @import { Api, Seat } from "../types.js" */
/** @import { Home } from "./types.js" */

/** @param {Seat} seat @param {boolean} first */
export function worldsPanel(seat, first) {
  return panel(
    "Worlds",
    hint("Journeys in a world share its land, its chart and its calendar, and their characters live on."),
    row(action(first ? "Make a world" : "Make another world", () => askWorld(seat))),
  );
}

/** It starts on the newest map. @param {Seat} seat */
export async function askWorld(seat) {
  const maps = await seat.campaign.all("maps");
  const name = textField({ label: "Name", about: "Players read it.", required: true }, "");
  const map = choiceField({ label: "Map" }, maps[0]?.id, named(maps), "None, for now");
  const about = "A temperate climate, and tables that journeys roll on by themselves. You can edit them all.";
  const starter = flagField({ label: "Start with weather and encounters", about }, false);
  const body = () => ({ name: name.read() ?? "", map: map.read(), starter: starter.read() });
  return ask({
    seat,
    title: "Make a world",
    about: "It starts with a plain calendar. You can change that, and its map, later.",
    content: h("div", "fields", name.element, map.element, starter.element),
    verb: "Make the world",
    send: (sending) => seat.campaign.post("worlds", body(), sending),
    done: ({ id }) => (location.hash = links.world(id)),
  });
}

/** @param {Home} home */
export async function landPanel(home) {
  const maps = await allMaps(home.seat);
  const present = maps.find(({ id }) => id === home.state.secrets?.map);
  const others = maps.filter((map) => map !== present && !map.archived);
  return panel(
    "The world's map",
    present ? entry(present.name, mapFacts(present)) : hint("It has none yet."),
    row(
      button("Use a map file", () => askFile(home.seat, undefined, (map) => askReplace(home, [map]))),
      others.length > 0 && action("Use a stored map", () => askReplace(home, others)),
      action("Rename the world", () => askRename(home)),
    ),
  );
}

/** The world stays on its old map until the keyed one is laid under it. @param {Home} home @returns {import("../screens/maps.js").Keyed} */
export function offerKeyed(home) {
  return (map, keyed) => map.id === home.state.secrets?.map && askReplace(home, [keyed]);
}

/** @param {Home} home @param {Api["MapSummary"][]} maps */
function askReplace({ seat, world }, maps) {
  const map = choiceField({ label: "Map" }, maps[0].id, named(maps));
  return ask({
    seat,
    title: "Lay a map under the world",
    about: "What has been painted lies over it, and the players' chart stays as it is until they look again.",
    content: map.element,
    verb: "Use this map",
    send: (sending) => world.post("commands/replace-map", { map: map.read() ?? "" }, sending),
  });
}

/** @param {Home} home */
function askRename({ seat, world, state }) {
  const name = textField({ label: "Name", about: "Players read it.", required: true }, state.name);
  return ask({
    seat,
    title: "Rename the world",
    content: name.element,
    verb: "Rename",
    send: (sending) => world.patch("", { name: name.read() ?? "" }, sending),
  });
}
