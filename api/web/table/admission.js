// Turning a link, a code or a token into the seat that this tab holds.

import { Client, pair } from "../client/cairnway.js";
import { unless } from "../client/leaving.js";
import { forget, hold, holdDesk, holdLent, remember, rememberedKeys } from "./keys.js";
import { secretIn, SERVICE } from "./links.js";

/** @import { Sending } from "../client/types.js" */

const TOKEN = /cw_[0-9a-f]{20}_[0-9a-f]{40}/;
const FITS_A_HEADER = /^[ -\xff]+$/;
const CODE_LENGTH = 10;
const UNKNOWN = "That is not a code, link or token that works here. Check it, or ask your GM for a new one.";

/** @param {string} pasted @param {Sending} sending Its key fetches the same token after a lost reply. */
export async function admit(pasted, sending) {
  const link = secretIn(pasted);
  if (link.code) return admitByCode(link.code, sending);
  const token = pasted.match(TOKEN)?.[0] ?? link.token ?? pasted;
  if (link.lent) return holdLent(token);
  // The admin's token can be anything, even the shape of a code, so it is tried as a token first.
  if (FITS_A_HEADER.test(token) && (await admitByToken(token))) return;
  if (bare(pasted).length !== CODE_LENGTH) throw new Error(UNKNOWN);
  await admitByCode(pasted, sending);
}

/** False if the service does not know it. @param {string} token */
async function admitByToken(token) {
  const me = await unless(401, new Client(SERVICE, token).get("/v1/me"));
  if (!me) forget(token);
  else if (me.role === "admin") holdDesk(token);
  else keep({ token, name: me.name, role: me.role });
  return Boolean(me);
}

/** @param {string} typed @param {Sending} sending */
async function admitByCode(typed, sending) {
  const code = bare(typed);
  const seated = rememberedKeys().find((key) => key.code === code);
  if (seated) return hold(seated.token);
  const { token, name, role } = await pair(SERVICE, typed, sending);
  keep({ token, name, role, code });
}

/** The campaign's name follows once the seat is taken. @param {Omit<import("./keys.js").Key, "campaign">} key */
function keep(key) {
  remember({ ...key, campaign: "" });
  hold(key.token);
}

/** @param {string} code */
function bare(code) {
  return code
    .normalize("NFKC")
    .toUpperCase()
    .replaceAll(/[^0-9A-Z]/g, "");
}
