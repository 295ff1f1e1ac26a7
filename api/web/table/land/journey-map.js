// A journey's map at the table: pick a hex to see what is known of it and what reaching it costs, and to go there.

import { boatLine, detailsOf, headline, pinLine, titleOf, truthAndBelief } from "./caption.js";
import { playedMap } from "./played.js";
import { mapViewer } from "./viewer.js";
import { hint } from "../parts/controls.js";
import { h, patch } from "../parts/dom.js";
import { inTurns } from "../parts/turns.js";
import { hexName, isSame } from "../parts/words.js";
import { ifPossible } from "../timeline/undo.js";

/**
 * @param {import("../types.js").Table<import("./types.js").LandState>} table
 * @param {(onChoice: () => void) => import("./types.js").Guide} guideOf It says when its user's choices change.
 */
export function journeyMap(table, guideOf) {
  const { journey, seat, pastLeg } = table;
  const mine = playedMap(journey, { ...seat.view, at_leg: pastLeg });
  const players = playedMap(journey, { view: "player", at_leg: pastLeg });
  const guide = guideOf(withdraw);
  const viewer = mapViewer((hex) => {
    table.hex = hex;
    table.draw();
    withdraw();
  });
  /** @type {{ version: number, source: import("./types.js").MapSource } | undefined} */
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
    const [{ hex }, choice] = [table, choices];
    const pins = await worldPins();
    if (!hex) {
      viewer.mark({ pins });
      return patch(viewer.caption, headline(hint(guide.advice() || "Pick a hex to see what is known.")));
    }
    const [known, theirs, way] = await Promise.all([
      mine.hex(hex),
      seat.gm ? players.hex(hex) : undefined,
      guide.wayTo(hex),
    ]);
    if (choice !== choices) return;
    viewer.mark({ path: way.path, stop: way.stop, pins });
    patch(
      viewer.caption,
      headline(
        titleOf(
          hexName(hex, table.state.lettering),
          known,
          seat.gm ? "off the map" : "unexplored",
          guide.inUnits,
        ),
        way.button,
      ),
      h("div", "way", way.about),
      boatLine(table.state, hex),
      seat.gm ? truthAndBelief(known, theirs, guide.inUnits) : detailsOf(known),
      pins.filter((pin) => isSame(pin.hex, hex)).map(({ author, text }) => pinLine(author, text)),
    );
  });

  /** After another hex or pace is chosen, the last one's way must not be taken. */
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
