// A hex in words.

import { hint, list, tag } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { counted, isSame, spoken } from "../parts/words.js";

/** @import { Api, Child, Hex } from "../types.js" */
/** @import { Units } from "./types.js" */
/** @typedef {Api["ChartHex"]} Known */
/** @typedef {Partial<Api["ChartPoint"]> & { name: string }} Point */

const FOUND = { obvious: "Seen on entering", hidden: "Found by searching", secret: "Secret until revealed" };
const AND = new Intl.ListFormat("en-GB");

/** A caption's first line, whose button stays put whatever comes under it. @param {Child} words @param {Child} [button] */
export function headline(words, button) {
  return h("div", "headline", h("div", {}, words), button);
}

/**
 * @param {string} name The hex's. @param {Known | undefined} known
 * @param {string} nothing What to call a hex with no terrain. @param {Units} [inUnits]
 */
export function titleOf(name, known, nothing, inUnits) {
  const entering = known && enteringOf(known, inUnits);
  return [h("strong", {}, `${name}: ${known?.terrain ?? nothing}`), entering && hint(spoken(entering))];
}

/** All but its terrain. @param {Known | undefined} known @param {readonly string[]} [untrue] The points that are false rumours. */
export function detailsOf(known, untrue = []) {
  if (!known) return [];
  const features = featuresOf(known);
  const rumoured = known.rumour && [known.rumour.terrain ?? [], featuresOf(known.rumour)].flat();
  const names = (known.line_names ?? []).map(({ kind, name }) => `${kind}: ${name}`);
  return [
    features.length + names.length > 0 && hint(sentences([...features, ...names])),
    keyOf(known, untrue),
    rumoured && h("p", {}, tag("Rumoured"), " ", sentences(rumoured)),
  ];
}

/**
 * What is written of a hex. Players are given only its points, and those without the GM's notes.
 * @param {{ region?: string, notes?: string, points?: readonly Point[] }} key @param {readonly string[]} [untrue]
 */
export function keyOf({ region, notes, points = [] }, untrue = []) {
  return [
    region && hint(`Region: ${region}`),
    notesOf(notes),
    list(
      points.map((point) => pointLine(point, untrue.includes(point.name))),
      "points",
    ),
  ];
}

/**
 * The GM is told where boats truly lie.
 * @param {{ boats: Hex[], secrets?: { true_boats: Hex[] } | null }} state @param {Hex} hex
 */
export function boatLine({ boats, secrets }, hex) {
  return (secrets?.true_boats ?? boats).some((at) => isSame(at, hex)) && hint("A boat lies here.");
}

/** @param {string} author @param {string} text */
export function pinLine(author, text) {
  return h("p", {}, tag(`Pinned by ${author}`), " ", text);
}

/** @param {string | undefined} notes */
function notesOf(notes) {
  return notes && h("p", { class: "key-notes", tabindex: 0 }, tag("GM only", "secret"), " ", notes);
}

/** For the GM: what is there, and then just what the players' own map says. @param {Known | undefined} real @param {Known | undefined} theirs @param {Units} [inUnits] */
export function truthAndBelief(real, theirs, inUnits) {
  const untrue = real?.false_rumours ?? [];
  const points = real?.points?.filter(({ name }) => !untrue.includes(name)).map((point) => asKnown(point));
  const truth = real && { ...real, points, rumour: undefined };
  const ground =
    theirs && [theirs.terrain ?? "terrain unknown", enteringOf(theirs, inUnits) ?? []].flat().join(", ");
  const agreed = truth && theirs && isSame(gistOf(truth), gistOf(theirs));
  const belief = h(
    "p",
    {},
    h("b", {}, "On the players' map: "),
    `${agreed ? "the same" : (ground ?? "nothing")}.`,
  );
  return [detailsOf(truth), h("div", "callout secret", belief, !agreed && detailsOf(theirs, untrue))];
}

/** @param {Api["ChartPoint"]} point @returns {Api["ChartPoint"]} */
function asKnown(point) {
  return { ...point, knowledge: "known" };
}

/** @param {string[]} phrases */
function sentences(phrases) {
  return phrases.map((each) => `${each.charAt(0).toUpperCase()}${each.slice(1)}.`).join(" ");
}

/** All that a caption says of it. @param {Known} known */
function gistOf(known) {
  const points = (known.points ?? []).map((each) => [each.name, each.knowledge, each.description]).sort();
  return [known.terrain, enteringOf(known), featuresOf(known), points, known.rumour];
}

/** @param {Known} known @param {Units} [inUnits] */
function enteringOf(
  { terrain, blocked, cost, roads },
  inUnits = (points) => counted(points, "travel point"),
) {
  const ways = [roads?.length ? "road" : [], terrain === "water" ? "boat" : []].flat();
  if (blocked) return ways.length ? `can be entered only by ${ways.join(" or ")}` : "cannot be entered";
  return cost ? `${inUnits(cost)} to enter` : undefined;
}

/** @param {Pick<Known, "roads" | "river" | "river_edges" | "ford" | "cliff" | "cliff_edges" | "water" | "wood">} hex */
function featuresOf({ roads = [], river, river_edges, ford, cliff, cliff_edges, water, wood }) {
  /** @param {string} name @param {boolean | null | undefined} present */
  const either = (name, present) => (present == null ? [] : present ? name : `no ${name}`);
  return [
    roads.length > 0 ? `a road ${AND.format(roads)}` : [],
    river ? `a river${along(river_edges)}` : [],
    ford ? "a ford" : [],
    cliff ? `a cliff${along(cliff_edges)}` : [],
    either("water", water),
    either("wood", wood),
  ].flat();
}

/** @param {readonly string[]} [edges] */
function along(edges = []) {
  return edges.length ? ` along its ${AND.format(edges)} side${edges.length > 1 ? "s" : ""}` : "";
}

/** @param {Point} point @param {boolean} untrue */
function pointLine({ name, knowledge, description, notes, visibility }, untrue) {
  const rumour = knowledge === "rumoured" && (untrue ? tag("False rumour", "bad") : tag("Rumoured"));
  const found = visibility && tag(FOUND[visibility], visibility === "secret" ? "secret" : "");
  const tags = [rumour, found].map((each) => each && [" ", each]);
  return [h("b", {}, name), tags, description && h("p", {}, description), notesOf(notes)];
}
