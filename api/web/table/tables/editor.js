// Writing a table, or editing one while another GM may be editing it too.

import { hasStatus } from "../../client/cairnway.js";
import { draftBase, draftEditor, presentTerms } from "../forms/drafts.js";
import { named } from "../forms/known.js";
import { formMaker } from "../forms/schemas.js";
import { submission } from "../forms/submission.js";
import { links } from "../links.js";
import { hint } from "../parts/controls.js";
import { h, patch } from "../parts/dom.js";
import { narrowScreen } from "../parts/hero.js";
import { counted } from "../parts/words.js";
import { tableForm } from "./form.js";
import { mergedTable } from "./merging.js";

/** @import { Sending } from "../../client/types.js" */
/** @import { Api, Look, Screen, Seat } from "../types.js" */

/** @type {Api["Table"]} */
const BLANK = { name: "", rows: [{}] };
const DELETED = "This table has been deleted. Saving makes it again, as a new table.";
const NOT_KEPT = "This table is too large for the browser to keep a draft. Save before you leave or reload.";

/** @param {Seat} seat @param {string} [id] @returns {Promise<Screen>} */
export async function editorScreen(seat, id) {
  const { campaign } = seat;
  const subject = `table ${id ?? "new"}`;
  /** @type {Api["Table"] | undefined} */
  const drafted = await draftBase(seat, subject);
  async function fetch(mayBeGone = true) {
    try {
      return id ? await campaign.get("tables/{table_id}", { ids: { table_id: id } }) : undefined;
    } catch (error) {
      if (mayBeGone && hasStatus(error, 404)) return undefined;
      throw error;
    }
  }
  const [first, make, characters] = await Promise.all([
    fetch(Boolean(drafted)),
    formMaker(),
    campaign.all("characters"),
  ]);
  /** The table that the form has taken in, and the one last read. Neither is there once it is deleted. */
  let [saved, fetched] = [first, first];
  let [clashes, isSent] = [0, false];
  const surroundings = { make, known: { characters: named(characters) }, place: { search: "", page: 0 } };
  const form = await draftEditor(
    seat,
    subject,
    (/** @type {Api["Table"]} */ table) => tableForm(table, surroundings),
    first?.table ?? drafted ?? BLANK,
    (...versions) => {
      const merge = mergedTable(...versions);
      clashes += merge.clashes;
      return merge.table;
    },
  );

  /** @returns {Look} */
  function look() {
    if (!saved) return { terms: id ? [DELETED] : [] };
    const { name, description, dice } = form.base();
    const edit = {
      id: String(saved.version),
      text: "Another GM saved this table. Their changes are now here, with yours.",
    };
    const terms = [edit, ...presentTerms({ name, description, dice })];
    const both = `You both changed ${counted(clashes, "row")}. Each one's wording is kept, so remove what you do not want.`;
    return { version: saved.version, terms: clashes ? [...terms, both] : terms };
  }

  async function update() {
    if (isSent) return;
    const now = fetched;
    if (now && now.version !== saved?.version) {
      keepingFocus(form.element, () => form.follow(now.table));
      draft.save();
    }
    saved = now;
    return look();
  }

  /** @param {Sending} sending @returns {Promise<Api["TableSummary"]>} */
  async function send(sending) {
    if (saved)
      return campaign.put("tables/{table_id}", form.read(), { ...sending, ids: { table_id: saved.id } });
    try {
      return (await campaign.post("tables", { tables: [form.read()] }, sending)).items[0];
    } catch (error) {
      // It went as a file, whose one line means nothing to its writer.
      if (error instanceof Error) error.message = error.message.replace(/^Line 1: /, "");
      throw error;
    }
  }

  /** It leaves even if the reply never comes, so that nobody saves a new table twice. */
  function onSent() {
    isSent = true;
    location.hash = saved ? links.table(saved.id) : links.tables;
  }

  const warning = hint();
  const draft = {
    ...form.draft,
    save() {
      try {
        form.draft.save();
        patch(warning);
      } catch {
        form.draft.discard();
        patch(warning, NOT_KEPT);
      }
    },
  };
  const { button, notes } = submission(
    form.element,
    {
      seat,
      verb: "Save",
      draft,
      // A draft that clashes with a later save, or whose table has gone, must be looked at too.
      seen: clashes || !first ? { terms: look().terms.slice(0, -1) } : look(),
      update,
      send,
      done: (table) => location.hash === links.tables && location.replace(links.table(table.id)),
    },
    { onSent },
  );
  const cancel = h("a", { class: "button", href: first ? links.table(first.id) : links.tables }, "Cancel");
  cancel.onclick = () => void draft.discard();
  const foot = h("div", "plain table-saving", warning, notes, h("div", "row ends", cancel, button));
  return {
    ...narrowScreen(
      id ? "Editing a table" : "Random tables",
      first?.name ?? (drafted?.name || "A new table"),
      form.element,
      foot,
    ),
    refresh: async () => void (fetched = await fetch()),
  };
}

/** Someone who is typing goes on in the field that now holds their words. @param {HTMLElement} fields @param {() => void} redraw */
function keepingFocus(fields, redraw) {
  const boxes = () => [...fields.querySelectorAll("input"), ...fields.querySelectorAll("textarea")];
  const place = boxes().findIndex((box) => box === document.activeElement);
  const old = boxes()[place];
  redraw();
  if (!old || old.isConnected) return;
  const alike = boxes().filter(({ type, value }) => type === old.type && value === old.value.trim());
  const box = alike.length === 1 ? alike[0] : alike.find((each) => each === boxes()[place]);
  if (!box) return;
  box.value = old.value;
  box.focus();
  if (old.selectionStart !== null) box.setSelectionRange(old.selectionStart, old.selectionEnd);
}
