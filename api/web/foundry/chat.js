// Posts each public event to chat once, however many GMs and tabs follow the campaign.
//
// Every paired GM's tab follows the stream, and one of them, the poster, posts. The others watch the world's
// record of what is posted, and if it stalls they claim the turn. Foundry's server puts the claims in one
// order, so the last one wins. That needs no Web Locks, which plain-HTTP pages lack and machines don't share.
// A poster that was only very slow may still post beside its successor: the message's id covers that.

/** @import { Campaign, Event, Status } from "../client/types.js" */
/** @import { Seat } from "./settings.js" */

import { messageOf } from "./messages.js";
import { MODULE, campaignOf } from "./settings.js";

const MOST_MISSED = 50;
const STALL_MS = 2_000;
const RIVAL_CLAIMS_MS = 1_000;

const TAB = foundry.utils.randomID();

/**
 * Follows as a player does, so no secret reaches this code, let alone the chat.
 * @param {Seat} seat @param {(status: Status) => void} onStatus @param {AbortSignal} stopped
 */
export async function relay(seat, onStatus, stopped) {
  const campaign = campaignOf(seat);
  const now = await latestPosition(campaign, onStatus, stopped);
  const posted = postedOf(seat);
  if (posted === undefined) return;
  const after = Math.min(now, Math.max(posted, now - MOST_MISSED));
  if (after > posted) {
    ui.notifications.warn(`Cairnway leaves ${after - posted} older events out of chat. The table has them.`);
  }
  // A service restored from a backup is behind the chat.
  if (now < posted) await record(seat, now);
  const onEvent = (/** @type {Event} */ event) => postOnce(seat, event, stopped);
  if (!stopped.aborted) {
    stopped.addEventListener("abort", campaign.follow({ view: "player", after, onEvent, onStatus }));
  }
}

/**
 * Makes this the campaign whose events the world's chat shows, from now on.
 * @param {Seat} seat @param {(status: Status) => void} onStatus @param {AbortSignal} stopped
 */
export async function adopt(seat, onStatus, stopped) {
  if (postedOf(seat) !== undefined) return;
  await record(seat, await latestPosition(campaignOf(seat), onStatus, stopped));
  await game.settings.set(MODULE, "poster", TAB);
}

/** Undefined if the world's chat shows another campaign. @param {Seat} seat */
export function postedOf(seat) {
  const { campaign, position } = game.settings.get(MODULE, "posted");
  return campaign === seat.campaign ? position : undefined;
}

/** @param {Seat} seat @param {Event} event @param {AbortSignal} stopped */
async function postOnce(seat, event, stopped) {
  if (event.type === "history_lost" && postedOf(seat) !== undefined) {
    ui.notifications.warn(`Cairnway: ${event.narration}`);
    return void (await record(seat, event.position));
  }
  const due = () => !stopped.aborted && (postedOf(seat) ?? Infinity) < event.position;
  while (due() && game.settings.get(MODULE, "poster") !== TAB) await claimIfStalled();
  if (!due()) return;
  const message = messageOf(event);
  // Of what was taken back before it could be posted, only the dice are left to tell.
  if (event.type !== "taken_back" && !game.messages.has(message._id))
    await ChatMessage.create(message, { keepId: true });
  if (due()) await record(seat, event.position);
}

async function claimIfStalled() {
  const progress = () =>
    `${game.settings.get(MODULE, "poster")} ${game.settings.get(MODULE, "posted").position}`;
  const before = progress();
  await sleep(STALL_MS);
  if (progress() !== before) return;
  await game.settings.set(MODULE, "poster", TAB);
  await sleep(RIVAL_CLAIMS_MS);
}

/** @param {Seat} seat @param {number} position */
function record({ url, campaign }, position) {
  return game.settings.set(MODULE, "posted", { url, campaign, position });
}

/**
 * Waits for as long as the service is away.
 * @param {Campaign} campaign @param {(status: Status) => void} onTrouble @param {AbortSignal} stopped
 * @returns {Promise<number>}
 */
function latestPosition(campaign, onTrouble, stopped) {
  return new Promise((resolve) => {
    const stop = campaign.follow({
      view: "player",
      onEvent: () => {},
      onStatus(status) {
        if (status.state !== "connected") return onTrouble(status);
        stop();
        resolve(status.position);
      },
    });
    stopped.addEventListener("abort", stop);
  });
}

/** @param {number} ms */
function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
