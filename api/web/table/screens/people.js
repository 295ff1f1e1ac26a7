// Who holds a token, and inviting more.

import { askBySchema } from "../forms/schemas.js";
import { named } from "../forms/known.js";
import { links } from "../links.js";
import { action, button, copyable, entry, hint, panel, row } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { spoken } from "../parts/words.js";

/** @import { Api, Seat } from "../types.js" */

/** @param {Seat} seat @param {Api["Character"][]} characters */
export async function peoplePanel(seat, characters) {
  const { campaign, refresh } = seat;
  const [people, invitations] = await Promise.all([campaign.all("tokens"), campaign.all("invitations")]);
  const known = { characters: named(characters.filter(({ retired }) => !retired)) };

  /** @param {Api["Actor"]} person */
  const part = (person) => {
    const played = characters.filter(({ id }) => person.characters.includes(id)).map(({ name }) => name);
    if (person.role === "player" && played.length) return `Plays ${played.join(", ")}`;
    return person.role === "gm" ? "GM" : spoken(person.role);
  };

  /** @param {Api["Actor"]} person */
  const holder = (person) => {
    const ids = { token_id: person.id };
    const change = () =>
      askBySchema(
        "Grant",
        {
          seat,
          title: person.name,
          verb: "Save",
          known,
          present: () => campaign.get("tokens/{token_id}", { ids }),
        },
        (body) => campaign.put("tokens/{token_id}", body, { ids }),
      );
    const revoke = () =>
      ask({
        title: `Remove ${person.name}?`,
        content: h("p", {}, "Their link stops working at once. Their characters, and the record, stay."),
        verb: "Remove",
        send: () => campaign.delete("tokens/{token_id}", { ids }).then(refresh),
      });
    return entry(
      person.id === seat.me.id ? `${person.name} (you)` : person.name,
      part(person),
      action("Edit", change, { "aria-label": `Edit ${person.name}'s seat` }),
      person.id !== seat.me.id && button("Remove", revoke, { "aria-label": `Remove ${person.name}` }),
    );
  };

  /** @param {Api["Invitation"]} invitation */
  const invited = (invitation) => {
    const ids = { invitation_id: invitation.id };
    const cancel = () => campaign.delete("invitations/{invitation_id}", { ids }).then(refresh);
    const about = `Invited until ${timeOf(invitation)}. ${part(invitation)}`;
    return entry(invitation.name, about, action("Cancel", cancel));
  };

  const invite = () =>
    askBySchema(
      "NewInvitation",
      { seat, title: "Invite someone", verb: "Make a code", known, done: showInvitation },
      (body, sending) => campaign.post("invitations", body, sending),
    );

  return panel("People", people.map(holder), invitations.map(invited), row(action("Invite someone", invite)));
}

/** @param {Api["IssuedInvitation"]} invitation */
function showInvitation(invitation) {
  ask({
    title: `${invitation.name}'s invitation`,
    about: `It works once, until ${timeOf(invitation)}, and is shown only now.`,
    content: [
      copyable("Send this link", links.entry("code", invitation.code)),
      copyable("Or read out this code", invitation.code),
      hint("The code works on this page and in a VTT's plugin."),
    ],
  });
}

/** @param {{ expires_at: string }} invitation */
function timeOf({ expires_at }) {
  return new Date(expires_at).toLocaleString([], { weekday: "short", hour: "numeric", minute: "2-digit" });
}
