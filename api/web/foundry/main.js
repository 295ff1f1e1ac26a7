// Where the module meets Foundry. It runs in every user's browser, and in every tab.

import { addChoices, showOpenChoices } from "./choices.js";
import { connect, reconnectIfAdopted } from "./connection.js";
import { element } from "./forms.js";
import { interceptDrag } from "./marching.js";
import { MODULE, onSeatChangedElsewhere, registerSettings } from "./settings.js";
import { TableOpener, openTable, reseat } from "./window.js";

const ICON = "fa-solid fa-route";

Hooks.once("init", () => {
  registerSettings({ onPosted: reconnectIfAdopted, onSeen: () => showOpenChoices(document) });
  game.settings.registerMenu(MODULE, "table", {
    name: "The journey",
    label: "Open Cairnway",
    hint: "Pair this browser with a campaign, and play.",
    icon: ICON,
    type: TableOpener,
    restricted: false,
  });
  game.modules.get(MODULE).api = { openTable };
});

Hooks.once("ready", () => {
  void connect();
  onSeatChangedElsewhere(reseat);
});

Hooks.on("renderChatMessageHTML", addChoices);
Hooks.on("preMoveToken", interceptDrag);

// A scene control does nothing while no scene is open, but the sidebar is always there.
Hooks.on("renderJournalDirectory", (_, html) => {
  if (html.querySelector(".cairnway-open")) return;
  const icon = element("i", { className: ICON, inert: true });
  const properties = /** @type {const} */ ({
    type: "button",
    className: "cairnway-open",
    onclick: openTable,
  });
  (html.querySelector(".header-actions") ?? html).append(element("button", properties, icon, "Cairnway"));
});

Hooks.on("getSceneControlButtons", ({ tokens }) => {
  if (!tokens?.tools) return;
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
