// Where tokens are kept. The browser keeps every seat's, since a pairing code works only once. A tab keeps
// only which of them is its own, so a GM and a player can share a browser, and a seat that is forgotten
// is gone from every tab, even one that is closed or asleep.

import { randomKey } from "../client/cairnway.js";
import { forgetDrafts } from "./forms/drafts.js";
import { browserStore, tabStore } from "./parts/storage.js";

/**
 * @typedef {object} Key
 * @property {string} token
 * @property {string} name
 * @property {string} campaign Its name.
 * @property {string} [role] Release 0.1.0 did not keep it.
 * @property {string} [code] The spent code whose link opens this seat again.
 *
 * @typedef {object} Held
 * @property {string} mark That of a key, or of the desk. Empty for none.
 * @property {string} [adminToken] Never stored for the whole browser. It holds while the desk has this mark.
 * @property {boolean} [asPlayer]
 */

const [KEYS, DESK, HELD] = ["keys", "desk", "held"];

/** A plugin's token, which the plugin keeps. */
let lent = "";

// Release 0.1.0 kept a copy of the token in each tab.
tabStore.remove("token");

/** @returns {Key[]} */
export function rememberedKeys() {
  return browserStore.get(KEYS) ?? [];
}

/** This tab's token, or in a new tab the only one that is remembered. */
export function heldToken() {
  const [{ mark, adminToken }, tokens] = [held(), rememberedKeys().map(({ token }) => token)];
  if (mark === undefined) return tokens.length === 1 ? tokens[0] : undefined;
  if (adminToken) return mark === browserStore.get(DESK) ? adminToken : undefined;
  return [lent, ...tokens].find((token) => token && markOf(token) === mark);
}

/** @param {string} token One that is remembered, or empty to hold none. */
export function hold(token) {
  if (!token || token !== held().adminToken) take({ mark: markOf(token) });
}

/** @param {string} token */
export function holdLent(token) {
  forget(token);
  hold((lent = token));
}

/** @param {string} token */
export function isLent(token) {
  return token === lent;
}

/** @param {string} adminToken */
export function holdDesk(adminToken) {
  const mark = browserStore.get(DESK) ?? randomKey();
  browserStore.set(DESK, mark);
  take({ mark, adminToken });
}

/** In every tab. */
export function closeDesk() {
  browserStore.remove(DESK);
}

export function viewsAsPlayer() {
  return held().asPlayer ?? false;
}

/** @param {boolean} asPlayer */
export function viewAsPlayer(asPlayer) {
  tabStore.set(HELD, { ...held(), asPlayer });
}

/** @param {Key} key */
export function remember(key) {
  browserStore.set(KEYS, [{ ...keyOf(key.token), ...key }, ...without(key.token)]);
}

/** Never brings back a key that has been forgotten. @param {Key} key */
export function updateKey(key) {
  if (keyOf(key.token)) remember(key);
}

/** @param {string} token */
export function forget(token) {
  if (isLent(token)) lent = "";
  browserStore.set(KEYS, without(token));
}

/** All that this browser has of one person: their campaign's keys with their name, or any GM's for a GM. @param {string} token */
export function keysOfPerson(token) {
  const own = keyOf(token);
  const ofCampaign = rememberedKeys().filter((key) => campaignIn(key.token) === campaignIn(token));
  return ofCampaign.filter(({ name, role }) => name === own?.name || (role === "gm" && own?.role === "gm"));
}

/** @returns {Partial<Held>} */
function held() {
  return tabStore.get(HELD) ?? {};
}

/** Nothing of one seat's is left in the tab for the next. @param {Held} next */
function take(next) {
  if (next.mark === held().mark && next.adminToken === held().adminToken) return;
  forgetDrafts();
  tabStore.set(HELD, next);
}

/** Enough to tell tokens apart, and no use in place of one. @param {string} token */
function markOf(token) {
  return token.slice(-8);
}

/** @param {string} token */
function campaignIn(token) {
  return token.split("_")[1];
}

/** @param {string} token */
function keyOf(token) {
  return rememberedKeys().find((key) => key.token === token);
}

/** @param {string} token */
function without(token) {
  return rememberedKeys().filter((key) => key.token !== token);
}
