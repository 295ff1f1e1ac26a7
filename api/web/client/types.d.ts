// The client's types, all derived from `schema.d.ts`, which `npm run types` makes from the OpenAPI document.

import type { Client, Problem } from "./cairnway.js";
import type { components, paths } from "./schema.js";

export type Schemas = components["schemas"];
export type Event = Schemas["Event"];

type CampaignPath = "/v1/campaigns/{campaign_id}";
type JourneyPath = `${CampaignPath}/journeys/{journey_id}`;
export type WorldPath = `${CampaignPath}/worlds/{world_id}`;
export type World = Client<WorldPath>;
export type Campaign = Client<CampaignPath>;
export type Journey = Client<JourneyPath>;

/** The body of each command, by its name. */
export type Commands = {
  [
    P in keyof paths as P extends `${JourneyPath}/commands/${infer Name}` ? Exclude<Name, "{command}"> : never
  ]: Body<paths[P]["post"]>;
};

type Method = "get" | "post" | "put" | "patch" | "delete";
type Having<M extends Method> = { [P in keyof paths]: paths[P][M] extends object ? P : never }[keyof paths];
type Below<Base, P> = P extends Base ? "" : P extends `${Base & string}/${infer Rest}` ? Rest : never;
type Whole<Base extends string, P> = P extends `/${string}`
  ? P
  : P extends ""
    ? Base
    : `${Base}/${P & string}`;

/** The paths that take a method: whole ones, and those below `Base`. */
export type Path<Base extends string, M extends Method> = (Having<M> | Below<Base, Having<M>>) & string;
export type Operation<Base extends string, P, M extends Method> = paths[Whole<Base, P> & keyof paths][M];

export type Body<Op> = Op extends { requestBody: { content: infer Content } }
  ? { [Type in keyof Content]: Type extends "application/json" ? Content[Type] : Blob }[keyof Content]
  : undefined;

type Picture<Format> = Format extends "png" ? Blob : string;
type Read<Content, Format> = Content extends { "application/json": infer Json }
  ? Json
  : Content extends { "image/svg+xml": unknown }
    ? Picture<Format>
    : keyof Content extends `text/${string}`
      ? string
      : Blob;
/** `Format` is the query's, which says what a picture comes as. */
export type Reply<Op, Format = undefined> = Op extends {
  responses: { 200: { content: infer Content } } | { 201: { content: infer Content } };
}
  ? Read<Content, Format>
  : undefined;
export type Item<Op> = Reply<Op> extends { items: (infer Each)[] } ? Each : never;

export interface Sending {
  /** Act only if the journey or character is still at this version; otherwise it is a 412. */
  version?: number;
  /** Your own idempotency key, for a request that may be made again after a reload, or by another tab. */
  key?: string;
}

export interface AnyOptions extends Sending {
  /** What stands for each `{name}` in the path. */
  ids?: Record<string, string>;
  query?: object;
  /** Milliseconds that each try may take. The default is 30 seconds, and for an upload no limit. */
  timeout?: number;
}

export interface Options<Op> extends AnyOptions {
  query?: Op extends { parameters: { query?: infer Query } } ? Query & object : never;
}

/** `stopped` is final: the token was revoked, or the campaign is gone. */
export type Status =
  { state: "connected"; position: number } | { state: "disconnected" | "stopped"; problem: Problem };

export interface Following {
  /** The next event waits for this one's promise. If it fails, the stream resumes with the same event. */
  onEvent: (event: Event) => unknown;
  onStatus?: (status: Status) => void;
  /** For a GM: the tokens, invitations, maps or quota have changed, which no event says. */
  onSetupChange?: () => void;
  /** Start after this position. The default is from now. */
  after?: number;
  /** The `id` of the event at `after`. If another has taken its place, the first event is `history_lost`. */
  afterId?: string;
  /** Lets a GM's token follow the public events alone, in the players' numbering. */
  view?: "player";
  /** Milliseconds without even a heartbeat, after which the connection counts as dead. */
  silence?: number;
}
