// Signing out: the browser forgets all that it has of one person, and the service revokes it.

import { Client } from "../client/cairnway.js";
import { needsWayBack, revokeOwn, wayBackFor } from "../client/leaving.js";
import { forget, keysOfPerson, remember } from "./keys.js";
import { SERVICE } from "./links.js";
import { hint, report } from "./parts/controls.js";
import { ask, closeDialogs } from "./parts/dialog.js";
import { h } from "./parts/dom.js";
import { notify } from "./parts/notices.js";
import { messageOf } from "./parts/words.js";
import { codeFields } from "./screens/invitations.js";

/** @import { WayBack } from "../client/leaving.js" */
/** @import { Key } from "./keys.js" */
/** @typedef {{ wayBack?: WayBack, otherGms?: string[], trouble?: string }} Prospect */
/** @typedef {(token: string) => Promise<void>} Resume Shows that seat, or for an empty token the door. */

const SIGNED_OUT = "You are signed out.";

/** @param {string} token @param {Resume} resume */
export async function askToSignOut(token, resume) {
  const keys = keysOfPerson(token);
  const prospect = await prospectOf(keys);
  let confirmed = false;
  closeDialogs();
  await ask({
    title: "Sign out?",
    about: "This ends your seat in every tab of this browser, and wherever else its token is in use.",
    content: whatFollows(prospect),
    verb: "Sign out",
    send: () => void (confirmed = true),
  });
  if (confirmed) await signOut(token, resume);
  else await prospect.wayBack?.withdraw();
}

/** @param {Key[]} keys @returns {Promise<Prospect>} */
async function prospectOf(keys) {
  if (keys.every(({ role }) => role && role !== "gm")) return {};
  try {
    return await wayBackFor(keys.map(holderOf));
  } catch (error) {
    return { trouble: messageOf(error) };
  }
}

/** @param {Prospect} prospect */
function whatFollows({ wayBack, otherGms, trouble }) {
  if (wayBack) {
    const why = "You are the only GM. Keep this link or its code somewhere safe before you go.";
    return [h("p", "callout", why), codeFields(wayBack, "Your way back", "Or write down this code")];
  }
  const from = otherGms ? `another GM (${otherGms.join(", ")}) or the admin` : "a GM";
  if (!trouble) return h("p", {}, `To return, you will need a new link or code from ${from}.`);
  const risk = "No way back could be made. If you are the only GM, the admin will have to invite you again.";
  return [h("p", "callout bad", risk), hint(trouble)];
}

/**
 * The browser forgets first, so that it does so whatever becomes of the request.
 * @param {string} token @param {Resume} resume
 */
async function signOut(token, resume) {
  const keys = keysOfPerson(token);
  const revoke = () => Promise.all(keys.map(holderOf).map(revokeOwn));
  for (const key of keys) forget(key.token);
  await resume("");
  try {
    await revoke();
    notify("done", SIGNED_OUT);
  } catch (error) {
    if (!needsWayBack(error)) return askToRevokeAgain(revoke);
    keys.forEach(remember);
    await resume(token);
    report(new Error("You are the only GM and have no way back, so you are still signed in. Try again."));
  }
}

/** @param {() => Promise<unknown>} revoke */
function askToRevokeAgain(revoke) {
  void ask({
    title: "Your token could not be revoked",
    content: [
      h("p", {}, "This browser has forgotten your seat, but any copy of its token still works."),
      hint("Try again once you are connected, or have a GM remove the seat under People."),
    ],
    verb: "Try again",
    send: revoke,
    done: () => notify("done", SIGNED_OUT),
  });
}

/** @param {Key} key */
function holderOf({ token }) {
  return new Client(SERVICE, token);
}
