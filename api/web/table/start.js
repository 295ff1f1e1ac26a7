// The way in. The page always shows what the tab holds: a seat, the admin's desk, or nothing and so the door.

import { Client, hasStatus, Problem, randomKey } from "../client/cairnway.js";
import { admit } from "./admission.js";
import { closeDesk, forget, heldToken, hold, isLent, updateKey } from "./keys.js";
import { rewrite, secretIn, SERVICE } from "./links.js";
import { report } from "./parts/controls.js";
import { closeDialogs } from "./parts/dialog.js";
import { fill, part } from "./parts/dom.js";
import { tabStore } from "./parts/storage.js";
import { messageOf } from "./parts/words.js";
import { adminScreen } from "./screens/admin.js";
import { doorScreen } from "./screens/door.js";
import { startSession } from "./session.js";
import { askToSignOut } from "./signing-out.js";

/** @import { Sending } from "../client/types.js" */
/** @import { Api } from "./types.js" */
/** @typedef {{ link: string, key: string }} Arrival */
/** @typedef {{ token?: string, element?: HTMLElement, refresh?: () => void, session?: import("./session.js").Session }} Shown */

const ARRIVAL = "arrival";

/** @type {Shown} */
let shown = {};
let showings = 0;

/** @param {Shown} next */
function show(next) {
  showings++;
  shown.session?.stop();
  shown = next;
  closeDialogs();
  document.title = "Cairnway";
  for (const each of /** @type {const} */ (["bar", "offline", "notices"])) fill(part(each));
  fill(part("screen"), next.element);
}

/** @param {string} [why] @param {Arrival} [unfinished] */
function showDoor(why, unfinished) {
  rewrite("#/");
  show(doorScreen({ enter, resume, signOut }, why, unfinished));
}

/** @param {string} token One that is remembered, or empty for the door. */
function resume(token) {
  hold(token);
  return showHeld();
}

/** @param {string} [why] Why they may find themselves at the door. */
async function showHeld(why) {
  tabStore.remove(ARRIVAL);
  const token = heldToken();
  hold(token ?? "");
  if (!token) return showDoor(why);
  const showing = ++showings;
  try {
    const draw = await prepare(token);
    if (showing !== showings) return;
    // Another tab may have signed out meanwhile.
    if (token === heldToken()) draw();
    else await showHeld();
  } catch (error) {
    if (showing !== showings) return;
    if (hasStatus(error, 401)) leave(token, messageOf(error));
    else showDoor(messageOf(error));
  }
}

/** Reads what a token opens, and gives the function that shows it. @param {string} token */
async function prepare(token) {
  const service = new Client(SERVICE, token);
  const me = await service.get("/v1/me");
  if (me.campaign_id === null) {
    const element = await adminScreen(service, enter, () => (closeDesk(), showHeld()));
    return () => show({ token, element });
  }
  const campaign = service.campaign(me.campaign_id);
  const settings = await campaign.get("");
  /** @param {Api["Me"]} holder */
  const note = ({ name, role }) => updateKey({ token, name, role, campaign: settings.name });
  const own = { change: () => resume(""), signOut: () => signOut(token) };
  return () => {
    note(me);
    show({ token });
    const hooks = { onRenewed: note, onEnded: (/** @type {string} */ why) => leave(token, why) };
    shown.session = startSession(campaign, me, isLent(token) ? undefined : own, hooks);
  };
}

/** @param {string} pasted @param {Sending} sending */
async function enter(pasted, sending) {
  await admit(pasted, sending);
  await showHeld();
}

/** @param {string} token */
function signOut(token) {
  return askToSignOut(token, resume);
}

/** @param {string} token @param {string} [why] */
function leave(token, why) {
  forget(token);
  hold("");
  showDoor(why);
}

/** A link's code is kept with its key until the service answers, since asking may spend it. */
function takeArrival() {
  const { token, code } = secretIn(location.href);
  const arrival = { link: location.href, key: randomKey() };
  if (!token && !code) return undefined;
  if (code) tabStore.set(ARRIVAL, arrival);
  rewrite("#/");
  return arrival;
}

/** @param {Arrival | undefined} arrival */
async function arrive(arrival) {
  if (!arrival) return shown.session ? shown.session.open() : showHeld();
  try {
    await enter(arrival.link, { key: arrival.key });
  } catch (error) {
    if (error instanceof Problem && (error.passing || error.status >= 500))
      return showDoor(messageOf(error), arrival);
    // A link that no longer works unseats nobody.
    await showHeld(messageOf(error));
    if (shown.token) report(error);
  }
}

addEventListener("hashchange", () => arrive(takeArrival()));
// Another tab has changed what the browser keeps.
addEventListener("storage", () =>
  shown.token && shown.token !== heldToken() ? showHeld() : shown.refresh?.(),
);
// The browser may keep the page whole for Back, by when its user may have signed out.
addEventListener("pagehide", () => show({}));
addEventListener("pageshow", ({ persisted }) => persisted && arrive(tabStore.get(ARRIVAL)));
addEventListener("message", ({ source, data }) => {
  if (source === parent && data === "unpaired" && shown.token && isLent(shown.token)) leave(shown.token);
});
void arrive(takeArrival() ?? tabStore.get(ARRIVAL));
