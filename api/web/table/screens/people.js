// Who holds a token, and inviting more.

import { unless } from "../../client/leaving.js";
import { named } from "../forms/known.js";
import { askBySchema, formMaker } from "../forms/schemas.js";
import { valueName } from "../forms/wording.js";
import { action, button, entry, keyed, panel, row } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { timeOf } from "../parts/words.js";
import { minutesField, showInvitation } from "./invitations.js";

/** @import { Api, Seat } from "../types.js" */

/** @param {Seat} seat @param {Api["Character"][]} characters */
export async function peoplePanel(seat, characters) {
  const { campaign } = seat;
  const [people, invitations] = await Promise.all([campaign.all("tokens"), campaign.all("invitations")]);
  return panel(
    "People",
    people.map((person) => holderLine(seat, person, characters)),
    invitations.map((invitation) => invitationLine(seat, invitation, characters)),
    row(action("Invite someone", () => askInvitation(seat, characters))),
  );
}

/** @param {Seat} seat @param {Api["Member"]} person @param {Api["Character"][]} characters */
function holderLine(seat, person, characters) {
  const [{ id, name }, isMe] = [person, person.id === seat.me.id];
  const edit = action("Edit", () => askGrant(seat, person, characters), {
    "aria-label": `Edit ${name}'s seat`,
  });
  const remove = button("Remove", () => askRemoval(seat, person), { "aria-label": `Remove ${name}` });
  return keyed(id, entry(isMe ? `${name} (you)` : name, partOf(person, characters), edit, !isMe && remove));
}

/** @param {Seat} seat @param {Api["Invitation"]} invitation @param {Api["Character"][]} characters */
function invitationLine(seat, invitation, characters) {
  const { id, name, expires_at } = invitation;
  const ids = { invitation_id: id };
  const cancel = () =>
    ask({
      seat,
      title: `Cancel ${name}'s invitation`,
      verb: "Try again",
      atOnce: true,
      send: (sending) =>
        unless(404, seat.campaign.delete("invitations/{invitation_id}", { ...sending, ids })),
    });
  const about = `Invited until ${timeOf(expires_at)}. ${partOf(invitation, characters)}`;
  return keyed(
    id,
    entry(name, about, action("Cancel", cancel, { "aria-label": `Cancel ${name}'s invitation` })),
  );
}

/** @param {Api["Member" | "Invitation"]} person @param {Api["Character"][]} characters */
function partOf(person, characters) {
  const played = characters.filter(({ id }) => person.characters.includes(id)).map(({ name }) => name);
  return person.role === "player" && played.length ? `Plays ${played.join(", ")}` : valueName(person.role);
}

/** @param {Api["Character"][]} characters @param {string[]} [played] These are listed even if retired. */
function playable(characters, played = []) {
  return { characters: named(characters.filter(({ id, retired }) => !retired || played.includes(id))) };
}

/** @param {Seat} seat @param {Api["Member"]} person @param {Api["Character"][]} characters */
function askGrant(seat, person, characters) {
  const ids = { token_id: person.id };
  const known = playable(characters, person.characters);
  const present = () => seat.campaign.get("tokens/{token_id}", { ids });
  return askBySchema("Grant", { seat, title: person.name, verb: "Save", known, present }, (body, sending) =>
    seat.campaign.put("tokens/{token_id}", body, { ...sending, ids }),
  );
}

/** @param {Seat} seat @param {Api["Member"]} person */
function askRemoval(seat, { id, name }) {
  const ids = { token_id: id };
  void ask({
    seat,
    title: `Remove ${name}?`,
    content: h(
      "p",
      {},
      "They are signed out at once, and any webhook of theirs stops. Their characters, and the record, stay.",
    ),
    verb: "Remove",
    send: (sending) => unless(404, seat.campaign.delete("tokens/{token_id}", { ...sending, ids })),
  });
}

/** @param {Seat} seat @param {Api["Character"][]} characters */
async function askInvitation(seat, characters) {
  const known = playable(characters);
  const without = known.characters.length ? ["chat_id"] : ["chat_id", "characters"];
  const grant = (await formMaker())("Grant", undefined, { known, without });
  const minutes = minutesField();
  await ask({
    seat,
    title: "Invite someone",
    content: [grant.element, minutes.element],
    verb: "Make a code",
    send: (sending) =>
      seat.campaign.post("invitations", { ...grant.read(), minutes: minutes.read() }, sending),
    done: showInvitation,
  });
}
