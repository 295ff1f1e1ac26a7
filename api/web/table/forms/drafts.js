// Forms that take long to fill in: they outlive Escape and a reload, and take in what others save meanwhile.

import { randomKey } from "../../client/cairnway.js";
import { button, hint } from "../parts/controls.js";
import { fill, h } from "../parts/dom.js";
import { tabStore } from "../parts/storage.js";
import { inWords, isRecord, isSame, spoken } from "../parts/words.js";

/** @import { Known, Look, Seat } from "../types.js" */
/** @template T @typedef {{ element: HTMLElement, read: () => T }} Form */
/** @template T @typedef {{ kept?: T, key: string, keep: (draft: T) => void, discard: () => void }} Slot */
/** @template T @typedef {(base: T, mine: T, theirs: T) => T} Merge */

const DRAFT = "draft ";

/** They may hold the GM's secrets. */
export function forgetDrafts() {
  tabStore.removeAll(DRAFT);
}

/**
 * A form that starts from the present value. When that changes, it keeps only what its user has changed.
 * @template T
 * @param {(value: T) => Form<T>} build
 * @param {T} present
 * @param {Merge<T>} [merge]
 */
export function editor(build, present, merge = merged) {
  let form = build(present);
  let base = form.read();
  const element = h("div", "stack", form.element);
  /** @param {T} value */
  const show = (value) => void fill(element, (form = build(value)).element);
  return {
    element,
    show,
    read: () => form.read(),
    base: () => base,
    /** @param {T} value */
    follow(value) {
      const theirs = build(value).read();
      if (!isSame(theirs, base)) show(merge(base, form.read(), theirs));
      base = theirs;
    },
  };
}

/**
 * An editor whose changes the tab keeps, with their idempotency key, until they are sent or discarded.
 * @template T
 * @param {Seat} seat
 * @param {string} subject
 * @param {(value: T) => Form<T>} build
 * @param {T} present
 * @param {Merge<T>} [merge]
 */
export async function draftEditor(seat, subject, build, present, merge = merged) {
  const form = editor(build, present, merge);
  /** @type {Slot<{ base: T, value: T }>} */
  const { kept, key, keep, discard } = await slotFor(seat, subject);
  if (kept) form.show(merge(kept.base, kept.value, form.base()));
  function save() {
    const [base, value] = [form.base(), form.read()];
    if (isSame(base, value)) discard();
    else keep({ base, value });
  }
  return {
    ...form,
    element: h("div", "stack", kept && reminder(form.element, () => form.show(form.base())), form.element),
    draft: { key, save, discard },
  };
}

/**
 * The same for an offer's form, as its dialog's parts. A draft keeps the look that it was written under, so its
 * user is told what others have changed since.
 * @param {Seat} seat
 * @param {string} subject
 * @param {ReturnType<typeof import("./asks.js").offerForm>} form
 * @param {() => Look} [look]
 */
export async function offerDraft(seat, subject, form, look) {
  const fresh = look?.();
  /** @type {Slot<{ typed: ReturnType<typeof form.typed>, seen?: Look }>} */
  const { kept, key, keep, discard } = await slotFor(seat, subject);
  if (kept) form.retype(kept.typed);
  const save = () => (form.typed().length ? keep({ typed: form.typed(), seen: look?.() }) : discard());
  return {
    content: [kept && reminder(form.element, () => form.retype([])), form.element],
    draft: { key, save, discard },
    seen: kept?.seen ? { ...kept.seen, barred: fresh?.barred } : fresh,
  };
}

/** What an editor's kept draft began from, if it has one. @template T @param {Seat} seat @param {string} subject */
export async function draftBase(seat, subject) {
  /** @type {Slot<{ base: T }>} */
  const { kept } = await slotFor(seat, subject);
  return kept?.base;
}

/** Text that a form holds but would not send as it stands, which its draft therefore lacks. @param {Seat} seat @param {string} subject */
export function asideOf(seat, subject) {
  const name = nameFor(seat, subject);
  return {
    /** @type {string | undefined} */
    kept: tabStore.get(name),
    /** @param {string} text */
    keep: (text) => tabStore.set(name, text),
  };
}

/** @param {Seat} seat @param {string} subject */
function nameFor(seat, subject) {
  return `${DRAFT}${seat.me.id} ${subject}`;
}

/** @template T @param {Seat} seat @param {string} subject @returns {Promise<Slot<T>>} */
async function slotFor(seat, subject) {
  const name = nameFor(seat, subject);
  /** @type {(T & { key: string }) | undefined} */
  const found = tabStore.get(name);
  // The page may have been reloaded while it waited for the reply.
  const kept = found && !(await seat.campaign.get("receipt", { key: found.key })).done ? found : undefined;
  const key = kept?.key ?? randomKey();
  return {
    kept,
    key,
    keep: (draft) => tabStore.set(name, { ...draft, key }),
    discard: () => tabStore.remove(name),
  };
}

/** @param {HTMLElement} fields @param {() => void} reset */
function reminder(fields, reset) {
  const afresh = () => {
    reset();
    element.remove();
    fields.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const element = h(
    "div",
    "row",
    hint("This is your unsaved draft."),
    button("Start afresh", afresh, "quiet"),
  );
  return element;
}

/** A sentence for each of a value's fields, for a look's terms. @param {unknown} value @param {Known} [known] @returns {string[]} */
export function presentTerms(value, known = {}) {
  const names = new Map(
    Object.values(known).flatMap((choices) => choices.map((each) => [each.value, each.label])),
  );
  return Object.entries(value ?? {}).flatMap(([name, each]) =>
    isRecord(each) ? presentTerms(each, known) : `${spoken(name)} is now ${inWords(each, names)}.`,
  );
}

/**
 * Theirs, but for what I changed. A list is one value, unless `keys` says what its items are known by.
 * @template T
 * @param {T} base @param {T} mine @param {T} theirs
 * @param {Record<string, (item: never) => string>} [keys] By the list's name.
 * @returns {T}
 */
export function merged(base, mine, theirs, keys) {
  if (isSame(base, mine)) return theirs;
  if (!isRecord(mine) || !isRecord(theirs)) return mine;
  /** @type {Record<string, unknown>} */
  const was = isRecord(base) ? base : {};
  const fields = Object.keys({ ...theirs, ...mine }).map((name) => {
    const versions = /** @type {const} */ ([was[name], mine[name], theirs[name]]);
    return [name, keys?.[name] ? mergedList(versions, keys[name]) : merged(...versions)];
  });
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

/** An item that one removed and the other changed stays. @param {readonly unknown[]} versions @param {(item: never) => string} keyOf */
function mergedList(versions, keyOf) {
  const [base, mine, theirs] = versions.map((list) => {
    /** @type {Map<string, unknown>} */
    const items = new Map();
    for (const item of /** @type {never[]} */ (list ?? [])) {
      let key = JSON.stringify(keyOf(item));
      // Twins are told apart by their order.
      while (items.has(key)) key += "+";
      items.set(key, item);
    }
    return items;
  });
  const order = merged([...base.keys()], [...mine.keys()], [...theirs.keys()]);
  return [...new Set([...order, ...mine.keys(), ...theirs.keys()])].flatMap((key) => {
    const [was, own, other] = [base.get(key), mine.get(key), theirs.get(key)];
    return (isSame(was, other) ? own : merged(was, own ?? other, other)) ?? [];
  });
}
