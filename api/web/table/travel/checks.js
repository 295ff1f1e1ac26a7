// A world's checks, each as a sentence, for its GM.

import { action, entry, hint, panel, row, tag } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { askCheck } from "./check-form.js";
import { checkLook, readTravel, starterButton } from "./settings.js";
import { checkSentence } from "./wording.js";

/** @import { Api } from "../types.js" */
/** @import { Home } from "../world/types.js" */

/** @param {Home} home */
export async function checksPanel(home) {
  const { checks } = await readTravel(home);
  return panel(
    "Checks",
    hint(
      "Every journey here rolls these in secret, by where its party truly is. ",
      "Players learn nothing of one that does not come up.",
    ),
    row(
      action("Add a check", () => askCheck(home)),
      !checks.length && starterButton(home),
    ),
    checks.map((check) => checkEntry(home, check)),
  );
}

/** @param {Home} home @param {Api["CheckView"]} check */
function checkEntry(home, check) {
  const { id, settings, table_name, unknown } = check;
  const { name, active = true, wandering } = settings;
  const faults = [
    ...(settings.table && table_name === null ? ["Its table was deleted"] : []),
    ...unknown.map((each) => `The world has no ${each}`),
  ];
  /** @param {string} label @param {(home: Home, check: Api["CheckView"]) => unknown} open */
  const tool = (label, open) => action(label, () => open(home, check), { "aria-label": `${label}: ${name}` });
  const element = entry(
    [
      name,
      " ",
      !active && tag("Off"),
      " ",
      wandering && tag("Wandering"),
      " ",
      faults.map((fault) => [tag(fault, "bad"), " "]),
    ],
    checkSentence(settings, table_name),
    tool("Edit", askCheck),
    tool(active ? "Switch off" : "Switch on", switchOver),
    tool("Remove", askToRemove),
  );
  element.dataset.key = id;
  return element;
}

/** @param {Home} home @param {Api["CheckView"]} check */
function switchOver(home, { id, settings }) {
  const active = settings.active === false;
  const { look, present } = checkLook(home, id);
  return ask({
    seat: home.seat,
    title: `Switch ${active ? "on" : "off"}: ${settings.name}`,
    verb: "Confirm",
    atOnce: true,
    seen: look(),
    update: async () => look(),
    send: (sending) =>
      home.world.post(
        "commands/set-check",
        { check: id, settings: { ...settings, ...present(), active } },
        sending,
      ),
  });
}

/** @param {Home} home @param {Api["CheckView"]} check */
function askToRemove(home, { id, settings, table_name }) {
  const { look } = checkLook(home, id);
  return ask({
    seat: home.seat,
    title: `Remove ${settings.name}`,
    about: "What it has already brought stands, and so does its table.",
    content: h("p", {}, checkSentence(settings, table_name)),
    verb: "Remove",
    seen: look(),
    update: async () => look(),
    send: (sending) => home.world.post("commands/remove-check", { check: id }, sending),
  });
}
