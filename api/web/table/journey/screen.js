// The table itself: one journey, live or as a past leg opened. All of it is drawn from what was last read.

import { gameOf, legName } from "../games/index.js";
import { links } from "../links.js";
import { fells } from "../parts/art.js";
import { hint, list } from "../parts/controls.js";
import { h, patch } from "../parts/dom.js";
import { isOver } from "../parts/words.js";
import { readRevisions } from "../timeline/undo.js";
import { diceBox } from "../travel/dice-box.js";
import { resultsBanner, resultsPanel, stoppage } from "../travel/results.js";
import { todayPanel } from "../travel/today.js";
import { dateInWords } from "../world/dates.js";
import { secretsPanel } from "./cards.js";
import { dockContent, sequelBanner } from "./dock.js";
import { gmPanel } from "./gm-tools.js";
import { decisionCallout, firstOwed, movePanels, waitingPanel } from "./moves.js";
import { recordReader } from "./record.js";
import { storyPanel } from "./story.js";

/** @import { Api, Board, Event, Screen, Seat, State, Table } from "../types.js" */

const HEADLINES = {
  paused: "The journey is paused.",
  arrived: "Journey's end: you have arrived.",
  ended: "The journey is over.",
  abandoned: "The journey was abandoned.",
};

/** @param {Seat} seat @param {string} id @param {number} [pastLeg] @returns {Promise<Screen>} */
export async function journeyScreen(seat, id, pastLeg) {
  const journey = seat.campaign.journey(id);
  const query = { ...seat.view, at_leg: pastLeg };
  const first = await journey.get("", { query });
  /** @type {Table} */
  const table = { seat, journey, state: first, game: gameOf(first), pastLeg, offers: [], waiting: [], draw };
  const board = await table.game.board(table);
  table.explain = board.explain;
  const readRecord = recordReader(seat, journey);
  /** @type {{ recent: Event[], secretNotes: Event[], sequel?: Api["JourneySummary"] }} */
  let news = { recent: [], secretNotes: [] };

  const [above, below, people] = [h("div", "stack"), h("div", "stack"), h("div", "stack")];
  const [top, waiting, story, dice] = [h("div"), h("div", "stack"), h("div", "stack"), diceBox(table)];
  const aside = h("aside", "stack", waiting, dice.element, story);
  const dock = h("div", { class: "dock", role: "region", "aria-label": "Just now", tabindex: 0 });
  const main = h("div", "stack", above, board.scene?.element, below);
  const element = h("div", {}, dock, top, h("div", "page aside", main, aside, people));
  // What is scrolled to, by the keyboard too, stops short of the dock.
  new ResizeObserver(
    () => (document.documentElement.style.scrollPaddingTop = `${dock.offsetHeight}px`),
  ).observe(dock);

  function draw() {
    const { state } = table;
    const moves = movePanels(table, board);
    const others = state.decisions.filter((decision) => decision !== firstOwed(table));
    const sequel = news.sequel && sequelBanner(news.sequel);
    const secrets = [...(board.secrets?.() ?? []), ...news.secretNotes.map((note) => noteLine(state, note))];
    const stop = stoppage(table);
    const situation = h(
      "div",
      { class: "stack beside", "data-key": "situation" },
      resultsPanel(table, stop),
      board.situation?.(),
    );
    document.title = `${state.name} · Cairnway`;
    patch(
      dock,
      pastLeg && pastBanner(state, pastLeg),
      isOver(state) && sequel,
      resultsBanner(table, stop),
      dockContent(table, news.recent),
    );
    patch(top, !isOver(state) && sequel, heading(state, board));
    patch(
      above,
      statusCallout(state, board, Boolean(stop)),
      // What has stopped the journey comes before the map, on which nothing can be done meanwhile.
      stop && situation,
      others.map((decision) => decisionCallout(table, decision)),
      todayPanel(table),
    );
    patch(below, !stop && situation, moves.party, !pastLeg && gmPanel(table, stop?.onward), moves.own);
    patch(people, board.people?.());
    patch(waiting, waitingPanel(table));
    dice.draw();
    patch(
      story,
      !pastLeg && storyPanel(state, news.recent),
      secrets.length > 0 && secretsPanel(list(secrets, "bullets")),
    );
    board.drawn?.(element);
  }

  /** The state and the offers are of one version, since a form takes its terms from both. */
  async function readPresent() {
    const [latest, { version, offers, waiting }, journeys] = await Promise.all([
      journey.get("", { query }),
      journey.get("offers", { query: seat.view }),
      seat.campaign.all("journeys", { query: { ...seat.view, after: id } }),
      board.read?.(),
    ]);
    const state =
      latest.version === version ? latest : await journey.get("", { query: { ...query, at_event: version } });
    const [record, revisions] = await Promise.all([readRecord(state), readRevisions(seat, state)]);
    // In a world, a later journey is another party's until this one is over.
    const mayFollow = !state.world || isOver(state);
    news = { ...record, sequel: journeys.findLast((each) => mayFollow && !isOver(each)) };
    return { state, offers, waiting, revisions };
  }

  async function refresh() {
    Object.assign(table, pastLeg ? { state: await journey.get("", { query }) } : await readPresent());
    draw();
    board.scene?.refresh();
  }

  return { element, refresh };
}

/** @param {State} state @param {Board} board */
function heading(state, board) {
  const title = h(
    "div",
    {},
    h("p", "eyebrow", legName(state, state.leg)),
    h("h1", {}, state.name),
    worldLine(state),
  );
  return h("header", "hero", fells(), h("div", "heading", title, board.heading?.()), board.banner?.());
}

/** @param {State} state */
function worldLine({ world, date }) {
  return (
    world &&
    date &&
    h("p", "dateline", `${dateInWords(date)} · `, h("a", { href: links.world(world) }, "The world"))
  );
}

/** @param {State} state @param {Event} note */
function noteLine(state, note) {
  return `${"text" in note && note.text} (${legName(state, note.leg).toLowerCase()})`;
}

/** @param {State} state @param {number} leg */
function pastBanner(state, leg) {
  const back = h("a", { class: "button", href: links.journey(state.id) }, "Back to now");
  return h("p", "banner", `This is the past: the opening of ${legName(state, leg).toLowerCase()}.`, back);
}

/** @param {State} state @param {Board} board @param {boolean} isTold What was rolled has its text. */
function statusCallout({ status }, board, isTold) {
  if (status === "underway") return false;
  const text = !isTold && board.status?.();
  const pause = status === "paused" ? board.pause?.() : undefined;
  const content = [
    h("h2", {}, pause?.headline ?? HEADLINES[status]),
    text && h("p", {}, text),
    hint(pause?.after),
  ];
  return h("section", { class: "callout", "data-key": "status" }, content);
}
