// What must not be missed, held at the top of the screen: a choice that is owed, and what just happened.

import { castOf } from "../forms/known.js";
import { links } from "../links.js";
import { h } from "../parts/dom.js";
import { decisionCallout, firstOwed } from "./moves.js";
import { line, passages } from "./story.js";

/** @import { Api, Event, Table } from "../types.js" */

const SHORT = 6;

/** @param {Table} table @param {Event[]} recent */
export function dockContent(table, recent) {
  const owed = firstOwed(table);
  const told = latest(table, recent).filter(({ type }) => type !== "decision_opened");
  const amending = told[0]?.amended_by;
  const lines = h(
    "div",
    { role: "status" },
    amending
      ? `${amending.author.name} has amended the past. The Timeline shows it as it now stands.`
      : told.map((event) => line(event)),
  );
  return [
    owed && decisionCallout(table, owed),
    told.length > 0 && h("details", { class: "latest", open: true }, h("summary", {}, "Latest"), lines),
  ];
}

/** The last command's lines. A player's are not pushed out by other players' rolls. @param {Table} table @param {Event[]} recent */
function latest({ seat: { me }, state, game }, recent) {
  const cast = castOf(state);
  /** @param {Event} event */
  const about = (event) =>
    cast.filter(({ id, name }) =>
      "character" in event ? event.character === id : event.narration.includes(name),
    );
  /** @param {Event} event */
  const isMine = (event) => about(event).some(({ id }) => me.characters.includes(id));
  /** @param {Event} event */
  const isAnothers = (event) => me.characters.length > 0 && about(event).length > 0 && !isMine(event);
  const passage = passages(recent).findLast(
    (events) =>
      events[0].author.role === "gm" || events.some(isMine) || !events.filter(isRoll).some(isAnothers),
  );
  if (!passage || passage.length <= SHORT) return passage ?? [];
  const isMineAlone = passage.filter(isRoll).length <= 2 && passage[0].author.id === me.id;
  // A long one, such as a leg's end, is cut to its outcomes and the reader's own dice.
  const gist = game.gist?.(passage) ?? passage;
  return gist.filter((event) => isMineAlone || (isRoll(event) ? isMine(event) : !isAnothers(event)));
}

/** @param {Event} event */
function isRoll({ type }) {
  return type === "dice_rolled";
}

/** @param {Api["JourneySummary"]} journey One that began after this, and is still being played. */
export function sequelBanner({ id, name }) {
  const link = h(
    "a",
    { class: "button", href: links.journey(id), "aria-label": `Go to ${name}` },
    "Go there",
  );
  return h("p", "banner onward", `${name} has begun.`, link);
}
