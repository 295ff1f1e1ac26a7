// What a dry run says: whose commands and which values would differ, and what players have already seen.

import { fold, hint, list } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { counted, isRecord, legWord, spoken } from "../parts/words.js";

/** @import { Api, State } from "../types.js" */

const COMMANDS_SHOWN = 4;

/** @param {Api["DryRun"]} run */
export function dryRunReport({ differences, commands, seen, seen_count, continued_by, provisional, state }) {
  const names = new Map(state.characters.map(({ id, name }) => [id, name]));
  const rows = differences
    .filter(({ path }) => !path.endsWith("/id"))
    .map(({ label, before, after }) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, spoken(label)),
        [before, after].map((each) => h("td", {}, inWords(each, names))),
      ),
    );
  const headings = h(
    "tr",
    {},
    ["What changes", "Now", "After"].map((each) => h("th", { scope: "col" }, each)),
  );
  const sequels = `${counted(continued_by.length, "later journey")} started from this one, and will not change.`;
  return [
    commandList(state, commands),
    seen_count
      ? h(
          "div",
          "callout",
          fold(`Players have already seen this (${counted(seen_count, "line")})`, list(seen, "bullets")),
        )
      : hint("Nothing that players have seen is taken back."),
    continued_by.length > 0 && h("p", "callout", sequels),
    rows.length
      ? h("table", "changes", h("thead", {}, headings), h("tbody", {}, rows))
      : hint("No value, note or map changes."),
    provisional && hint("Some dice are still to be rolled, or choices to be made, so the result may differ."),
  ];
}

/** @param {State} state @param {Api["CommandChange"][]} commands */
function commandList(state, commands) {
  const lines = commands.map(({ change, command, author, leg, before, after }) => [
    h("b", {}, `${spoken(change)}: ${spoken(command)}`),
    ` · ${author.name}, ${legWord(state).toLowerCase()} ${leg}`,
    hint(before.length > 0 && h("s", {}, before.join(" ")), before.length > 0 && " ", after.join(" ")),
  ]);
  const rest = lines.slice(COMMANDS_SHOWN);
  return [
    list(lines.slice(0, COMMANDS_SHOWN), "bullets"),
    rest.length > 0 && fold(`And ${counted(rest.length, "more command")}`, list(rest, "bullets")),
  ];
}

/** @param {unknown} value @param {Map<string, string>} names @returns {string} */
function inWords(value, names) {
  if (Array.isArray(value)) return value.map((each) => inWords(each, names)).join(", ") || "—";
  if (isRecord(value)) {
    const name = value.name ?? value.text ?? value.prompt ?? value.purpose ?? value.threat;
    const pairs = Object.entries(value).flatMap(([key, each]) => {
      const words = inWords(each, names);
      return words === "—" || !words ? [] : [words === key ? key : `${spoken(key).toLowerCase()} ${words}`];
    });
    return name === undefined ? pairs.join(", ") : inWords(name, names);
  }
  if (typeof value === "boolean") return value ? "yes" : "no";
  const text = String(value ?? "—");
  return names.get(text) ?? (/^[a-z]+(_[a-z]+)+$/.test(text) ? spoken(text).toLowerCase() : text);
}
