// What a dry run says: whose commands and which values would differ, and what players have already seen.

import { castOf } from "../forms/known.js";
import { gameOf, legName } from "../games/index.js";
import { fold, grid, hint, list } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { counted, inWords, spoken } from "../parts/words.js";

/** @import { Api, State } from "../types.js" */

const COMMANDS_SHOWN = 4;

/** @param {Api["DryRun"]} run */
export function dryRunReport(run) {
  const { differences, commands, continued_by, provisional, state } = run;
  const rows = differences
    .filter(({ path }) => !path.endsWith("/id"))
    .map(({ label, path, before, after }) => [spoken(label), ...changeInWords(state, path, [before, after])]);
  const sequels = `${counted(continued_by.length, "later journey")} started from this one, and will not change.`;
  return [
    commandList(commands, state),
    seenReport(run),
    continued_by.length > 0 && h("p", "callout", sequels),
    rows.length
      ? grid(["What changes", "Now", "After"], rows, "changes")
      : hint("No value, note or map changes."),
    provisional && hint("Some dice are still to be rolled, or choices to be made, so the result may differ."),
  ];
}

/** @param {Pick<Api["DryRun"], "seen" | "seen_count">} run */
export function seenReport({ seen, seen_count }) {
  return seen_count
    ? h(
        "div",
        "callout",
        fold(`Players have already seen this (${counted(seen_count, "line")})`, list(seen, "bullets")),
      )
    : hint("Nothing that players have seen is taken back.");
}

/** @param {Api["CommandChange"][]} commands @param {State} [state] A world has none, and no legs. */
export function commandList(commands, state) {
  const lines = commands.map(({ change, command, author, leg, before, after }) => [
    h("b", {}, `${spoken(change)}: ${spoken(command)}`),
    ` · ${author.name}`,
    state && `, ${legName(state, leg).toLowerCase()}`,
    hint(before.length > 0 && h("s", {}, before.join(" ")), before.length > 0 && " ", after.join(" ")),
  ]);
  const rest = lines.slice(COMMANDS_SHOWN);
  return [
    list(lines.slice(0, COMMANDS_SHOWN), "bullets"),
    rest.length > 0 && fold(`And ${counted(rest.length, "more command")}`, list(rest, "bullets")),
  ];
}

/** @param {State} state @param {string} path Where in the state they are from. @param {unknown[]} values */
export function changeInWords(state, path, values) {
  const names = new Map(castOf(state).map(({ id, name }) => [id, name]));
  return values.map((value) => gameOf(state).inWords?.(path, value) ?? inWords(value, names));
}

/** What a GM agrees to in changing the past. @param {Pick<Api["DryRun"], "commands">} run */
export function dryRunTerms({ commands }) {
  return commands.map(({ change, commit, command, author, before, after }) => ({
    id: commit,
    text: [
      `${spoken(change)}: ${spoken(command)}, by ${author.name}.`,
      ...(after.length ? after : before),
    ].join(" "),
  }));
}
