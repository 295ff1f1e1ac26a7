// Keeps a GM's tab relaying its campaign to chat, and says so when it cannot.

/** @import { Status } from "../client/types.js" */

import { adopt, postedOf, relay } from "./chat.js";
import { mySeat, shownCampaign } from "./settings.js";

const WARNINGS = {
  connected: "",
  disconnected: "Cairnway is disconnected. Chat will catch up when it is back.",
  stopped: "Cairnway no longer takes this browser's token. Open its window, unpair, and pair again.",
  elsewhere: "This world's chat shows another Cairnway campaign. To change that, unpair and pair again.",
};

let relaying = new AbortController();
/** The one that the chat showed when this tab last started afresh. @type {string | undefined} */
let knownCampaign;
/** @type {{text: string, notice?: foundry.applications.ui.Notifications.Notification}} */
let shown = { text: "" };

/** Starts afresh from this browser's seat. Once the chat shows a campaign, only a new pairing changes it. */
export async function connect({ justPaired = false } = {}) {
  relaying.abort();
  const { signal } = (relaying = new AbortController());
  const seat = mySeat();
  knownCampaign = shownCampaign();
  warn("");
  if (!seat || !game.user.isGM) return;
  const onStatus = (/** @type {Status} */ status) =>
    warn("problem" in status && status.problem.blocked ? status.problem.message : WARNINGS[status.state]);
  if (postedOf(seat) !== undefined) await relay(seat, onStatus, signal);
  else if (justPaired || !knownCampaign) await adopt(seat, onStatus, signal);
  else warn(WARNINGS.elsewhere);
}

/** Every tab starts afresh when the chat turns to another campaign, even the tab that turned it. */
export function reconnectIfAdopted() {
  if (shownCampaign() !== knownCampaign) void connect();
}

/** @param {string} text */
function warn(text) {
  if (text === shown.text) return;
  if (shown.notice) ui.notifications.remove(shown.notice);
  shown = text ? { text, notice: ui.notifications.warn(text, { permanent: true }) } : { text };
}
