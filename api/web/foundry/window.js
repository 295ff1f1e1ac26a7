// The module's one window: pairing at first, and then the table.

/** @import { Seat } from "./settings.js" */

import { connect } from "./connection.js";
import { actorsForm, complaint, element, pairingForm } from "./forms.js";
import { followingPanel } from "./following-panel.js";
import { campaignOf, mySeat } from "./settings.js";
import { unpair } from "./unpairing.js";

const ID = "cairnway-table";

class TableWindow extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: ID,
    window: { title: "Cairnway", icon: "fa-solid fa-route", resizable: true },
    position: { width: 520, height: 720 },
  };

  async _renderHTML() {
    const seat = mySeat();
    if (seat) return this.#table(seat);
    return [pairingForm(() => reseat({ justPaired: true }))];
  }

  /** @param {HTMLElement[]} result @param {HTMLElement} content */
  _replaceHTML(result, content) {
    content.replaceChildren(...result);
  }

  /** @param {Seat} seat */
  #table(seat) {
    const [panel, question] = [element("section", {}), element("section", {})];
    // A fragment is never sent to a server, so the token stays out of every log. `lent` keeps it out of
    // the page's storage.
    const src = `${seat.url}/#lent&token=${encodeURIComponent(seat.token)}`;
    const frame = element("iframe", { src, title: "The Cairnway table", allow: "clipboard-write" });
    const close = () => panel.replaceChildren();
    /** Pressed again, it closes its panel. @param {string} label @param {() => Promise<HTMLElement>} make */
    const opener = (label, make) => {
      const onclick = async () => {
        if (panel.hasChildNodes() && panel.ariaLabel === label) return close();
        panel.ariaLabel = label;
        panel.replaceChildren(await make().catch(complaint));
      };
      return element("button", { type: "button", onclick }, label);
    };
    const leave = element("button", { type: "button" }, "Unpair");
    leave.onclick = async () => {
      leave.disabled = true;
      // The table clears its screen and its drafts.
      const tellTable = () => frame.contentWindow?.postMessage("unpaired", seat.url);
      await unpair(seat, question, { onForgotten: tellTable, onSettled: reseat }).catch((error) =>
        question.append(complaint(error)),
      );
      leave.disabled = false;
    };
    const bar = element("nav", {});
    if (game.user.isGM) bar.append(opener("Token and time", () => followingPanel(seat, close)));
    if (seat.role === "gm") bar.append(opener("Add actors", () => actorsForm(campaignOf(seat), close)));
    bar.append(leave);
    return [bar, question, panel, frame];
  }
}

/** A settings menu makes a new application at every press. This one only opens the one window. */
export class TableOpener extends foundry.applications.api.ApplicationV2 {
  async render() {
    await openTable();
    return this;
  }
}

/** Starts the relay, and the window if it is open, afresh from this browser's seat. */
export function reseat({ justPaired = false } = {}) {
  void connect({ justPaired });
  void foundry.applications.instances.get(ID)?.render();
}

export async function openTable() {
  const table = foundry.applications.instances.get(ID) ?? new TableWindow();
  // Rendering it again would reload the table, and lose what was being typed there.
  if (!table.rendered) await table.render({ force: true });
  await table.maximize();
  table.bringToFront();
}
