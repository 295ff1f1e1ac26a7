// A session in a campaign: the screen that the address names, and the stream that keeps it live.

import { hasStatus } from "../client/cairnway.js";
import { drawBar } from "./bar.js";
import { updateForms } from "./forms/submission.js";
import { gameOf } from "./games/index.js";
import { journeyScreen } from "./journey/screen.js";
import { viewAsPlayer, viewsAsPlayer } from "./keys.js";
import { links, rewrite } from "./links.js";
import { button, report, row } from "./parts/controls.js";
import { closeDialogs } from "./parts/dialog.js";
import { fill, h, part, patch } from "./parts/dom.js";
import { inTurns } from "./parts/turns.js";
import { isOver, isSame, messageOf } from "./parts/words.js";
import { campaignScreen } from "./screens/campaign.js";
import { planScreen, savedPlanScreen } from "./screens/plan.js";
import { timelineScreen } from "./timeline/screen.js";

/** @import { Campaign, Status } from "../client/types.js" */
/** @import { Api, Screen, Seat } from "./types.js" */
/** @typedef {{ open: () => Promise<void>, stop: () => void }} Session */

const OFFLINE = "Connection lost. What you see may be out of date. Reconnecting…";

/**
 * @param {Campaign} campaign
 * @param {Api["Me"]} me
 * @param {import("./bar.js").Exits | undefined} exits
 * @param {{ onRenewed: (me: Api["Me"]) => void, onEnded: (why: string) => void }} hooks
 * @returns {Session}
 */
export function startSession(campaign, me, exits, { onRenewed, onEnded }) {
  let stopped = false;
  let live = false;
  let journeyId = "";
  let openings = 0;
  let changes = 0;
  /** @type {Screen | undefined} */
  let screen;

  const refreshInTurn = inTurns(async () => {
    const shown = screen;
    try {
      await shown?.refresh?.();
    } catch (error) {
      // What it shows is gone, as a past leg is once it has been undone.
      if (!hasStatus(error, 404, 409)) throw error;
      if (shown === screen) show(failure(error, open));
    } finally {
      updateForms();
    }
  });
  // With the connection down, the banner has said so already, and reconnecting refreshes again.
  const refresh = () => refreshInTurn().catch((error) => void (live && report(error)));
  const asPlayer = () => me.role === "gm" && viewsAsPlayer();
  const isGm = () => me.role === "gm" && !asPlayer();
  // Not before the first screen, whose showing would close a dialog that the bar had opened.
  const redrawBar = () =>
    screen && drawBar({ me, live, journeyId }, { exits, viewAsPlayer: isGm() ? toggleView : undefined });

  async function open() {
    if (stopped) return;
    const [opening, changesBefore] = [++openings, changes];
    /** @type {Seat} */
    const seat = { campaign, me, gm: isGm(), view: asPlayer() ? { view: "player" } : {}, refresh };
    try {
      const address = location.hash.length > 2 ? location.hash : await landing(campaign);
      const next = await screenAt(seat, address);
      await next.refresh?.();
      if (opening !== openings) return;
      rewrite(address);
      show(next);
      if (changes !== changesBefore) await refresh();
    } catch (error) {
      if (opening === openings) show(failure(error, open));
    }
  }

  /** @param {Screen} next */
  function show(next) {
    screen = next;
    journeyId = location.hash.match(/^#\/(?:journey|timeline)\/(\w+)/)?.[1] ?? journeyId;
    closeDialogs();
    const back = button("Back to the GM's view", toggleView);
    fill(part("screen"), asPlayer() && h("p", "banner", "You see what players see.", back), next.element);
    // In a VTT's frame, the keyboard stays with the VTT until the user comes here.
    if (document.hasFocus()) part("screen").focus({ preventScroll: true });
    scrollTo(0, 0);
    redrawBar();
  }

  function toggleView() {
    viewAsPlayer(!asPlayer());
    void open();
  }

  /** @param {Api["Event"]} [event] */
  function onEvent(event) {
    changes++;
    if (event?.type !== "history_lost") return void refresh();
    // A screen keeps what it has read, so it is made anew.
    void open().then(() => report(new Error(event.narration)));
  }

  /** @param {Status} status */
  async function onStatus(status) {
    if (status.state === "stopped") return onEnded(status.problem.message);
    live = status.state === "connected";
    patch(part("offline"), !live && OFFLINE);
    redrawBar();
    if (!live) return;
    onEvent();
    // The stream also starts again when the GM changes this token's role or characters.
    const now = await campaign.get("/v1/me").catch(() => me);
    if (isSame(now, me)) return;
    onRenewed((me = now));
    await open();
  }

  const stopFollowing = campaign.follow({ onEvent, onStatus, onSetupChange: onEvent });
  function stop() {
    [stopped, live, screen] = [true, false, undefined];
    openings++;
    stopFollowing();
  }
  void open();
  return { open, stop };
}

/** Straight to the journey, if just one is being played. @param {Campaign} campaign */
async function landing(campaign) {
  const going = (await campaign.all("journeys")).filter((journey) => !isOver(journey));
  return going.length === 1 ? links.journey(going[0].id) : links.campaign;
}

/** @param {Seat} seat @param {string} address @returns {Screen | Promise<Screen>} */
function screenAt(seat, address) {
  const [, name, id, within] = address.split("/");
  if (name === "journey") return journeyScreen(seat, id, Number(within) || undefined);
  if (name === "timeline") return timelineScreen(seat, id, Number(within) || undefined);
  if (name === "set-out" && seat.gm) return planScreen(seat, gameOf({ rules: id }), within);
  if (name === "plan" && seat.gm) return savedPlanScreen(seat, id);
  if (name === "tables" && seat.gm)
    return import("./tables/screens.js").then(({ tablesScreen }) => tablesScreen(seat, id, within));
  return campaignScreen(seat, name === "campaign" ? id : undefined);
}

/** It tries again when the campaign changes. @param {unknown} error @param {() => void} retry @returns {Screen} */
function failure(error, retry) {
  document.title = "Cairnway";
  const message = h(
    "div",
    { class: "callout bad", role: "alert" },
    messageOf(error),
    row(button("Try again", retry)),
  );
  return { element: h("div", "page narrow", message), refresh: async () => void retry() };
}
