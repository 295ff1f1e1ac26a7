// The way in: from a link, a pasted secret or a kept token, to a seat at the table.

import { Client, pair, Problem } from "../client/cairnway.js";
import { forget, heldToken, hold, remember } from "./keys.js";
import { rewrite, secretIn, SERVICE } from "./links.js";
import { closeDialogs } from "./parts/dialog.js";
import { fill, part } from "./parts/dom.js";
import { messageOf } from "./parts/words.js";
import { adminScreen } from "./screens/admin.js";
import { doorScreen } from "./screens/door.js";
import { startSession } from "./session.js";

const PAIRING_CODE = /^[a-z0-9]{5}[- ]?[a-z0-9]{5}$/i;

/** @type {import("./session.js").Session | undefined} */
let session;

/** @param {string} token */
async function enter(token) {
  const service = new Client(SERVICE, token);
  const me = await service.get("/v1/me");
  if (me.campaign_id === null) {
    hold(token);
    return show(await adminScreen(service, enter, () => leave(token)));
  }
  const campaign = service.campaign(me.campaign_id);
  const { name } = await campaign.get("");
  hold(token);
  remember({ token, name: me.name, campaign: name });
  show();
  session = startSession(campaign, me, {
    change: () => (hold(""), showDoor()),
    leave: (why) => leave(token, why),
  });
}

/** @param {string} pasted A link, a pairing code or a token. */
async function enterWith(pasted) {
  const { token, code } = secretIn(pasted);
  if (code) return enter((await pair(SERVICE, code)).token);
  try {
    await enter(token ?? pasted);
  } catch (error) {
    // The admin's token can be anything, even the shape of a code, so it is tried as a token first.
    if (!isUnknownToken(error) || !PAIRING_CODE.test(pasted)) throw error;
    await enter((await pair(SERVICE, pasted)).token);
  }
}

/** @param {unknown} error */
function isUnknownToken(error) {
  return error instanceof Problem && error.status === 401;
}

/** @param {string} token @param {string} [why] */
function leave(token, why) {
  forget(token);
  showDoor(why);
}

/** @param {string} [why] */
function showDoor(why) {
  rewrite("#/");
  show(doorScreen(enterWith, why));
}

/** @param {HTMLElement} [screen] */
function show(screen) {
  session?.stop();
  session = undefined;
  closeDialogs();
  fill(part("bar"));
  fill(part("offline"));
  fill(part("screen"), screen);
}

async function arrive() {
  const link = location.href;
  const { token, code } = secretIn(link);
  if (token || code) rewrite("#/");
  else if (session) return session.open();
  const secret = token || code ? link : heldToken();
  if (!secret) return showDoor();
  try {
    await enterWith(secret);
  } catch (error) {
    if (isUnknownToken(error)) forget(token ?? secret);
    showDoor(messageOf(error));
  }
}

addEventListener("hashchange", arrive);
void arrive();
