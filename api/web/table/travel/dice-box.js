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
import { arrange, fill, h, patch } from "../parts/dom.js";
import { tabStore } from "../parts/storage.js";
import { isSame, spoken } from "../parts/words.js";
import { tableButton } from "./table-roll.js";

/** @import { Field } from "../forms/fields.js" */
/** @import { Api, Event, Table } from "../types.js" */

const COMMAND = "roll-dice";
const COMMON = [4, 6, 8, 10, 12, 20, 100];

/** What is typed in it outlasts live updates, so it draws itself. @param {Table} table */
export function diceBox(table) {
  const [form, tables, read] = [diceForm(table), h("div", "row"), h("div", "stack")];
  const element = panel("Dice", form.element, tables, read);
  element.classList.add("dice-box");
  /** @type {unknown} */
  let built;
  /** @type {import("./table-roll.js").Box} */
  const box = {
    isSecret: form.isSecret,
    show: (lines) => fill(read, lines),
  };

  function draw() {
    const { offers, seat, state } = table;
    const offer = offers.find(({ command, legal }) => command === COMMAND && legal);
    const cast = named(castOf(state).filter(({ id }) => seat.gm || seat.me.characters.includes(id)));
    element.hidden = !offer;
    patch(tables, tableButton(table, box));
    // A roll that awaits its answer must be the same if it is sent again.
    if (!offer || isSame(built, [offer.asks, cast]) || form.element.querySelector("[inert]")) return;
    built = [offer.asks, cast];
    form.follow(offer.asks, cast);
  }

  return { element, draw };
}

/** Free dice change nothing, so they are sent whatever has happened meanwhile. @param {Table} table */
function diceForm({ seat, journey }) {
  const dice = notationField();
  /** @type {Field<string> | undefined} */
  let whose;
  /** @type {Map<string, Field>} */
  let others = new Map();
  const [fields, more] = [h("div", "plain"), h("div", "fields")];
  const folded = fold("", more);
  const secrecy = `secret dice ${seat.me.id}`;
  const isSecret = () => Boolean(others.get("secret")?.read());
  const nameButton = () => (form.button.textContent = isSecret() ? "Roll in secret" : "Roll");

  /** Fields that are still asked for stay as they are. @param {Api["Ask"][]} asks @param {Api["Choice"][]} cast */
  function follow(asks, cast) {
    whose = choiceField({ label: "Whose dice" }, whose?.read(), cast, seat.gm ? "The GM's" : undefined);
    const asked = asks.filter(({ field }) => field !== "dice");
    /** @param {Api["Ask"]} ask */
    const fresh = (ask) => askField(ask, ask.field === "secret" ? tabStore.get(secrecy) : undefined);
    others = new Map(asked.map((ask) => [ask.field, others.get(ask.field) ?? fresh(ask)]));
    const some = (/** @type {string[]} */ ...names) =>
      names.flatMap((name) => others.get(name)?.element ?? []);
    const hasChoice = cast.length > (seat.gm ? 0 : 1);
    const title = [hasChoice && "whose", "what for", others.has("faces") && "real dice"].filter(Boolean);
    folded.children[0].textContent = spoken(title.join(", "));
    arrange(more, [...(hasChoice ? [whose.element] : []), ...some("label", "faces")]);
    arrange(fields, [dice.element, ...some("secret"), folded]);
    nameButton();
  }

  const result = h("div", { class: "dice-result", role: "status" });
  const read = () => Object.fromEntries([...others].map(([name, field]) => [name, field.read()]));

  /** These are of one throw only, and a secret roll's label must not go out with the next. */
  function onSent() {
    for (const input of more.querySelectorAll("input")) input.value = "";
  }

  const form = submission(
    fields,
    {
      seat,
      verb: "Roll",
      send(sending) {
        if (seat.view.view) throw new Error(ONLY_LOOKING);
        const body = { ...read(), dice: dice.read(), character: whose?.read() };
        return journey.take({ command: COMMAND, body }, sending);
      },
      done({ events }) {
        fill(result, totalOf(events));
        dice.rolled();
      },
    },
    { onSent },
  );
  fields.addEventListener("input", () => {
    if (others.has("secret")) tabStore.set(secrecy, isSecret());
    nameButton();
  });
  fields.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || event.repeat || event.defaultPrevented) return;
    if (event.target instanceof HTMLInputElement) form.button.click();
  });
  const element = h("div", "plain", fields, h("div", "throw", form.button, result), form.notes);
  return { element, follow, isSecret };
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
