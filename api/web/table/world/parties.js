// Where every party is, with whom, and on what date.

import { links } from "../links.js";
import { action, button, entry, hint, panel, row, tag } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { hexName } from "../parts/words.js";
import { LAST_TIME, showRecap } from "../timeline/recap.js";
import { buttonFor } from "./taking.js";

/** @import { Api, Hex } from "../types.js" */
/** @import { Home } from "./types.js" */

/** @param {Home} home */
export function partiesPanel(home) {
  const lines = home.state.parties.map((party) => partyEntry(home, party));
  const lastTime = () => showRecap(LAST_TIME, (full) => home.world.get("recap", { query: { full } }));
  return panel(
    "Parties",
    lines.length ? lines : hint("Nobody has set out yet."),
    row(
      lines.length > 0 && action(LAST_TIME, lastTime),
      buttonFor(home, "pass-time"),
      buttonFor(home, "set-date"),
    ),
  );
}

/** @param {Home} home @param {Api["PartyView"]} party */
function partyEntry(home, { journey, over, characters, date, hex, stage, true_hex }) {
  const truly = true_hex && tag(`Really in ${hexName(true_hex, home.state.lettering)}`, "secret");
  return entry(
    h("a", { href: links.journey(journey.id) }, journey.name),
    [
      characters.map(({ name }) => name).join(", "),
      h("br"),
      over ? tag("Resting") : tag("On the road", "good"),
      ` ${[stage, date.text].filter(Boolean).join(" · ")} `,
      truly,
    ],
    hex && hexButton(home, hex),
  );
}

/** @param {Home} home @param {Hex} hex */
export function hexButton(home, hex) {
  const name = hexName(hex, home.state.lettering);
  return button(name, () => home.goTo(hex), { "aria-label": `Show hex ${name}` });
}
