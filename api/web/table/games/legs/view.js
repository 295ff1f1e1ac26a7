// A leg journey's clocks, telegraphs, crew and secrets.

import { characterCard, terms } from "../../journey/cards.js";
import { die, pips } from "../../parts/art.js";
import { button, hint, list, panel, row, tag } from "../../parts/controls.js";
import { h } from "../../parts/dom.js";
import { counted, isOver } from "../../parts/words.js";
import { askForecast } from "./forecast.js";

/** @import { Api, Child } from "../../types.js" */
/** @typedef {Api["LegJourneyView"]} State */
/** @typedef {import("../../types.js").Table<State>} Table */

const TARGETS = {
  way: "the way",
  supplies: "Supplies",
  deadline: "the deadline",
  armour: "Armour",
  confidence: "Confidence",
};

/** @param {State} state */
export function legHeading({ supplies, deadline, challenge, this_leg: leg }) {
  /** @param {Child} drawn @param {string} name @param {Child} note @param {string} [look] */
  const clock = (drawn, name, note, look = "") =>
    h("div", `clock ${look}`, drawn, h("div", {}, h("strong", {}, name), hint(note)));
  /** @param {number | null} number */
  const stands = (number) => number !== null && ` · stands at ${number}`;
  return h(
    "div",
    "clocks",
    clock(
      die(2 * challenge),
      "The way",
      leg.way_number ? `Stands at ${leg.way_number}` : `Challenge ${challenge}`,
    ),
    clock(die(supplies, { look: "good" }), "Supplies", leg.fed && "Fed this leg"),
    deadline &&
      clock(
        die(deadline.die, { look: "bad" }),
        "Deadline",
        [deadline.sentence, stands(leg.deadline_number)],
        "wide",
      ),
  );
}

/** How the leg stands, with its telegraphs face up. @param {Table} table */
export function telegraphsPanel({ state, seat, journey, pastLeg }) {
  if (isOver(state)) return false;
  const leg = state.this_leg;
  const forecast = () =>
    askForecast((routine) =>
      journey.get("forecast", { query: { ...routine, ...seat.view, at_leg: pastLeg } }),
    );
  const progress = leg.walking ? "Walking: no roll needed" : leg.way_found ? "The way is found" : "";
  const facts = row(
    leg.day_lost
      ? tag("The day is lost", "bad")
      : tag(progress || "The way is not yet found", progress ? "good" : ""),
    leg.fed && tag("Fed", "good"),
    leg.deadline_worked && tag("Deadline worked", "good"),
    seat.gm &&
      tag(`Budget: ${leg.budget_spent} of ${leg.budget} steps`, leg.budget_spent > leg.budget ? "bad" : ""),
    leg.help_offered.map(({ effort, to }) =>
      tag(`${nameOf(state, effort.character)} offers help to ${nameOf(state, to)}`),
    ),
  );
  return panel(
    "This leg",
    button("Forecast", forecast, "quiet corner"),
    state.read_aloud && h("blockquote", "read-aloud", state.read_aloud),
    state.telegraphs.length > 0 &&
      h(
        "div",
        "cards",
        state.telegraphs.map((each) => telegraph(state, each)),
      ),
    facts,
  );
}

/** @param {State} state @param {Api["Telegraph"]} telegraph */
function telegraph(
  state,
  { id, text, die: sides, target, character, sizes, returns, price, undefended, effect },
) {
  const notes = [
    `At ${character ? `${nameOf(state, character)}'s ` : ""}${TARGETS[target]}`,
    sizes > 1 && `${sizes} sizes`,
    effect?.hurt && `${effect.hurt} Hurt`,
    effect?.condition?.name,
    returns && "returns each leg",
    price && `price: a ${price}`,
    undefended && "undefended",
  ];
  const words = h("div", {}, h("strong", {}, text), hint(notes.filter(Boolean).join(" · ")));
  return h("div", { class: "telegraph", "data-key": id }, die(sides, { look: "bad" }), words);
}

/** @param {State} state @param {string} id */
function nameOf({ characters }, id) {
  return characters.find((who) => who.id === id)?.name;
}

/** @param {Table} table */
export function legPanels(table) {
  const { characters, marching_order: order, truths, discoveries, resources } = table.state;
  /** @param {{ id: string }} who */
  const place = ({ id }) => (order.includes(id) ? order.indexOf(id) : order.length);
  const crew = characters.toSorted((one, other) => place(one) - place(other));
  const shared = resources.map(({ name, users = [], left_behind }) => {
    const use = left_behind ? "left behind" : users.map((id) => nameOf(table.state, id)).join(", ");
    return use ? `${name} (${use})` : name;
  });
  /** @type {[string, Child][]} */
  const lore = [
    ["Truths", list(truths, "bullets")],
    ["Discoveries", list(discoveries, "bullets")],
    ["Party resources", list(shared, "bullets")],
  ];
  const held = lore.filter(([, lines]) => lines);
  return [
    panel(
      "The crew",
      h(
        "div",
        "cards",
        crew.map((who) => crewCard(table, who)),
      ),
    ),
    held.length > 0 && panel("What the crew shares", terms("facts", held)),
  ];
}

/** @param {Table} table @param {Api["CrewMember"]} who */
function crewCard(table, who) {
  const practised = who.set_actions.map(
    ({ name, lines = [], steps }) => `${name}: ${steps ? counted(steps, "step") : lines.join(", ")}`,
  );
  return characterCard(table, who, {
    status:
      table.state.status === "underway" &&
      (who.actions ? tag(counted(who.actions, "action"), "good") : tag("Has acted")),
    stats: [
      ["Aura", pips(who.aura, who.max_aura)],
      ["Resolve", who.resolve],
      ["Confidence", die(who.confidence)],
      ["Armour", die(who.armour)],
    ],
    tags: [
      who.hurt > 0 && tag(`${who.hurt} Hurt`, "bad"),
      who.conditions.map(({ name, die: sides, helps }) => tag(`${name} d${sides}`, helps ? "good" : "bad")),
      who.defending && tag("Defending"),
      who.holding && tag("Holding an action"),
      who.rations > 0 && tag(`${who.rations} Rations`),
      who.purses > 0 && tag(counted(who.purses, "purse")),
    ],
    sheet: [
      ["Titles", who.titles.join(", ")],
      ["Archetypes", who.archetypes.join(", ")],
      ["Set actions", list(practised)],
      ["Items", who.items.join(", ")],
      ["Broken", who.broken_items.join(", ")],
    ],
  });
}

/** A player's state has none. @param {State} state */
export function legSecrets({ secrets, prepared, stage, stages_ahead, stage_texts }) {
  /** @param {string | null} id */
  const at = (id) => {
    const found = [stage, ...stages_ahead].find((each) => each?.id === id);
    return found ? ` (at ${found.name})` : "";
  };
  return [
    ...stages_ahead.filter(({ hidden }) => hidden).map(({ name }) => `A hidden stage: ${name}`),
    ...Object.entries(stage_texts).map(([id, text]) => `To read out${at(id)}: ${text}`),
    ...secrets.map((fact) => fact.text + at(fact.stage)),
    ...prepared.map(({ threat, stage }) => `${threat.text}, d${threat.die}, is ready${at(stage)}`),
  ];
}
