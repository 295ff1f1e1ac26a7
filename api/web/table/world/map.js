// A world's map: pick any hex for what is known of it, who has been there, and what can be done to it.

import { detailsOf, headline, pinLine, titleOf, truthAndBelief } from "../land/caption.js";
import { boxOf } from "../land/overview.js";
import { discOfAll } from "../land/picture.js";
import { mapViewer } from "../land/viewer.js";
import { links } from "../links.js";
import { fold, hint, list, row, tag } from "../parts/controls.js";
import { h, patch } from "../parts/dom.js";
import { inTurns } from "../parts/turns.js";
import { counted, hexName } from "../parts/words.js";
import { legend } from "./legend.js";
import { offerButton } from "./taking.js";

/** @import { Api, Child, Hex, Offer } from "../types.js" */
/** @import { Home } from "./types.js" */

const LATEST_SHOWN = 4;
/** @type {[string, RegExp][]} */
const DRAWERS = [
  ["Paint and key", /^paint/],
  ["Tell the players", /^(reveal|spread)/],
];

/** @param {Home} home */
export function worldMap(home) {
  const { seat, world } = home;
  /** @type {Hex | undefined} */
  let picked;
  /** @type {string | undefined} */
  let followed;
  const viewer = mapViewer((hex) => {
    picked = hex;
    // The last hex's buttons must not be taken for this one's.
    for (const each of viewer.caption.querySelectorAll("button")) each.disabled = true;
    void viewer.busyWith(describe());
  });

  const describe = inTurns(async () => {
    const hex = picked;
    if (!hex)
      return patch(viewer.caption, headline(hint("Pick any hex to see its story, or to pin a note.")));
    const ids = { label: hexName(hex, home.state.lettering) };
    const [story, theirs, { offers }] = await Promise.all([
      world.get("hexes/{label}", { ids, query: seat.view }),
      seat.gm && world.get("hexes/{label}", { ids, query: { view: "player", limit: 1 } }),
      world.get("offers", { query: { ...seat.view, ...hex } }),
    ]);
    if (hex !== picked) return;
    const known = story.chart ?? undefined;
    patch(
      viewer.caption,
      headline(titleOf(story.label, known, seat.gm ? "off the map" : "unexplored")),
      theirs ? truthAndBelief(known, theirs.chart ?? undefined) : detailsOf(known),
      story.pins.map(({ author, text }) => pinLine(author.name, text)),
      pastOf(story),
      toolsFor(home, offers, hex),
    );
  });

  /** From afar, a far-flung chart is little but fog. So a player's opens on a party, and stays with it. @param {Api["Overview"]} overview */
  function openingOf(overview) {
    const { layout } = overview;
    if (seat.gm || discOfAll(layout, boxOf(overview))) return undefined;
    const placed = home.state.parties.filter(({ hex }) => hex);
    const party = placed.find(({ journey }) => journey.id === followed) ?? placed.at(0);
    followed = party?.journey.id;
    return party?.hex ? { layout, hex: party.hex } : undefined;
  }

  const showLand = inTurns(async () => {
    const overview = await world.get("map/overview", { query: seat.view });
    viewer.show({
      home: openingOf(overview),
      overview: async () => overview,
      picture: (disc) => world.get("map/picture", { query: { ...seat.view, ...disc, art: true } }),
    });
  });

  function refresh() {
    void viewer.busyWith(Promise.all([showLand(), describe()]));
  }

  /** @param {Hex} hex */
  function goTo(hex) {
    viewer.goTo(hex);
    viewer.element.scrollIntoView({ block: "nearest" });
  }

  viewer.element.classList.add("world-map");
  viewer.caption.before(legend(seat.gm));
  return { element: viewer.element, refresh, goTo };
}

/** @param {Api["HexHistory"]} story */
function pastOf({ visits, history, earlier }) {
  const stays = visits.map(({ journey, characters, arrived, left }) => [
    h("a", { href: links.journey(journey.id) }, journey.name),
    hint(characters.map(({ name }) => name).join(", "), ` · ${arrived}`, left !== arrived && ` to ${left}`),
  ]);
  const lines = history.map(({ text, secret, journey, date, author }) => [
    secret && [tag("Secret", "secret"), " "],
    text,
    hint([journey?.name, date, author].filter(Boolean).join(" · ")),
  ]);
  const past = [
    latestOf("Who has been here", stays, "earlier visit"),
    latestOf("What happened", lines, "earlier line", earlier),
  ];
  return past.some(Boolean) && h("div", { class: "plain", "data-key": "past" }, past);
}

/** The first few, and the rest in a fold. @param {string} title @param {Child[]} items @param {string} noun @param {number} [unread] */
function latestOf(title, items, noun, unread = 0) {
  const rest = items.slice(LATEST_SHOWN);
  const beyond = unread > 0 && hint(`And ${unread} more, in the journeys' timelines.`);
  const earlier = rest.length > 0 && fold(counted(rest.length + unread, noun), list(rest), beyond);
  return items.length > 0 && [h("h2", "eyebrow", title), list(items.slice(0, LATEST_SHOWN)), earlier];
}

/** @param {Home} home @param {Offer[]} offers @param {Hex} hex */
function toolsFor(home, offers, hex) {
  /** @param {RegExp} commands */
  const buttons = (commands) =>
    offers.filter(({ command }) => commands.test(command)).map((offer) => offerButton(home, offer, hex));
  const drawers = DRAWERS.map(([title, commands]) => fold(title, h("div", "drawer", buttons(commands))));
  return h(
    "div",
    { class: "plain", "data-key": "tools" },
    row(buttons(/pin-note$/)),
    home.seat.gm && h("div", "folds", drawers),
  );
}
