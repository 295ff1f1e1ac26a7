// What the admin's token opens: making, importing and exporting campaigns, and letting their GMs in.

import { Client } from "../../client/cairnway.js";
import { LONGEST_INVITATION_MINUTES, revokeOwn } from "../../client/leaving.js";
import { textField } from "../forms/fields.js";
import { submission } from "../forms/submission.js";
import { links } from "../links.js";
import { action, button, entry, hint, panel, row } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { fill, h, patch } from "../parts/dom.js";
import { hero } from "../parts/hero.js";
import { counted } from "../parts/words.js";
import { minutesField, showInvitation } from "./invitations.js";
import { exportButton, exportField } from "./transfer.js";

/** @import { Sending } from "../../client/types.js" */
/** @import { Api } from "../types.js" */
/** @typedef {{ service: Client, enter: (link: string, sending: Sending) => Promise<void> }} Desk */
/** @typedef {(made: Api["FoundedCampaign"], gmName: string) => Promise<void>} OnFounded */

/** @param {Desk["service"]} service @param {Desk["enter"]} enter @param {() => void} signOut */
export async function adminScreen(service, enter, signOut) {
  const desk = { service, enter };
  const listed = h("div", "plain");
  /** @type {Api["CampaignSummary"][]} */
  const campaigns = [];
  /** @param {string} [after] */
  const list = async (after) => {
    const { items, next } = await service.get("/v1/campaigns", { query: { after } });
    campaigns.splice(after ? campaigns.length : 0, Infinity, ...items);
    const lines = campaigns.map((campaign) => campaignLine(desk, campaign));
    const none = !campaigns.length && hint("None yet.");
    patch(listed, lines, none, next && row(action("Show more", () => list(next))));
  };
  await list();

  /** @type {OnFounded} */
  function onFounded(made, gmName) {
    // A blank form, or one more press would make a second campaign of that name.
    fill(founding, foundingPanel(service, onFounded));
    handOver(desk, made, gmName);
    return list();
  }
  const founding = h("div", {}, foundingPanel(service, onFounded));
  const panels = [founding, panel("Campaigns", listed)];
  const body = h("div", "page narrow", panels, row(button("Sign out", signOut)));
  return h("div", {}, hero("Cairnway", "The admin's desk"), body);
}

/** @param {Client} service @param {OnFounded} onFounded */
function foundingPanel(service, onFounded) {
  const [name, gm] = [textField({ label: "Campaign name", required: true }, ""), gmNameField("GM")];
  const fields = h("div", "fields", name.element, gm.element);
  const create = submission(fields, {
    verb: "Create the campaign",
    send: (sending) =>
      service.post("/v1/campaigns", { name: name.read() ?? "", gm_name: gm.read() }, sending),
    done: (made) => onFounded(made, gm.read()),
  });
  const importing = button("Import a campaign", () => askImport(service, onFounded));
  return panel("A new campaign", fields, create.notes, row(create.button, importing));
}

/** @param {Client} service @param {OnFounded} onFounded */
function askImport(service, onFounded) {
  const [file, gm] = [exportField(), gmNameField("GM")];
  void ask({
    title: "Import a campaign",
    about: "It becomes a new campaign, whose GM then invites the players again.",
    content: [file.element, gm.element],
    verb: "Import",
    send: (sending) =>
      service.post("/v1/campaigns/import", file.read(), { ...sending, query: { gm_name: gm.read() } }),
    done: (made) => onFounded(made, gm.read()),
  });
}

/** Trades a new campaign's token for an invitation. @param {Desk} desk @param {Api["FoundedCampaign"]} made @param {string} name */
function handOver(desk, { id, name: title, gm_token }, name) {
  /** Both requests are safe to repeat. @param {Sending} sending */
  async function send(sending) {
    const invitation = await inviteGm(desk, id, { name, minutes: LONGEST_INVITATION_MINUTES }, sending);
    await revokeOwn(new Client(desk.service.url, gm_token));
    return invitation;
  }
  const done = (/** @type {Api["IssuedInvitation"]} */ invitation) => showGmLink(desk, invitation);
  void ask({ title, about: "Making the GM's link.", verb: "Try again", atOnce: true, send, done });
}

/** @param {Desk} desk @param {Api["CampaignSummary"]} campaign */
function campaignLine(desk, campaign) {
  const { id, name, character_count, journey_count } = campaign;
  return entry(
    name,
    `${counted(character_count, "character")}, ${counted(journey_count, "journey")}`,
    button("New GM link", () => askGmLink(desk, campaign), { "aria-label": `New GM link for ${name}` }),
    exportButton(desk.service.campaign(id), name),
  );
}

/** @param {Desk} desk @param {Api["CampaignSummary"]} campaign */
function askGmLink(desk, { id, name }) {
  const [gm, minutes] = [gmNameField(""), minutesField()];
  void ask({
    title: `A GM for ${name}`,
    content: h("div", "fields", gm.element, minutes.element),
    verb: "Make a code",
    send: (sending) => inviteGm(desk, id, { name: gm.read(), minutes: minutes.read() }, sending),
    done: (invitation) => showGmLink(desk, invitation),
  });
}

/** @param {Desk} desk @param {string} id @param {{ name: string, minutes: number }} terms @param {Sending} sending */
function inviteGm({ service }, id, terms, sending) {
  return service.campaign(id).post("invitations", { ...terms, role: "gm" }, sending);
}

/** @param {Desk} desk @param {Api["IssuedInvitation"]} invitation */
function showGmLink({ enter }, invitation) {
  // Not the dialog's own button, which would come with a Cancel that cancels nothing.
  const opening = submission(h("div"), {
    verb: "Open as the GM",
    send: (sending) => enter(links.entry(invitation.code), sending),
  });
  showInvitation(invitation, hint("Whoever opens it first is a GM."), opening.trouble, row(opening.button));
}

/** @param {string} name */
function gmNameField(name) {
  const { element, read } = textField({ label: "The GM's name", required: true }, name);
  return { element, read: () => read() ?? "GM" };
}
