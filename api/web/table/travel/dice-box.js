// The dice box: any dice at any time, and for the GM the campaign's tables.

import { askField } from "../forms/ask-fields.js";
import { choiceField, textField } from "../forms/fields.js";
import { castOf, named } from "../forms/known.js";
import { submission } from "../forms/submission.js";
import { holding } from "../forms/validity.js";
import { diceOf } from "../journey/story.js";
import { ONLY_LOOKING } from "../journey/taking.js";
import { die } from "../parts/art.js";
import { button, fold, panel, tag } from "../parts/controls.js";
import { fill, h, patch } from "../parts/dom.js";
import { isSame, spoken } from "../parts/words.js";
import { tableButton } from "./table-roll.js";

/** @import { Api, Event, Offer, Table } from "../types.js" */

const COMMON = [4, 6, 8, 10, 12, 20, 100];

/** What is typed in it outlasts live updates, so it draws itself. @param {Table} table */
export function diceBox(table) {
  const [holder, tables, read] = [h("div", "stack"), h("div", "row"), h("div", "stack")];
  const element = panel("Dice", holder, tables, read);
  element.classList.add("dice-box");
  /** @type {unknown} */
  let built;
  /** @type {import("./table-roll.js").Box} */
  const box = {
    isSecret: () => Boolean(holder.querySelector("[data-field=secret] :checked")),
    show: (lines) => fill(read, lines),
  };

  function draw() {
    const { offers, seat, state } = table;
    const offer = offers.find(({ command, legal }) => command === "roll-dice" && legal);
    const cast = named(castOf(state).filter(({ id }) => seat.gm || seat.me.characters.includes(id)));
    element.hidden = !offer;
    patch(tables, tableButton(table, box));
    // A roll that awaits its answer keeps its form, and so its idempotency key.
    if (!offer || isSame(built, [offer.asks, cast]) || holder.querySelector("[inert]")) return;
    built = [offer.asks, cast];
    fill(holder, diceForm(table, offer, cast));
  }

  return { element, draw };
}

/** Free dice change nothing, so they are sent whatever has happened meanwhile. @param {Table} table @param {Offer} offer @param {Api["Choice"][]} cast */
function diceForm({ seat, journey }, { command, asks }, cast) {
  const dice = notationField();
  const whose = choiceField({ label: "Whose dice" }, null, cast, seat.gm ? "The GM's" : undefined);
  const asked = asks.filter(({ field }) => field !== "dice");
  const others = new Map(asked.map((ask) => [ask.field, askField(ask, undefined)]));
  const [secret, faces, label] = ["secret", "faces", "label"].map((name) => others.get(name)?.element);
  const hasChoice = cast.length > (seat.gm ? 0 : 1);
  const more = h("div", "fields", hasChoice && whose.element, label, faces);
  const title = spoken([hasChoice && "whose", "what for", faces && "real dice"].filter(Boolean).join(", "));
  const fields = h("div", "plain", dice.element, secret, fold(title, more));
  const result = h("div", { class: "dice-result", role: "status" });
  const read = () => Object.fromEntries([...others].map(([name, field]) => [name, field.read()]));
  /** @type {Element | null} */
  let typedIn = null;

  const form = submission(fields, {
    seat,
    verb: "Roll",
    send(sending) {
      if (seat.view.view) throw new Error(ONLY_LOOKING);
      const body = { ...read(), dice: dice.read(), character: whose.read() };
      return journey.take({ command, body }, sending);
    },
    done({ events }) {
      fill(result, totalOf(events));
      dice.rolled();
      // Faces are of one throw only.
      for (const input of faces?.querySelectorAll("input") ?? []) input.value = "";
      if (typedIn instanceof HTMLElement && document.activeElement === document.body) typedIn.focus();
      typedIn = null;
    },
  });
  fields.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || event.repeat || event.defaultPrevented) return;
    if (!(event.target instanceof HTMLInputElement)) return;
    typedIn = event.target;
    form.button.click();
  });
  return h("div", "plain", fields, h("div", "throw", form.button, result), form.notes);
}

/** Taps gather dice, and the first after a roll starts afresh. */
function notationField() {
  const field = textField({ label: "Dice to roll", required: true }, "");
  const input = /** @type {HTMLInputElement} */ (field.element.querySelector("input"));
  Object.assign(input, { placeholder: "2d6+1, 4d6kh3, d66", autocapitalize: "off", spellcheck: false });
  let isSpent = false;
  input.oninput = () => (isSpent = false);
  /** @param {number} sides */
  const add = (sides) => {
    input.value = withDie(isSpent ? "" : input.value.trim(), sides);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const taps = COMMON.map((sides) =>
    button(die(sides), () => add(sides), { "aria-label": `Add a d${sides}` }),
  );
  return {
    element: h("div", "plain", h("div", "taps", taps), holding(field.element, "dice")),
    read: field.read,
    rolled: () => (isSpent = true),
  };
}

/** @param {string} notation @param {number} sides */
function withDie(notation, sides) {
  const last = notation.match(new RegExp(`^(.*\\+\\s*)?(\\d*)d${sides}$`));
  if (last) return `${last[1] ?? ""}${Number(last[2] || 1) + 1}d${sides}`;
  return /(^|[-+])$/.test(notation) ? `${notation}d${sides}` : `${notation}+d${sides}`;
}

/** @param {Event[]} events */
function totalOf(events) {
  const sum = events.find((event) => "notation" in event);
  return h(
    "div",
    `row ${sum?.secret ? "secret" : ""}`,
    events.map(diceOf),
    sum && h("span", {}, `${sum.notation} = `, h("strong", {}, sum.total.toLocaleString("en"))),
    sum?.secret && tag("Secret", "secret"),
  );
}
