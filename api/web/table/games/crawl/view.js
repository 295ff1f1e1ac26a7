// A crawl's day and its travellers.

import { characterCard } from "../../journey/cards.js";
import { dayStrip, placeTag } from "../../land/company.js";
import { panel, row, tag } from "../../parts/controls.js";
import { h } from "../../parts/dom.js";
import { hexName, spoken } from "../../parts/words.js";

/** @import { Api, Child } from "../../types.js" */
/** @import { Counter, Procedure, State, Table } from "./types.js" */

/** @param {State} state @param {Procedure} procedure */
export function crawlHeading(state, { parts, counters = [] }) {
  const { part, points, points_left, movement_left, has_boat, status } = state;
  const worries = counters.filter((counter) => presentIn(state).some((who) => isWorrying(counter, who)));
  const facts = row(
    points > 0 && status === "underway" && tag(`${movement_left} left`, points_left ? "good" : ""),
    placeTag(state),
    has_boat && tag("With a boat"),
    worries.map(({ name, kind }) => tag(kind === "supply" ? `Low on ${name}` : spoken(name), "bad")),
  );
  return h(
    "div",
    "plain",
    dayStrip(
      parts.map(({ name }) => name),
      part,
    ),
    facts,
  );
}

/** @param {State} state */
export function presentIn({ characters }) {
  return characters.filter(({ presence }) => presence === "present");
}

/** @param {State} state */
export function crawlPause({ position, lettering, points_left, movement_left }) {
  return {
    headline: `An encounter has stopped the company in hex ${hexName(position, lettering)}.`,
    after: points_left ? `The company keeps ${movement_left}, to go on when the GM ends the encounter.` : "",
  };
}

/** @param {Table} table @param {Procedure} procedure */
export function travellersPanel(table, procedure) {
  const cards = table.state.characters.map((who) => wayfarerCard(table, procedure, who));
  return panel("Travellers", h("div", "cards wayfarers", cards));
}

/** What is usually 0, such as days without food, takes no room until it counts. @param {Table} table @param {Procedure} procedure @param {Api["Wayfarer"]} who */
function wayfarerCard(table, { counters = [], movement }, who) {
  const stocks = counters.filter(({ kind, start }) => kind === "supply" || start);
  const others = counters.filter((counter) => !stocks.includes(counter));
  /** @param {Counter} counter */
  const counting = ({ name }) => `${spoken(name)} ${who.counters[name]}`;
  const skills = Object.entries(who.skills).map(
    ([skill, by]) => `${spoken(skill)} ${by < 0 ? by : `+${by}`}`,
  );
  return characterCard(table, who, {
    status: who.role && tag(spoken(who.role), "good"),
    stats: stocks.map((counter) => stockOf(counter, who)),
    tags: others.map(
      (counter) =>
        who.counters[counter.name] > 0 &&
        tag(
          counter.most === 1 ? spoken(counter.name) : counting(counter),
          isWorrying(counter, who) ? "bad" : "",
        ),
    ),
    sheet: [
      ["Usual speed", String(who.speed ?? movement.usual_speed)],
      ["Skills", skills.join(", ")],
      ["Counters", others.map(counting).join(", ")],
    ],
  });
}

/** @param {Counter} counter @param {Api["Wayfarer"]} who @returns {[string, Child]} */
function stockOf(counter, who) {
  const count = who.counters[counter.name];
  const warning = counter.kind === "supply" ? (count ? "Low" : "None left") : "High";
  return [spoken(counter.name), [count, isWorrying(counter, who) && tag(warning, "bad")]];
}

/** @param {Counter} counter @param {Api["Wayfarer"]} who */
function isWorrying({ name, kind, warn_at }, who) {
  const count = who.counters[name];
  if (kind === "supply") return count <= (warn_at ?? 0);
  return kind === "harm" ? count > 0 : warn_at != null && count >= warn_at;
}
