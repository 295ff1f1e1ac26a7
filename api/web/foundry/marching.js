// Dragging a party's token proposes the march to that hex. The token moves only once the party has.

/** @import { Journey, Schemas } from "../client/types.js" */
/** @import { Hex, Point } from "./hexes.js" */
/** @import { Follower } from "./settings.js" */
/** @typedef {{command: string, body: Record<string, unknown>, label: string, about?: string}} Proposal */

import { hasStatus } from "../client/cairnway.js";
import { ask, report, warn } from "./dialogs.js";
import { element } from "./forms.js";
import { Overlay, isSame, lineTo } from "./hexes.js";
import { campaignOf, following, requireSeat, seenOf } from "./settings.js";

// No march has the points for more.
const MOST_STEPS = 60;
const MOVED_ON = "Things have moved on, so the party has not. Drag its token again.";

/** A held arrow key would otherwise open a dialog for each repeat. */
let isProposing = false;

/**
 * Foundry calls it in the browser of whoever moves a token, and `false` calls the move off.
 * @param {TokenDocument.Implementation} token @param {TokenDocument.PreMovementOptions} movement
 */
export function interceptDrag(token, { method, destination, pending }) {
  const follower = following().followers.find(
    (each) => each.token === token.id && each.scene === token.parent?.id,
  );
  if (!follower || seenOf(follower.journey)?.isOver || !["dragging", "keyboard"].includes(method))
    return true;
  if (!isProposing) {
    isProposing = true;
    void propose(token, follower, pending.waypoints.at(-1) ?? destination)
      .catch((error) => (hasStatus(error, 412) ? warn(MOVED_ON) : report(error)))
      .finally(() => (isProposing = false));
  }
  return false;
}

/** @param {TokenDocument.Implementation} token @param {Follower} follower @param {Point} corner */
async function propose(token, follower, corner) {
  const journey = campaignOf(requireSeat()).journey(follower.journey);
  const state = await journey.get("");
  if (!("position" in state)) return;
  const to = new Overlay(token, state.layout, follower.shift).hexAt(corner);
  if (isSame(state.position, to)) return;
  const { command, body, label, about } =
    state.rules === "hexes" ? await march(journey, state, to) : travel(to);
  const { consequences } = await journey.post("preview", { command, body });
  const costs = consequences.map(({ text, loss }) =>
    element("li", { className: loss ? "cairnway-loss" : "" }, text),
  );
  const content = [element("p", {}, state.name, about ? `: ${about}` : ""), element("ul", {}, ...costs)];
  // What was agreed to is the cost at this version.
  if (await ask(label, content)) await journey.take({ command, body }, { version: state.version });
}

/** A crawl finds its own way, day after day. @param {Hex} hex @returns {Proposal} */
function travel(hex) {
  return { command: "travel-to", body: { hex }, label: "Travel" };
}

/**
 * The first march of the way there. For the GM too it goes by the players' map, or it would show the truth.
 * @param {Journey} journey @param {Schemas["HexJourneyView"]} state @param {Hex} to @returns {Promise<Proposal>}
 */
async function march(journey, { layout, position }, to) {
  const proposal = { command: "march", label: "March" };
  try {
    const route = await journey.get("route", { query: { ...to, view: "player" } });
    const { marches, kilometres } = /** @type {Schemas["HexRoute"]} */ (route);
    const share = marches.length > 1 ? `, in ${marches.length} marches. This is the first` : "";
    return { ...proposal, body: marches[0].body, about: `${kilometres} km${share}.` };
  } catch (error) {
    if (!hasStatus(error, 409)) throw error;
    const path = lineTo(layout, position, to).slice(0, MOST_STEPS);
    return { ...proposal, body: { path }, about: "no way there is known, so this heads straight for it." };
  }
}
