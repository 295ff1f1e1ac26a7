// Posts each command's card to chat once, however many GMs and tabs follow the campaign.
//
// Every paired GM's tab follows the stream, and one of them, the poster, posts. The others watch the world's
// record of what is posted, and if it stalls they claim the turn. Foundry's server puts the claims in one
// order, so the last one wins. That needs no Web Locks, which plain-HTTP pages lack and machines don't share.
// A poster that was only very slow may still post beside its successor: the message's id covers that.

/** @import { Campaign, Event, Status } from "../client/types.js" */
/** @import { Seat } from "./settings.js" */

import { byCommand, cardOf } from "./cards.js";
import { handOver } from "./continuing.js";
import { warn } from "./dialogs.js";
import { keepUp, watchedJourneys } from "./following.js";
import { MODULE, campaignOf } from "./settings.js";

const MOST_CARDS = 50;
// The events that are read to find those cards.
const MOST_MISSED = 5_000;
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
  // A service restored from a backup is behind the chat.
  if (now < posted) await record(seat, now);
  if (stopped.aborted) return;
  const stop = campaign.follow({
    view: "player",
    // One event is enough to start the catching up.
    after: posted < now ? now - 1 : now,
    onEvent: (event) => takeIn(seat, event, stopped),
    onStatus(status) {
      onStatus(status);
      if (status.state === "connected") refresh(seat);
    },
  });
  stopped.addEventListener("abort", stop);
}

/**
 * Makes this the campaign whose events the world's chat shows, from now on.
 * @param {Seat} seat @param {(status: Status) => void} onStatus @param {AbortSignal} stopped
 */
export async function adopt(seat, onStatus, stopped) {
  await record(seat, await latestPosition(campaignOf(seat), onStatus, stopped));
  await game.settings.set(MODULE, "poster", TAB);
}

/** Undefined if the world's chat shows another campaign. @param {Seat} seat */
export function postedOf(seat) {
  const { campaign, position } = game.settings.get(MODULE, "posted");
  return campaign === seat.campaign ? position : undefined;
}

/** If the connection is lost meanwhile, it is done again when that is back. @param {Seat} seat */
function refresh(seat) {
  if (postedOf(seat) !== undefined) keepUp(seat, watchedJourneys()).catch(console.warn);
}

/** @param {Seat} seat @param {Event} event @param {AbortSignal} stopped */
async function takeIn(seat, event, stopped) {
  if (event.type === "history_lost" && postedOf(seat) !== undefined) {
    warn(`Cairnway: ${event.narration}`);
    await record(seat, event.position);
    return refresh(seat);
  }
  const isDue = (/** @type {Event} */ { position }) =>
    !stopped.aborted && (postedOf(seat) ?? Infinity) < position;
  while (isDue(event) && game.settings.get(MODULE, "poster") !== TAB) await claimIfStalled();
  if (!isDue(event)) return;
  const commands = await unposted(seat, event);
  const events = commands.flat();
  const journeys = events.flatMap(({ journey_id }) => journey_id ?? []);
  // Before the cards, so that whoever takes over from this tab finds the commands still due.
  await handOver(seat, events);
  await keepUp(seat, journeys);
  for (const command of commands.slice(-MOST_CARDS)) {
    const [card, last] = [cardOf(command), command[command.length - 1]];
    if (card && isDue(last) && !game.messages.has(card._id)) await ChatMessage.create(card, { keepId: true });
    if (isDue(last)) await record(seat, last.position);
  }
}

/**
 * The stream does not say where a command ends, but the feed always ends with a whole one.
 * @param {Seat} seat @param {Event} heard
 */
async function unposted(seat, heard) {
  const posted = postedOf(seat) ?? heard.position;
  const after = Math.max(posted, heard.position - MOST_MISSED);
  const events = await campaignOf(seat).all("events", { query: { view: "player", after } });
  // The stream will bring that news too.
  if (events.some(({ type }) => type === "history_lost")) return [];
  const commands = byCommand(events);
  if (after > posted || commands.length > MOST_CARDS) {
    warn("Cairnway leaves some older commands out of chat. The table has them.");
  }
  return commands;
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
