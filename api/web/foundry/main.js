// Where the module meets Foundry. It runs in every user's browser, and in every tab.

import { connect } from "./connection.js";
import { MODULE, onSeatChangedElsewhere, registerSettings } from "./settings.js";
import { TableWindow, openTable, reseat } from "./window.js";

const ICON = "fa-solid fa-route";

Hooks.once("init", () => {
  registerSettings();
  game.settings.registerMenu(MODULE, "table", {
    name: "The journey",
    label: "Open Cairnway",
    hint: "Pair this browser with a campaign, and play.",
    icon: ICON,
    type: TableWindow,
    restricted: false,
  });
  game.modules.get(MODULE).api = { openTable };
});

Hooks.once("ready", () => {
  void connect();
  onSeatChangedElsewhere(reseat);
});

Hooks.on("getSceneControlButtons", ({ tokens }) => {
  if (!tokens) return;
  const order = Object.keys(tokens.tools).length;
  tokens.tools[MODULE] = {
    name: MODULE,
    title: "Cairnway",
    icon: ICON,
    order,
    button: true,
    onChange: openTable,
  };
});
