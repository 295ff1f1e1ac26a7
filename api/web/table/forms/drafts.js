// Forms that take long to fill in: they outlive Escape and a reload, and take in what others save meanwhile.

import { randomKey } from "../../client/cairnway.js";
import { button, hint } from "../parts/controls.js";
import { fill, h } from "../parts/dom.js";
import { tabStore } from "../parts/storage.js";
import { inWords, isRecord, isSame, spoken } from "../parts/words.js";

/** @import { Known, Seat } from "../types.js" */
/** @template T @typedef {{ element: HTMLElement, read: () => T }} Form */
/** @template T @typedef {{ key: string, base: T, value: T }} Kept */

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
 */
export function editor(build, present) {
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
      if (!isSame(theirs, base)) show(merged(base, form.read(), theirs));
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
 */
export async function draftEditor(seat, subject, build, present) {
  const name = `${DRAFT}${seat.me.id} ${subject}`;
  const form = editor(build, present);
  /** @type {Kept<T> | undefined} */
  const found = tabStore.get(name);
  // The page may have been reloaded while it waited for the reply.
  const kept = found && !(await seat.campaign.get("receipt", { key: found.key })).done ? found : undefined;
  const key = kept?.key ?? randomKey();
  const discard = () => tabStore.remove(name);
  const afresh = () => {
    form.show(form.base());
    reminder.remove();
    form.element.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const reminder = h(
    "div",
    "row",
    hint("This is your unsaved draft."),
    button("Start afresh", afresh, "quiet"),
  );
  if (kept) form.show(merged(kept.base, kept.value, form.base()));
  function save() {
    const [base, value] = [form.base(), form.read()];
    if (isSame(base, value)) discard();
    else tabStore.set(name, { key, base, value });
  }
  return {
    ...form,
    element: h("div", "stack", kept && reminder, form.element),
    draft: { key, save, discard },
  };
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

/** Theirs, but for what I changed. @template T @param {T} base @param {T} mine @param {T} theirs @returns {T} */
function merged(base, mine, theirs) {
  if (isSame(base, mine)) return theirs;
  if (!isRecord(mine) || !isRecord(theirs)) return mine;
  /** @type {Record<string, unknown>} */
  const was = isRecord(base) ? base : {};
  const names = Object.keys({ ...theirs, ...mine });
  const fields = names.map((name) => [name, merged(was[name], mine[name], theirs[name])]);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}
