// Taking an offer: its button, and its form with the odds and what it would cost.

import { hasStatus } from "../../client/cairnway.js";
import { canHold, offerForm } from "../forms/asks.js";
import { castOf } from "../forms/known.js";
import { oddsBar } from "../parts/art.js";
import { action, hint, list, row, tag } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h, patch } from "../parts/dom.js";
import { notify } from "../parts/notices.js";
import { isOver, messageOf, percent, spoken, UNCHANGED } from "../parts/words.js";

/** @import { Api, Child, Hex, Look, Offer, Table } from "../types.js" */

/**
 * @typedef {object} Shown
 * @property {Table["state"]} state When it was put together.
 * @property {Api["Consequence"][]} consequences What the user was told of it.
 * @property {boolean} isRoutine It needs no confirming.
 */

export const GONE = "This can no longer be done as it was offered.";
export const ONLY_LOOKING = "You are viewing as a player. Go back to the GM's view to act.";

/** @param {Table} table @param {Offer} offer @param {string} [look] @param {Child} [label] */
export function offerButton(table, offer, look = "", label = [offer.label, costOf(table, offer)]) {
  const attributes = {
    class: isPlain(offer) ? `${look} at-once` : look,
    "data-key": `${offer.character} ${offer.label}`,
  };
  return action(label, () => askOffer(table, offer), attributes);
}

/** A roll, with its odds. @param {Table} table @param {Offer} offer @param {Api["Prospect"]} prospect */
export function offerCard(table, offer, { roll, odds }) {
  const { label, caution } = offer;
  const dice = roll.startsWith(`${label}: `) ? roll.slice(label.length + 2) : roll;
  const content = [
    h("strong", {}, label),
    h("small", {}, caution || dice),
    costOf(table, offer, "Costs "),
    oddsBar(odds),
  ];
  return offerButton(table, offer, caution ? "offer needless" : "offer", content);
}

/** @param {Table} table @param {Offer} offer */
function costOf({ game }, { cost }, lead = "") {
  return game.showsCosts && cost && [" ", h("small", {}, lead + cost)];
}

/**
 * @param {Table} table
 * @param {Offer} listed
 * @param {Shown} [shown] For an offer that the page put together itself.
 * @param {Child} [explanation]
 */
export async function askOffer(table, listed, shown, explanation = table.explain?.(listed)) {
  const { journey, seat } = table;
  const aimed = aiming(table);
  const hex = listed.asks.some(({ kind }) => kind === "hex") ? table.hex : undefined;
  /** @param {Offer[] | undefined} offers */
  const among = (offers) => (shown ? listed : offers?.find((each) => isAgain(listed, each)));
  let offer = (hex && among(await aimed(hex))) || listed;
  const form = offerForm(offer);
  const call = () => ({ command: offer.command, body: form.read() });
  const [about, caution] = [h("span"), h("div", "stack")];
  const odds = h(
    "div",
    { class: "prospect", role: "status" },
    offer.prospect && prospectOf(table, offer.prospect),
  );
  const outlook = h("div", { class: "outcome", role: "status", tabindex: 0 });

  /** @param {Api["Consequence"][]} consequences @returns {Look} */
  function draw(consequences, state = table.state) {
    patch(about, [meansOf(table, offer), offer.cost && `Costs ${offer.cost}`].filter(Boolean).join(" · "));
    patch(caution, offer.caution && h("p", "callout bad", offer.caution));
    patch(outlook, consequenceList(consequences));
    const terms = [
      ...termsOf({ ...table, state }, offer),
      ...form.terms(),
      ...consequences.map(({ text }) => text),
    ];
    return { version: state.version, terms, barred: seat.view.view && ONLY_LOOKING };
  }

  const opened = table.game.moment(shown?.state ?? table.state);
  function whyGone() {
    const now = table.game.moment(table.state);
    return isOver(table.state) ? "The journey is over." : now === opened ? GONE : `It is now ${now}. ${GONE}`;
  }

  /** A reply from another version than the table's is passed over, since a refresh is on its way. */
  async function update() {
    const { version } = table.state;
    const offers = await aimed(form.hex());
    if (!offers || version !== table.state.version) return;
    const now = among(offers);
    if (!now?.legal) return { ...draw([]), barred: now?.reason ?? whyGone() };
    form.follow((offer = now));
    const query = seat.view;
    try {
      const [preview, prospect] = await Promise.all([
        offer.previews ? journey.post("preview", call(), { query }) : { version, consequences: [] },
        offer.prospect &&
          journey.post("odds", call(), { query }).then(
            (found) => prospectOf(table, found),
            (error) => hint(messageOf(error)),
          ),
      ]);
      patch(odds, prospect);
      if (preview.version === version && version === table.state.version) return draw(preview.consequences);
    } catch (error) {
      if (!hasStatus(error, 409, 422)) throw error;
      return { ...draw([]), barred: shown ? whyGone() : messageOf(error) };
    }
  }

  const seen = draw(shown?.consequences ?? [], shown?.state);
  // What it costs is in the form from the first.
  if (offer.previews && !shown) await update();
  return ask({
    seat,
    title: offer.label,
    about,
    content: [explanation, caution, form.element],
    summary: [outlook, odds],
    verb: offer.prospect ? "Roll" : offer.previews ? offer.label : "Confirm",
    atOnce: shown?.isRoutine ?? isPlain(offer),
    seen,
    update,
    send: async (sending) =>
      form.changesNothing() ? notify("done", UNCHANGED) : journey.take(call(), sending),
  });
}

/** Whether there is nothing to fill in or weigh first. @param {Offer} offer */
export function isPlain({ asks, cost, caution, prospect, previews }) {
  return !(asks.length || cost || caution || prospect || previews);
}

/** Whether this is the same offer, at a later version. @param {Offer} before @param {Offer} now */
export function isAgain(before, now) {
  const named = ["command", "character", "label"].every(
    (key) => Reflect.get(before, key) === Reflect.get(now, key),
  );
  return named && canHold({ ...now, asks: [...before.asks, ...now.asks] }, before.body);
}

/** The table's offers as aimed at a hex, or nothing if the table is behind. @param {Table} table */
function aiming(table) {
  let last = { place: "", version: 0, offers: table.offers };
  /** @param {Hex | undefined} hex */
  return async (hex) => {
    if (!hex) return table.offers;
    const place = `${hex.col} ${hex.row}`;
    if (place !== last.place || last.version !== table.state.version) {
      last = { place, ...(await table.journey.get("offers", { query: { ...table.seat.view, ...hex } })) };
    }
    return last.version === table.state.version ? last.offers : undefined;
  };
}

/** The odds are not among them: a number that someone else has now rolled was always going to be met. @param {Table} table @param {Offer} offer */
export function termsOf({ game, state }, { cost, caution, body }) {
  return [
    `It is now ${game.moment(state)}.`,
    ...(cost ? cost.split("; ").map((part) => `It now costs ${part}.`) : []),
    ...(caution ? [caution] : []),
    ...state.decisions.filter(({ id }) => id === body.decision).map(({ prompt }) => prompt),
  ];
}

/** @param {Table} table @param {Offer} offer */
function meansOf({ game, state }, { character }) {
  const who = castOf(state).find(({ id }) => id === character);
  return who && [who.name, game.means?.(state, who.id)].filter(Boolean).join(": ");
}

/** @param {Api["Consequence"][]} consequences */
export function consequenceList(consequences) {
  const lines = consequences.map(({ text, loss }) => (loss ? h("strong", "loss", text) : text));
  return list(lines, "bullets");
}

/** @param {Table} table @param {Api["Prospect"]} prospect */
function prospectOf({ game }, prospect) {
  const { roll, odds, outcomes } = prospect;
  const notes = [odds.tie > 0 && `${percent(odds.tie)} to tie`, game.aboutOdds?.(prospect)];
  return [
    h("strong", {}, roll),
    oddsBar(odds),
    hint(notes.filter(Boolean).join(" · ")),
    row(outcomes.map(({ label, chance }) => tag(`${spoken(label)} ${percent(chance)}`))),
  ];
}
