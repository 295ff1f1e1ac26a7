// Giving up tokens, and leaving a campaign's last GM a way back. The table page and Foundry share it.

import { hasStatus } from "./cairnway.js";

/** @import { Client } from "./cairnway.js" */
/** @import { Schemas } from "./types.js" */
/** @typedef {Schemas["IssuedInvitation"] & { withdraw: () => Promise<void> }} WayBack */

export const LONGEST_INVITATION_MINUTES = 30 * 24 * 60;
// Someone who is leaving will not wait long for a service that has gone silent.
const BRIEFLY = { timeout: 4000 };

/**
 * Invites their holder back, if these are all the GM's tokens that their campaign has. Show the code before
 * revoking them, and withdraw it if they stay. Otherwise it names the GMs who would be left.
 * @param {Client[]} holders Of one campaign.
 * @returns {Promise<{ wayBack?: WayBack, otherGms?: string[] }>}
 */
export async function wayBackFor(holders) {
  const seats = await Promise.all(holders.map((each) => unless(401, each.get("/v1/me", BRIEFLY))));
  const index = seats.findIndex((me) => me?.role === "gm");
  const gm = seats[index];
  if (!gm?.campaign_id) return {};
  const campaign = holders[index].campaign(gm.campaign_id);
  const people = await campaign.all("tokens", BRIEFLY);
  const others = people.filter(({ id, role }) => role === "gm" && !seats.some((me) => me?.id === id));
  if (others.length) return { otherGms: others.map(({ name }) => name) };
  const invitation = await campaign.post(
    "invitations",
    { name: gm.name, role: "gm", minutes: LONGEST_INVITATION_MINUTES },
    BRIEFLY,
  );
  const ids = { invitation_id: invitation.id };
  const withdraw = () => unless(401, unless(404, campaign.delete("invitations/{invitation_id}", { ids })));
  return { wayBack: { ...invitation, withdraw } };
}

/** A token that has ended already counts as revoked. @param {Client} holder */
export function revokeOwn(holder) {
  return unless(401, holder.delete("/v1/me", BRIEFLY));
}

/** Whether the service kept a token since it has become its campaign's last GM's. @param {unknown} error */
export function needsWayBack(error) {
  return hasStatus(error, 409);
}

/** Gives nothing in place of that refusal. @template T @param {number} status @param {Promise<T>} request */
export function unless(status, request) {
  return request.catch((error) => {
    if (!hasStatus(error, status)) throw error;
    return undefined;
  });
}
