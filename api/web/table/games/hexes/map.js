// A journey's map at the table: pick a hex to see what is known of it and what reaching it costs, and to march.

import { detailsOf, headline, pinLine, titleOf, truthAndBelief } from "../../land/caption.js";
import { playedMap } from "../../land/played.js";
import { mapViewer } from "../../land/viewer.js";
import { hint } from "../../parts/controls.js";
import { h, patch } from "../../parts/dom.js";
import { inTurns } from "../../parts/turns.js";
import { hexName, isSame } from "../../parts/words.js";
import { ifPossible } from "../../timeline/undo.js";
import { wayFinder } from "./way.js";

/** @typedef {import("../../types.js").Table<import("../../types.js").Api["HexJourneyView"]>} Table */

/** @param {Table} table */
export function journeyMap(table) {
  const { journey, seat, pastLeg } = table;
  const mine = playedMap(journey, { ...seat.view, at_leg: pastLeg });
  const players = playedMap(journey, { view: "player", at_leg: pastLeg });
  const wayTo = wayFinder(table, withdraw);
  const viewer = mapViewer((hex) => {
    table.hex = hex;
    table.draw();
    withdraw();
  });
  /** @type {{ version: number, source: import("../../land/types.js").MapSource } | undefined} */
  let shown;
  let choices = 0;

  /** They are the present's, so a past day has none. */
  async function worldPins() {
    const { world } = table.state;
    if (!world || pastLeg) return [];
    const reading = seat.campaign.world(world).get("map", { query: { view: "player", radius: 0 } });
    // An undo can take the world's map away, and the journey plays on.
    return (await reading.catch(ifPossible))?.pins ?? [];
  }

  const describe = inTurns(async () => {
    const [{ hex, offers }, choice] = [table, choices];
    const pins = await worldPins();
    if (!hex) {
      viewer.mark({ pins });
      const canMarch = offers.some(({ command, legal }) => command === "march" && legal);
      const advice = canMarch ? "Pick a hex to march there." : "Pick a hex to see what is known.";
      return patch(viewer.caption, headline(hint(advice)));
    }
    const [known, theirs, way] = await Promise.all([
      mine.hex(hex),
      seat.gm ? players.hex(hex) : undefined,
      wayTo(hex),
    ]);
    if (choice !== choices) return;
    viewer.mark({ path: way.path, stop: way.stop, pins });
    patch(
      viewer.caption,
      headline(
        titleOf(hexName(hex, table.state.lettering), known, seat.gm ? "off the map" : "unexplored"),
        way.march,
      ),
      h("div", "way", way.about),
      seat.gm ? truthAndBelief(known, theirs) : detailsOf(known),
      pins.filter((pin) => isSame(pin.hex, hex)).map(({ author, text }) => pinLine(author, text)),
    );
  });

  /** After another hex or pace is chosen, the last one's march must not be taken. */
  function withdraw() {
    choices++;
    viewer.mark({});
    viewer.caption.querySelector(".headline button")?.setAttribute("disabled", "");
    void viewer.busyWith(describe());
  }

  function refresh() {
    const { version, layout, position } = table.state;
    // The present map cannot change without its version. A past one is simply read again.
    if (pastLeg || shown?.version !== version) {
      shown = { version, source: { ...mine, home: { layout, hex: position } } };
    }
    viewer.show(shown.source);
    void viewer.busyWith(describe());
  }

  patch(viewer.caption, headline(hint("Drawing the map…")));
  return { element: viewer.element, refresh };
}
