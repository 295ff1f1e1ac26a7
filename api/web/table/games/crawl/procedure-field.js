// A plan's procedure: a preset, or a file of the GM's own, which is checked as it is written.

import { hasStatus } from "../../../client/cairnway.js";
import { choiceField } from "../../forms/fields.js";
import { action, button, report, row } from "../../parts/controls.js";
import { arrange, h, patch } from "../../parts/dom.js";
import { inTurns } from "../../parts/turns.js";
import { isSame, messageOf } from "../../parts/words.js";
import { saveFile } from "../../screens/transfer.js";
import { fileEditor } from "./file-editor.js";
import { digestOf } from "./procedure.js";

/** @import { Api, Seat } from "../../types.js" */
/** @import { Procedure } from "./types.js" */
/** @typedef {Api["CrawlPlan"]["procedure"]} Choice */
/** @typedef {Pick<Api["CrawlPlan"], "world" | "continues">} Earlier */

const OWN = { value: "own", label: "A file of my own" };

/**
 * It asks for nothing until it is on the screen.
 * @param {Seat} seat @param {Api["PresetProcedure"][]} presets @param {Choice} given
 * @param {() => Earlier} [earlier] Given if there is any journey to carry on from.
 */
export function procedureField({ campaign }, presets, given, earlier) {
  const own = typeof given === "object" ? given?.file : undefined;
  const choices = presets.map(({ preset, procedure }) => ({ value: preset, label: procedure.name }));
  const usual = earlier && `As any earlier journey, or else ${choices[0].label}`;
  const which = choiceField(
    { label: "Travel by" },
    own === undefined ? given : OWN.value,
    [...choices, OWN],
    usual,
  );
  const editor = fileEditor(own ?? "");
  const [tools, fault, digest] = [row(), h("div", { class: "warnings", role: "status" }), h("div")];
  const element = h("div", "stack", which.element);
  /** @type {{ plan: unknown, procedure?: Procedure } | undefined} */
  let checked;

  const preset = () => presets.find(({ preset }) => preset === which.read())?.preset;
  const isOwn = () => which.read() === OWN.value;
  /** @returns {Choice} */
  const read = () => (isOwn() ? { file: editor.read() } : preset());

  async function chosenFile() {
    if (isOwn()) return new Blob([editor.read()]);
    const continues = !preset() && earlier?.().continues;
    if (continues) return campaign.journey(continues).get("procedure/file");
    return campaign.get("/v1/procedures/file", { query: { preset: preset() ?? presets[0].preset } });
  }

  async function editCopy() {
    const text = await (await chosenFile()).text();
    /** @type {HTMLSelectElement} */ (which.element.querySelector("select")).value = OWN.value;
    follow();
    editor.write(text);
  }

  /** @param {unknown} error */
  function faultOf(error) {
    const line = Number(/\bline (\d+)/i.exec(messageOf(error))?.[1]);
    const remedy = isOwn() && line > 0 && row(button(`Go to line ${line}`, () => editor.select(line)));
    return h("div", "callout bad", h("p", {}, messageOf(error)), remedy);
  }

  const check = inTurns(async () => {
    const plan = { rules: /** @type {const} */ ("crawl"), name: "A plan", ...earlier?.(), procedure: read() };
    if (isSame(plan, checked?.plan)) return;
    try {
      const procedure = isOwn() && !editor.read() ? undefined : await campaign.post("procedure", { plan });
      checked = { plan, procedure };
      patch(fault);
    } catch (error) {
      if (!hasStatus(error, 409, 422)) throw error;
      checked = { plan };
      patch(fault, faultOf(error));
    }
    patch(digest, checked.procedure && digestOf(checked.procedure));
  });

  function follow() {
    const download = async () =>
      saveFile(await chosenFile(), `${checked?.procedure?.name ?? "procedure"}.toml`);
    const copy = editor.read() ? "Replace my file with a copy" : "Edit a copy";
    patch(tools, action("Download its file", download), !isOwn() && action(copy, editCopy));
    arrange(element, [which.element, ...(isOwn() ? [editor.element] : []), fault, digest, tools]);
    check().catch(report);
  }

  new ResizeObserver(() => element.isConnected && follow()).observe(which.element);
  return { element, read, follow, procedure: async () => (await check(), checked?.procedure) };
}
