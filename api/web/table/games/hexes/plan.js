// Planning a hex journey.

import { choiceField, hexField } from "../../forms/fields.js";
import { formMaker } from "../../forms/schemas.js";
import { mapViewer } from "../../land/viewer.js";
import { button, hint, panel, report, row } from "../../parts/controls.js";
import { fill, h } from "../../parts/dom.js";
import { inTurns } from "../../parts/turns.js";
import { hexName } from "../../parts/words.js";
import { mapFacts } from "../../screens/maps.js";
import { WORDING } from "./wording.js";

/** @import { Api, Game } from "../../types.js" */

/** @type {NonNullable<Game["plan"]>} */
export async function hexPlan(seat, known) {
  const [make, maps] = await Promise.all([formMaker(), seat.campaign.all("maps")]);
  if (!maps.length) throw new Error("A hex journey needs a map. Upload one on the Campaign screen.");
  const choices = maps.map((each) => ({ value: each.id, label: `${each.name} (${mapFacts(each)})` }));
  return (draft) => {
    const given = /** @type {Partial<Api["HexPlan"]>} */ (draft ?? {});
    const plan = make("HexPlan", given, {
      known,
      wording: WORDING,
      without: ["map", "start", "destination"],
    });
    const map = choiceField({ label: "Map" }, given.map, choices);
    const start = hexField(
      { label: "Start", about: "Needed, unless this carries on from an earlier journey." },
      given.start,
    );
    const destination = hexField(
      { label: "Destination", about: "Left empty, you say when it ends." },
      given.destination,
    );
    const viewer = mapViewer((hex) =>
      fill(
        viewer.caption,
        row(
          h("strong", {}, `Hex ${hexName(hex)}`),
          button("Start here", () => start.write(hex)),
          button("End here", () => destination.write(hex)),
        ),
      ),
    );
    const mapId = () => map.read() ?? "";
    const draw = inTurns(async () => {
      viewer.show(await seat.campaign.get("maps/{map_id}/picture", { ids: { map_id: mapId() } }), {
        afresh: true,
      });
      fill(viewer.caption, hint("Pick a hex to start or end there."));
    });
    map.element.oninput = () => draw().catch(report);
    draw().catch(report);
    const ends = h("div", "fields", start.element, destination.element);
    return {
      element: h(
        "div",
        "stack",
        panel("The plan", plan.element),
        panel("The land", map.element, viewer.element, ends),
      ),
      read: () => ({ ...plan.read(), map: mapId(), start: start.read(), destination: destination.read() }),
    };
  };
}
