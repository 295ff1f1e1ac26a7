// An offer's form, made from its asks. It starts from the present values, follows the offer as the table
// moves on, and sends only what its user changed.

import { fold, hint } from "../parts/controls.js";
import { arrange, h } from "../parts/dom.js";
import { isSame } from "../parts/words.js";
import { askField, emptyOf, isPlural, shownAs } from "./ask-fields.js";
import { differing, put, valueAt } from "./paths.js";

/** @import { Api, Hex, Offer } from "../types.js" */
/**
 * @typedef {object} Part
 * @property {Api["Ask"]} ask
 * @property {import("./fields.js").Field} field
 * @property {unknown} start What holds if the user leaves it alone.
 * @property {unknown} untouched How the field reads then.
 */

const DICE = "Enter dice rolled at the table";

/** @param {Offer} opened @param {Offer["body"]} [sent] A past command's body, to start from in place of the offer's. */
export function offerForm(opened, sent) {
  const [element, news] = [h("div", "stack"), hint()];
  /** @type {Map<string, { fields: HTMLElement, holder: HTMLElement }>} */
  const groups = new Map();
  /** @type {Map<string, Part>} */
  let parts = new Map();
  /** @type {string[]} */
  const withdrawn = [];
  let offer = opened;
  /** What the form is about: the value of the ask that picks what to edit. @type {unknown} */
  let subject;

  const body = () => sent ?? offer.body;
  const picker = () => offer.asks.find(({ presents }) => presents);
  /** @param {Api["Ask"]} ask */
  const isPicked = ({ field }) => field in (Object.values(picker()?.presents ?? {})[0] ?? {});

  /** @param {Api["Ask"]} ask */
  function startOf(ask) {
    // A placeholder among choices is in plain sight, so it can stand as a suggestion.
    const given = ask.required && !ask.choices && !sent ? undefined : valueAt(body(), ask.field);
    if (!isPicked(ask)) return given === undefined ? ask.present : given;
    const present = presentsOf(picker(), subject)?.[ask.field];
    return given !== undefined && subject === valueAt(body(), picker()?.field ?? "") ? given : present;
  }

  /** @param {Api["Ask"]} ask @param {boolean} afresh It is now about another thing. @returns {Part} */
  function partFor(ask, afresh) {
    const [old, start] = [parts.get(ask.field), startOf(ask)];
    if (old && !afresh && isSame([old.ask, old.start], [ask, start])) return old;
    const fresh = askField(ask, start);
    const part = { ask, start, field: fresh, untouched: fresh.read() };
    if (!old || afresh) return part;
    const typed = old.field.read();
    const gone = [typed ?? []].flat().filter((each) => offers(old.ask, each) && !offers(ask, each));
    const closed = ask.kind.startsWith("choice");
    if (closed) withdrawn.push(...gone.map((each) => `${shownAs(old.ask, each)} can no longer be picked.`));
    // A default is only a suggestion, so a choice stays as shown. A present value is followed.
    const isKept = isTouched(old) || ((ask.presents || ask.kind === "choice") && !holdsPresent(ask));
    const still = Array.isArray(typed) && closed ? typed.filter((each) => !gone.includes(each)) : typed;
    const value = isKept && (isPlural(ask) || !gone.length) ? still : part.untouched;
    const isAsShown = isSame([old.ask, typed], [ask, value]) && (start == null) === (old.start == null);
    return {
      ...part,
      field: isAsShown || (ask.kind === "hex" && isSame(typed, value)) ? old.field : askField(ask, value),
    };
  }

  /** @param {Api["Ask"]} ask */
  function holdsPresent(ask) {
    return isPicked(ask) || ask.present !== undefined || (offer.edits && !ask.presents);
  }

  /** @param {Offer} next */
  function follow(next) {
    offer = next;
    const [which, before] = [picker(), subject];
    const picking = which && partFor(which, false);
    subject = picking?.field.read();
    const moved = subject !== before && Boolean(presentsOf(which, subject));
    const all = offer.asks.map((ask) =>
      picking && ask === which ? picking : partFor(ask, moved && isPicked(ask)),
    );
    for (const old of [...parts.values()].filter(isTouched)) {
      if (all.some(({ ask }) => ask.field === old.ask.field)) continue;
      withdrawn.push(`${old.ask.label}: ${shownAs(old.ask, old.field.read())} can no longer be picked.`);
    }
    parts = new Map(all.map((part) => [part.ask.field, part]));
    const titles = [...new Set(["", ...all.map(({ ask }) => titleOf(ask)), DICE])];
    const holders = titles.flatMap((title) =>
      groupOf(
        title,
        all.filter(({ ask }) => titleOf(ask) === title),
      ),
    );
    news.textContent = newChoices(opened, offer);
    arrange(element, [news, ...holders]);
  }

  /** @param {string} title @param {Part[]} held */
  function groupOf(title, held) {
    if (!held.length) return [];
    let group = groups.get(title);
    if (!group) {
      const fields = h("div", "fields");
      groups.set(title, (group = { fields, holder: title ? fold(title, fields) : fields }));
      const isFilled = title === DICE || held.some(({ ask }) => valueAt(sent, ask.field) !== undefined);
      group.holder.toggleAttribute("open", Boolean(sent && title) && isFilled);
    }
    arrange(
      group.fields,
      held.map(({ field }) => field.element),
    );
    return [group.holder];
  }

  function read() {
    const filled = structuredClone(body());
    const touched = [...parts.values()].filter(isTouched);
    for (const { ask, start } of parts.values()) {
      if (isPicked(ask) && valueAt(filled, ask.field) !== undefined) put(filled, ask.field, start ?? null);
    }
    for (const { ask, field } of touched) put(filled, ask.field, field.read() ?? emptyOf(ask));
    for (const { ask, field } of touched) if (ask.clears && !field.read()) put(filled, ask.clears, null);
    return filled;
  }

  /** To pick something that is there changes nothing, and nor does a reason. @param {Part} part */
  function isChange(part) {
    return part.ask.presents
      ? !presentsOf(part.ask, subject)
      : isTouched(part) && part.ask.field !== "reason";
  }

  /** What its user has changed, after the pick that says what it is about. @returns {[string, unknown][]} */
  function typed() {
    const all = [...parts.values()];
    const touched = all.filter(isTouched);
    const kept = touched.length ? new Set([...all.filter(({ ask }) => ask.presents), ...touched]) : [];
    return [...kept].map(({ ask, field }) => [ask.field, field.read()]);
  }

  /** Starts again, as if just this had been typed. @param {[string, unknown][]} values */
  function retype(values) {
    parts = new Map();
    follow(offer);
    for (const [name, value] of values) {
      const part = parts.get(name);
      if (part) part.field = askField(part.ask, value ?? undefined);
      follow(offer);
    }
  }

  element.addEventListener("input", () => follow(offer));
  follow(opened);
  return {
    element,
    follow,
    read,
    typed,
    retype,
    hex: () => /** @type {Hex | undefined} */ ([...parts.values()].find(isHex)?.field.read()),
    changesNothing: () => offer.edits && ![...parts.values()].some(isChange),
    /** The present values that it shows, and the picks that it has lost. */
    terms: () => [
      ...[...parts.values()]
        .filter(({ ask, start }) => holdsPresent(ask) && (start !== undefined || isPicked(ask)))
        .map(({ ask, start }) => `“${ask.label}” has changed to: ${shownAs(ask, start) || "nothing"}`),
      ...withdrawn.map((text, index) => ({ id: String(index), text })),
    ],
  };
}

/** Whether an offer's form can hold a body: they differ only where it asks. @param {Offer} offer @param {Offer["body"]} body */
export function canHold({ asks, body: offered }, body) {
  const fitting = asks.filter((ask) => {
    const value = valueAt(body, ask.field);
    return value == null || Array.isArray(value) === isPlural(ask);
  });
  const asked = fitting.map(({ field }) => field);
  return differing(offered, body, asked).length === 0;
}

/** @param {Part} part */
function isTouched({ field, untouched }) {
  return !isSame(field.read(), untouched);
}

/** @param {Part} part */
function isHex({ ask }) {
  return ask.kind === "hex";
}

/** @param {Api["Ask"]} ask */
function titleOf({ reports, group = "" }) {
  return reports ? DICE : group;
}

/** @param {Api["Ask"] | undefined} ask @param {unknown} value */
function offers(ask, value) {
  return ask?.choices?.some((choice) => choice.value === value) ?? false;
}

/** Names are typed by people, so their case does not matter. @param {Api["Ask"] | undefined} picker @param {unknown} subject */
function presentsOf(picker, subject) {
  const all = new Map(Object.entries(picker?.presents ?? {}));
  const name = [...all.keys()].find((each) => each.toLowerCase() === String(subject).toLowerCase());
  return all.get(String(subject)) ?? all.get(name ?? "");
}

/** @param {Offer} opened @param {Offer} offer */
function newChoices(opened, offer) {
  const lines = offer.asks.flatMap(({ field, kind, label, choices = [] }) => {
    const before = opened.asks.find((ask) => ask.field === field);
    const added = choices.filter(({ value }) => kind.startsWith("choice") && !offers(before, value));
    return added.length ? `${label}: ${added.map((choice) => choice.label).join(", ")}.` : [];
  });
  return lines.length ? `New since you opened this. ${lines.join(" ")}` : "";
}
