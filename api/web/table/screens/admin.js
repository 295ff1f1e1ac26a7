// What the admin's token opens: making campaigns, and letting their GMs back in.

import { textField } from "../forms/fields.js";
import { submission } from "../forms/submission.js";
import { links } from "../links.js";
import { action, button, copyable, entry, hint, panel, row } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h, patch } from "../parts/dom.js";
import { hero } from "../parts/hero.js";
import { counted } from "../parts/words.js";

/**
 * @param {import("../../client/cairnway.js").Client} service
 * @param {(token: string) => Promise<void>} enter
 * @param {() => void} leave
 */
export async function adminScreen(service, enter, leave) {
  /** @param {string} title @param {string} token */
  const handOver = (title, token) =>
    ask({
      title,
      about: "Keep this link somewhere safe. It is shown only now, and whoever has it is the GM.",
      content: copyable("The GM's link", links.entry("token", token)),
      verb: "Open as the GM",
      send: () => enter(token),
    });

  /** @param {import("../types.js").Api["CampaignSummary"]} campaign */
  const line = ({ id, name, character_count, journey_count }) => {
    const mint = () => service.campaign(id).post("tokens", { name: "GM", role: "gm" });
    return entry(
      name,
      `${counted(character_count, "character")}, ${counted(journey_count, "journey")}`,
      action("New GM link", async () => handOver(name, (await mint()).token)),
    );
  };

  const listed = h("div", "plain");
  /** @type {import("../types.js").Api["CampaignSummary"][]} */
  const campaigns = [];
  /** @param {string} [after] */
  const list = async (after) => {
    const { items, next } = await service.get("/v1/campaigns", { query: { after } });
    campaigns.splice(after ? campaigns.length : 0, Infinity, ...items);
    const none = !campaigns.length && hint("None yet.");
    patch(listed, campaigns.map(line), none, next && row(action("Show more", () => list(next))));
  };
  await list();

  const name = textField({ label: "Campaign name", required: true }, "");
  const create = submission(name.element, {
    verb: "Create the campaign",
    send: (sending) => service.post("/v1/campaigns", { name: name.read() ?? "" }, sending),
    done: (made) => (void handOver(made.name, made.gm_token), list()),
  });
  const founding = panel("A new campaign", name.element, create.notes, row(create.button));
  const body = h("div", "page narrow", founding, panel("Campaigns", listed), row(button("Sign out", leave)));
  return h("div", {}, hero("Cairnway", "The admin's desk"), body);
}
