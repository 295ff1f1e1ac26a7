// What must not be missed, held at the top of the screen: a choice that is owed, and what just happened.

import { links } from "../links.js";
import { h } from "../parts/dom.js";
import { decisionCallout, isOwed } from "./moves.js";
import { line, passages } from "./story.js";

/** @import { Api, Event, Table } from "../types.js" */

/** @param {Table} table @param {Event[]} recent */
export function dockContent(table, recent) {
  const owed = table.state.decisions.filter((decision) => isOwed(table, decision));
  const told = latest(table, recent);
  const lines = h(
    "div",
    { role: "status" },
    told.map((event) => line(event)),
  );
  return [
    owed.map((decision) => decisionCallout(table, decision)),
    told.length > 0 && h("details", { class: "latest", open: true }, h("summary", {}, "Latest"), lines),
  ];
}

/** The last command's lines. A player's are not pushed out by other players' rolls. @param {Table} table @param {Event[]} recent */
function latest({ seat: { me } }, recent) {
  /** @param {Event} event */
  const isMine = (event) => me.characters.includes(characterOf(event) ?? "");
  /** @param {Event} event */
  const isAnothers = (event) => me.characters.length > 0 && Boolean(characterOf(event)) && !isMine(event);
  /** @param {Event} event */
  const isAnothersRoll = (event) => event.type === "dice_rolled" && isAnothers(event);
  const passage = passages(recent).findLast(
    (events) => events[0].author.role === "gm" || events.some(isMine) || !events.some(isAnothersRoll),
  );
  const whole = passage?.[0].author.id === me.id || !passage?.some((each) => !isAnothers(each));
  return (passage ?? []).filter((event) => !(whole ? isAnothersRoll : isAnothers)(event));
}

/** @param {Event} event */
function characterOf(event) {
  const character =
    "character" in event ? event.character : "decision" in event && Object(event.decision).owner;
  return typeof character === "string" ? character : undefined;
}

/** Journeys that began after this one, and are still being played. @param {Api["JourneySummary"][]} journeys */
export function sequelBanners(journeys) {
  return journeys.map(({ id, name }) =>
    h(
      "p",
      { class: "banner onward", "data-key": id },
      `${name} has begun.`,
      h("a", { class: "button", href: links.journey(id), "aria-label": `Go to ${name}` }, "Go there"),
    ),
  );
}
