// The ids that a token's campaign really has, by the name of the field or the parameter that takes one.

import { Client } from "../client/cairnway.js";

/** @import { Campaign, Schemas } from "../client/types.js" */
/** @typedef {(name: string) => Promise<string[]>} Ids The likeliest comes first. */

const CHARACTER_FIELDS = ["character", "characters", "order", "faces", "to", "friend", "ally"];
const LISTS = /** @type {const} */ ({
  world: "worlds",
  map: "maps",
  image: "images",
  plan: "plans",
  table: "tables",
  invitation: "invitations",
});
/** @type {Record<string, string>} */
const IN_STATE = { telegraph: "telegraphs", stage: "stages_ahead", secret: "secrets", decision: "decisions" };

/**
 * For one operation, so that they are as they stand when it is opened. What cannot be read has none.
 * @param {string} token @param {string} heading The operation's, which may name a game. @returns {Ids | undefined}
 */
export function idsFor(token, heading) {
  if (!token) return undefined;
  const client = new Client(location.origin, token);
  const caller = once(() => client.get("/v1/me"));
  const campaign = async () => client.campaign((await caller()).campaign_id ?? "");
  const journey = once(async () => journeyFor(await campaign(), heading));

  /** @type {Ids} */
  async function find(name) {
    const me = await caller();
    if (!me.campaign_id) return [];
    if (name === "campaign") return [me.campaign_id];
    if (name === "journey") return idsIn([await journey()]);
    if (name in IN_STATE) return idsIn(Reflect.get((await journey()) ?? {}, IN_STATE[name]));
    if (CHARACTER_FIELDS.includes(name)) {
      const party = idsIn((await journey())?.characters ?? (await (await campaign()).all("characters")));
      return [...new Set([...me.characters.filter((id) => party.includes(id)), ...party])];
    }
    if (!isListed(name) || (me.role !== "gm" && name !== "world")) return [];
    return idsIn((await (await campaign()).get(LISTS[name])).items);
  }
  return (name) => find(name.replace(/_id$/, "")).catch(() => []);
}

/** One of the heading's game if there is any, and of those the latest that is under way. @param {Campaign} campaign @param {string} heading */
async function journeyFor(campaign, heading) {
  const journeys = await campaign.all("journeys");
  /** "Leg odds" is about `legs`. @param {Schemas["JourneyPage"]["items"][number]} journey */
  const fit = ({ rules, status }) =>
    2 * Number(heading.toLowerCase().includes(rules.replace(/e?s$/, ""))) + Number(status === "underway");
  const best = journeys.toSorted((one, other) => fit(one) - fit(other)).at(-1);
  return best ? campaign.journey(best.id).get("") : undefined;
}

/** @param {string} name @returns {name is keyof typeof LISTS} */
function isListed(name) {
  return name in LISTS;
}

/** @param {unknown} things @returns {string[]} */
function idsIn(things) {
  return Array.isArray(things) ? things.flatMap((each) => each?.id ?? []) : [];
}

/** @template T @param {() => Promise<T>} read */
function once(read) {
  /** @type {Promise<T> | undefined} */
  let reading;
  return () => (reading ??= read());
}
