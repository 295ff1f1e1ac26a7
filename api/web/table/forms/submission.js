// Sending a form: once however often it is pressed, and only in a situation that its user has seen.
//
// Each change in the campaign, and each input, makes the form look again. A look gives a version and the
// terms on which the form would act. It is sent with that version, so the service refuses it if anything at
// all has happened since. The form then looks again, and goes on by itself only if there is no new term.

import { hasStatus, Problem, randomKey } from "../../client/cairnway.js";
import { action, button, list, settling } from "../parts/controls.js";
import { h, patch } from "../parts/dom.js";
import { notify } from "../parts/notices.js";
import { inTurns } from "../parts/turns.js";
import { isSame, messageOf, MOVED_ON } from "../parts/words.js";
import { allValid, markRefused, sendsOnEnter } from "./validity.js";

/** @import { Look, Sendable } from "../types.js" */

const MOST_TRIES = 5;
const USUAL_REPLY_MS = 1000;
const CHANGED = "campaignchange";
const UNANSWERED =
  "No answer came, so it may or may not have gone through. Press again: it will not be done twice.";

/** Tells every open form that the campaign has changed. */
export function updateForms() {
  for (const form of document.querySelectorAll("[data-form]")) form.dispatchEvent(new Event(CHANGED));
}

/**
 * The button that sends some fields, and the place for what it has to say. There is no `form` element, since
 * a sandboxed frame may not submit one.
 * @template Reply
 * @param {HTMLElement} fields
 * @param {Sendable<Reply>} form
 * @param {{ onSent?: () => void, onTrouble?: () => void }} [hooks]
 */
export function submission(fields, { verb = "", seat, send, done, update, seen, draft }, hooks = {}) {
  const trouble = h("p", { class: "trouble", role: "alert" });
  const news = h("div", { class: "news", role: "status" });
  let key = draft?.key ?? randomKey();
  /** @type {Look | undefined} */
  let latest = seen;
  /** @type {Look["terms"]} */
  let unseen = [];
  let barred = seen?.barred;
  /**
   * The request that is on its way, or that got no answer. Until it is settled the fields cannot change.
   * @type {{ key: string, version?: number } | undefined}
   */
  let outstanding;
  /** Fields lose the focus while they cannot change. @type {HTMLElement | null} */
  let focused = null;

  const lookInTurn = inTurns(async () => {
    const next = !outstanding && (await update?.());
    if (!next || outstanding) return;
    barred = next.barred;
    // A barred form shows no terms, so those that it comes back with are set against the last that it showed.
    if (barred) return drawNews();
    // At the same version, whatever is new is the user's own doing.
    const theirs = latest && (next.version === undefined || next.version !== latest.version);
    unseen = next.terms.filter((term) => isAmong(unseen, term) || (theirs && !isAmong(latest?.terms, term)));
    latest = next;
    drawNews();
  });
  let looking = Promise.resolve();
  const look = () => (looking = lookInTurn());
  const follow = () => void look().catch(complain);

  function drawNews() {
    const accept = () => ((unseen = []), (trouble.textContent = ""), drawNews(), primary.focus());
    const changes = [
      h("strong", {}, "Changed since you opened this"),
      list(
        unseen.map((term) => (typeof term === "string" ? term : term.text)),
        "bullets",
      ),
    ];
    const content = barred ?? (unseen.length > 0 && [changes, button("I have looked", accept)]);
    patch(news, content && h("div", barred ? "callout bad" : "callout", content));
  }

  async function press() {
    trouble.textContent = "";
    if (!outstanding && !allValid(fields)) return;
    if (!outstanding && update) await (latest?.version === undefined ? look() : looking.catch(look));
    for (let tries = 1; ; tries++) {
      // Its user may have closed it while it looked.
      if (!outstanding && !primary.isConnected) return;
      if (!outstanding && barred) throw new Error("Nothing was done.");
      if (!outstanding && unseen.length) throw new Error(MOVED_ON);
      try {
        return await deliver();
      } catch (error) {
        if (!(hasStatus(error, 412) && update) || tries === MOST_TRIES) throw error;
        await seat?.refresh();
        await look();
      }
    }
  }

  async function deliver() {
    const isRepeat = Boolean(outstanding);
    const request = (outstanding ??= { key, version: latest?.version });
    if (!isRepeat) focused = fields.querySelector(":focus");
    fields.inert = true;
    try {
      const reply = await send?.(request);
      if (settle(request)) await followUp(reply);
    } catch (error) {
      if (outstanding !== request) return;
      if (error instanceof Problem && (error.unsure || (isRepeat && error.passing))) {
        void askForReceipt();
        throw error.status === 0 ? new Error(UNANSWERED) : error;
      }
      release();
      follow();
      throw error;
    }
  }

  function release() {
    [outstanding, fields.inert] = [undefined, false];
    if (document.activeElement === document.body) focused?.focus({ preventScroll: true });
  }

  /** Whether this is the first word that it went through. @param {typeof outstanding} request */
  function settle(request) {
    if (outstanding !== request) return false;
    release();
    [key, trouble.textContent] = [randomKey(), ""];
    draft?.discard();
    hooks.onSent?.();
    return true;
  }

  /** @param {Reply | undefined} reply */
  async function followUp(reply) {
    try {
      await done?.(/** @type {Reply} */ (reply));
    } catch (error) {
      complain(error);
    }
    await seat?.refresh();
  }

  /** The stream has brought a change while the reply is missing. Was it ours? */
  async function askForReceipt() {
    const request = outstanding;
    await new Promise((resolve) => setTimeout(resolve, USUAL_REPLY_MS));
    if (!request || outstanding !== request) return;
    const receipt = await seat?.campaign.get("receipt", { key: request.key }).catch(() => undefined);
    if (!receipt?.done || outstanding !== request) return;
    // The same request gets the first reply again.
    const reply = done && Promise.resolve(send?.(request));
    settle(request);
    notify("done", "That went through.");
    await reply?.then(followUp, () => {});
  }

  /** @param {unknown} error */
  function complain(error) {
    trouble.textContent = messageOf(error);
    hooks.onTrouble?.();
    if (error instanceof Problem) markRefused(fields, error.pointer);
  }

  const primary = action(verb, () => settling(press), "primary", complain);
  fields.toggleAttribute("data-form", true);
  fields.addEventListener(CHANGED, () => (outstanding ? void askForReceipt() : follow()));
  fields.addEventListener("input", () => ((trouble.textContent = ""), draft?.save(), follow()));
  sendsOnEnter(fields, primary);
  if (update) follow();
  return { button: primary, notes: [news, trouble], trouble };
}

/** @param {Look["terms"] | undefined} terms @param {Look["terms"][number]} term */
function isAmong(terms, term) {
  return terms?.some((each) => isSame(each, term));
}
