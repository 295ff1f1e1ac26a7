// Compiled by `npm run check` and never run: the client's types accept what the API does, and no more.

import createClient from "openapi-fetch";

import type { paths } from "../../api/web/client/schema.js";
import type { Campaign, Journey, Schemas, World } from "../../api/web/client/types.js";

const J = "/v1/campaigns/{campaign_id}/journeys/{journey_id}";
const W = "/v1/campaigns/{campaign_id}/worlds/{world_id}";

export async function accepted(campaign: Campaign, journey: Journey) {
  const { events, state } = await journey.send("note", { text: "Rain." });
  const faces = events.flatMap((event) => (event.type === "dice_rolled" ? event.dice : []));
  const { offers } = await journey.get("offers", { query: { view: "player" } });
  await journey.take(offers[0], { version: state.version });
  const map = await campaign.post("maps", new Blob(), { query: { format: "csv" } });
  const picture = await campaign.get("maps/{map_id}/picture", { ids: { map_id: map.id } });
  const names = (await campaign.all("characters")).map((character) => character.name);
  return [faces[0].face.toFixed(), picture.trim(), names[0].trim(), (await journey.get("")).rules];
}

export async function defaultsLeftOut(campaign: Campaign, journey: Journey, world: World) {
  await journey.post("undo", {});
  await world.post("undo", {});
  await journey.send("roll-dice", { dice: "2d6" });
  await campaign.post("characters", { name: "Wren", sheets: [{ rules: "legs" }, { rules: "hexes" }] });
  await campaign.post("journeys", { rules: "legs", name: "To the abbey", stages: [{ name: "The Ford" }] });
}

export async function defaultsFilledIn(campaign: Campaign) {
  const [{ name, sheets }] = await campaign.all("characters");
  const whole: Required<(typeof sheets)[number]>[] = sheets;
  // What was read can be sent back.
  await campaign.post("characters", { name, sheets });
  return whole;
}

export async function pictures(journey: Journey): Promise<[Blob, string]> {
  const png = await journey.get("map/picture", { query: { format: "png", radius: 4 } });
  return [png, await journey.get("map/picture", { query: { radius: 4 } })];
}

export async function offerPosted(journey: Journey, offer: Schemas["Offer"]) {
  await journey.post("commands/{command}", offer.body, { ids: { command: offer.command } });
  await journey.post("offers/{offer_id}", {}, { ids: { offer_id: offer.id } });
  await journey.post("offers/{offer_id}", { text: "Rain.", faces: [3] }, { ids: { offer_id: offer.id } });
}

export async function withOpenapiFetch(campaign_id: string, journey_id: string, world_id: string) {
  const client = createClient<paths>();
  const path = { campaign_id, journey_id };
  await client.POST(`${J}/undo`, { params: { path }, body: {} });
  const { data } = await client.GET(`${J}/offers`, { params: { path } });
  for (const { id, command, body } of data?.offers ?? []) {
    const params = { path: { ...path, offer_id: id } };
    await client.POST(`${J}/offers/{offer_id}`, { params, body: {} });
    await client.POST(`${J}/offers/{offer_id}`, { params, body: { text: "Rain.", faces: [3] } });
    const sent = await client.POST(`${J}/commands/{command}`, {
      params: { path: { ...path, command } },
      body,
    });
    sent.data?.state.version.toFixed();
    await client.POST(`${W}/commands/{command}`, {
      params: { path: { campaign_id, world_id, command } },
      body: { ...body, text: "An answer to one of its asks." },
    });
  }
  const query = { format: "png" } as const;
  const picture = await client.GET(`${J}/map/picture`, { params: { path, query }, parseAs: "blob" });
  // @ts-expect-error: a field with no default is missing
  await client.POST(`${J}/commands/note`, { params: { path }, body: {} });
  return picture.data?.size;
}

export async function typed(journey: Journey) {
  await journey.actingAs("chat:8035").send("march", { path: ["se", "0303", { col: 4, row: 3 }] });
  const { events } = await journey.send("move-company", { hex: "0303" });
  return events.map((event) => event.type === "company_moved" && event.after.col);
}

export async function refused(campaign: Campaign, journey: Journey) {
  // @ts-expect-error: no such command
  await journey.send("nap", {});
  // @ts-expect-error: the placeholder is no command
  await journey.send("{command}", {});
  // @ts-expect-error: a field is missing
  await journey.send("note", {});
  // @ts-expect-error: no such field
  await journey.send("note", { text: "Rain.", loud: true });
  // @ts-expect-error: a campaign takes no commands
  await campaign.send("note", { text: "Rain." });
  // @ts-expect-error: a journey's path, below a campaign
  await campaign.get("offers");
  // @ts-expect-error: no such format
  await campaign.post("maps", new Blob(), { query: { format: "doc" } });
  // @ts-expect-error: the reply has no such field
  (await journey.get("offers")).proposals;
  // @ts-expect-error: a chart leaves out what is at its default
  (await journey.get("map")).hexes[0].roads.length;
}
