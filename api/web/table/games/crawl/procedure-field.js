// A plan's procedure: a preset, or a file of the GM's own, which is checked as it is written.

import { hasStatus } from "../../../client/cairnway.js";
import { asideOf } from "../../forms/drafts.js";
import { captioned, choiceField } from "../../forms/fields.js";
import { action, button, report, row } from "../../parts/controls.js";
import { arrange, h, patch } from "../../parts/dom.js";
import { inTurns } from "../../parts/turns.js";
import { isSame, messageOf } from "../../parts/words.js";
import { fileEditor } from "./file-editor.js";
import { digestOf, saveProcedure } from "./procedure.js";

/** @import { Api, Seat } from "../../types.js" */
/** @import { Procedure } from "./types.js" */
/** @typedef {Api["CrawlPlan"]["procedure"]} Choice */
/** @typedef {Pick<Api["CrawlPlan"], "world" | "continues">} Earlier */

const OWN = { value: "own", label: "A file of my own" };
// Well over what the service takes, so that its own limit is the one that a near miss is told.
const MOST_BYTES = 200_000;
const TYPING_MS = 300;

/**
 * It asks for nothing until it is on the screen.
 * @param {Seat} seat @param {Api["PresetProcedure"][]} presets @param {Choice} given
 * @param {() => Earlier} [earlier] Given if there is any journey to carry on from.
 */
export function procedureField(seat, presets, given, earlier) {
  const [{ campaign }, aside] = [seat, asideOf(seat, "procedure")];
  const own = typeof given === "object" ? given?.file : undefined;
  const choices = presets.map(({ preset, procedure }) => ({ value: preset, label: procedure.name }));
  const usual = earlier && `As any earlier journey, or else ${choices[0].label}`;
  const which = choiceField(
    { label: "Travel by" },
    own === undefined ? given : OWN.value,
    [...choices, OWN],
    usual,
  );
  const editor = fileEditor(own ?? aside.kept ?? "");
  const [tools, fault, digest] = [row(), h("div", { class: "warnings", role: "status" }), h("div")];
  const picker = h("input", { type: "file", accept: ".toml,.txt,text/plain" });
  const choice = h("div", "fields", which.element, captioned({ label: "Or upload a file" }, picker, "half"));
  const element = h("div", "stack", choice);
  /** @type {{ terms: unknown, procedure?: Procedure } | undefined} */
  let checked;

  const preset = () => presets.find(({ preset }) => preset === which.read())?.preset;
  const isOwn = () => which.read() === OWN.value;
  /** @returns {Choice} */
  const read = () => (isOwn() ? { file: editor.read() } : preset());
  const terms = () => ({ ...earlier?.(), procedure: read() });

  async function chosenFile() {
    if (isOwn()) return editor.read();
    const continues = !preset() && earlier?.().continues;
    if (continues) return campaign.journey(continues).get("procedure/file");
    return campaign.get("/v1/procedures/file", { query: { preset: preset() ?? presets[0].preset } });
  }

  /** @param {string} text */
  function edit(text) {
    /** @type {HTMLSelectElement} */ (which.element.querySelector("select")).value = OWN.value;
    follow();
    editor.write(text);
  }

  async function upload() {
    const [file] = picker.files ?? [];
    // Or the same file, once mended, could not be picked again.
    picker.value = "";
    if (!file) return;
    if (file.size > MOST_BYTES) throw new Error(`${file.name} is too large to be a procedure's file.`);
    const text = await file.text();
    if (text.includes("\uFFFD"))
      throw new Error(`${file.name} is not UTF-8 text. Save it as that, and upload it again.`);
    edit(text);
  }
  picker.onchange = () => upload().catch(report);

  /** A line that is half typed is no fault yet. */
  async function pauseInTyping() {
    for (let text; isOwn() && text !== editor.read();) {
      text = editor.read();
      await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
    }
  }

  /** @param {unknown} error */
  function faultOf(error) {
    const line = Number(/\bline (\d+)/i.exec(messageOf(error))?.[1]);
    const remedy = isOwn() && line > 0 && row(button(`Go to line ${line}`, () => editor.select(line)));
    return h("div", "callout bad", h("p", {}, messageOf(error)), remedy);
  }

  const check = inTurns(async () => {
    if (isSame(terms(), checked?.terms)) return;
    await pauseInTyping();
    const now = terms();
    const plan = { rules: /** @type {const} */ ("crawl"), name: "A plan", ...now };
    try {
      const procedure = isOwn() && !editor.read() ? undefined : await campaign.post("procedure", { plan });
      checked = { terms: now, procedure };
      patch(fault);
    } catch (error) {
      if (!hasStatus(error, 409, 422)) throw error;
      checked = { terms: now };
      patch(fault, faultOf(error));
    }
    patch(digest, checked.procedure && digestOf(checked.procedure));
  });

  function follow() {
    if (!isOwn() && editor.read()) aside.keep(editor.read());
    const download = async () => saveProcedure(await chosenFile(), checked?.procedure?.name);
    const copy = async () => edit(await chosenFile());
    patch(tools, action("Download its file", download), !isOwn() && action("Edit a copy", copy));
    arrange(element, [choice, ...(isOwn() ? [editor.element] : []), fault, digest, tools]);
    check().catch(report);
  }

  new ResizeObserver(() => element.isConnected && follow()).observe(which.element);
  return { element, read, terms, follow, procedure: async () => (await check(), checked?.procedure) };
}
