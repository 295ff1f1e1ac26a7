// Planning a journey on a map.

import { choiceField, hexField } from "../forms/fields.js";
import { OF_A_WORLD } from "../forms/setting.js";
import { detailsOf, headline, titleOf } from "./caption.js";
import { allMaps } from "./stored.js";
import { mapViewer } from "./viewer.js";
import { button, hint, panel, row } from "../parts/controls.js";
import { h, patch } from "../parts/dom.js";
import { inTurns } from "../parts/turns.js";
import { hexName } from "../parts/words.js";
import { mapFacts } from "../screens/map-report.js";
import { plannedHex, plannedMap, warningsOf } from "./planned.js";

/** @import { Api, Hex, Seat } from "../types.js" */
/** @import { LandPlan, Pricing } from "./types.js" */
/** @typedef {Partial<Pick<LandPlan, "name" | "continues" | "world" | "map" | "start" | "destination">>} Draft */

/** The fields that a game's own part of the form leaves out. */
export const OF_THE_LAND = [...OF_A_WORLD, "map", "start", "destination"];
const FURTHEST = 999_999;

/** Gives the maker of a plan's form: a game's own fields, above the land's. @param {Seat} seat @param {string} noun */
export async function landPlanner(seat, noun) {
  const maps = await allMaps(seat);
  if (!maps.length) throw new Error(`A ${noun} needs a map. Upload one on the Campaign screen.`);
  /**
   * @template {LandPlan} Plan
   * @param {Draft} given @param {{ element: HTMLElement, read: () => Plan }} own @param {Pricing} pricing
   */
  return (given, own, pricing) => {
    const land = landPanel(seat, given, maps, own.read, pricing);
    const element = h("div", "stack", own.element, land.element);
    // A blank form names no map. So a draft keeps its own, even once another has come first in the list.
    let begun = Boolean(given.map || given.name || given.start || given.destination);
    element.oninput = () => ((begun = true), land.follow());
    return { element, read: () => ({ ...own.read(), ...(begun && land.read()) }) };
  };
}

/**
 * The map, which in a world is that world's, and both ends of the way. It asks for nothing until it is on the screen.
 * @param {Seat} seat @param {Draft} given @param {Api["MapSummary"][]} maps @param {() => Draft} readRest
 * @param {Pricing} pricing
 */
function landPanel(seat, given, maps, readRest, pricing) {
  const choices = maps.map((each) => ({
    value: each.id,
    label: `${each.name} (${each.archived ? "archived" : mapFacts(each)})`,
  }));
  const map = choiceField({ label: "Map" }, given.map, choices);
  const { world } = given;
  const aboutStart = world
    ? "Left empty, it is where their last journey here ended."
    : "Needed, unless this carries on from an earlier journey.";
  const start = hexField({ label: "Start", about: aboutStart }, given.start);
  const destination = hexField(
    { label: "Destination", about: "Left empty, you say when it ends." },
    given.destination,
  );
  const warnings = h("div", { class: "warnings", role: "status" });
  const read = () => ({
    map: world ? undefined : map.read(),
    start: start.read(),
    destination: destination.read(),
  });
  /** @type {Hex | undefined} */
  let picked;
  /** @type {string | undefined} */
  let opened;
  let checked = "";

  const viewer = mapViewer((hex) => ((picked = hex), follow()));
  const buttons = () => [
    button("Start here", () => picked && start.write(picked)),
    button("End here", () => picked && destination.write(picked)),
  ];

  const check = inTurns(async () => {
    const [{ continues }, hex] = [readRest(), picked];
    const plan = {
      continues,
      world,
      map: read().map,
      start: named(start.read()),
      destination: named(destination.read()),
    };
    const checking = JSON.stringify([plan, pricing.terms(), hex]);
    if (checking === checked) return;
    const ids = { world_id: world ?? "" };
    const { lettering } = world
      ? await seat.campaign.get("worlds/{world_id}", { ids })
      : (maps.find(({ id }) => id === plan.map) ?? {});
    const [lines, known] = await Promise.all([
      warningsOf(seat, plan, pricing, lettering),
      hex && plannedHex(seat, plan, pricing, hex),
    ]);
    viewer.mark({ start: plan.start, end: plan.destination });
    patch(
      warnings,
      lines.map((line) => h("p", "callout bad", line)),
    );
    const words = hex
      ? titleOf(hexName(hex, lettering), known, "off the map", pricing.inUnits)
      : hint("Pick a hex to start or end there.");
    patch(viewer.caption, headline(words), hex && row(buttons()), detailsOf(known));
    checked = checking;
  });

  function follow() {
    const land = { world, map: read().map };
    if (opened !== (world ?? land.map)) {
      [opened, picked] = [world ?? land.map, undefined];
      viewer.open(plannedMap(seat, land));
    }
    void viewer.busyWith(check());
  }

  const ends = h("div", "fields", start.element, destination.element);
  const element = panel("The land", !world && map.element, viewer.element, ends, warnings);
  new ResizeObserver(() => element.isConnected && follow()).observe(ends);
  return { element, read, follow };
}

/** Only whole numbers, and not too large, name a hex. @param {Hex | undefined} hex */
function named(hex) {
  return hex && Object.values(hex).every((each) => Number.isInteger(each) && Math.abs(each) <= FURTHEST)
    ? hex
    : undefined;
}
