// The shapes that the page's modules pass to each other.

import type { Campaign, Journey, Schemas, Sending } from "../client/types.js";

export type Api = Schemas;
export type Hex = Api["Hex"];
export type Offer = Api["Offer"];
export type Event = Api["Event"];
export type State = Api["JourneyState"];

/** What an element can hold. `false` and the like stand for nothing. */
export type Child = Node | string | number | false | null | undefined | Child[];

/** Someone's place at a campaign's table. */
export interface Seat {
  campaign: Campaign;
  me: Api["Me"];
  /** False for a GM who is viewing as a player. */
  gm: boolean;
  /** The query that every read of a journey carries. */
  view: { view?: "player" };
  /** Brings the screen up to date. */
  refresh: () => Promise<void>;
}

export interface Screen {
  element: HTMLElement;
  /** Called on opening, and whenever the campaign changes. */
  refresh?: () => Promise<void>;
}

/** A journey as it was last read, and what the user has picked in it. */
export interface Table<S extends State = State> {
  seat: Seat;
  journey: Journey;
  state: S;
  offers: Offer[];
  waiting: Api["Waiting"][];
  game: Game<S>;
  /** What Undo and Redo would act on. The GM's alone. */
  revisions?: Revisions;
  /** The leg whose opening is shown, if this is the past. */
  pastLeg?: number;
  character?: string;
  hex?: Hex;
  explain?: Board["explain"];
  draw: () => void;
}

export interface Revisions {
  undo?: Api["DryRun"];
  redo?: Api["DryRun"];
}

/** The situation in which a form would act. */
export interface Look {
  /** What to send in `If-Match`. Without one, the form looks again just before it sends. */
  version?: number;
  /**
   * Sentences, with an id where two could read alike. One that is new, and not the user's own doing, must be
   * acknowledged before the form sends.
   */
  terms: (string | { id: string | null; text: string })[];
  /** Why it cannot be sent just now. */
  barred?: string;
}

export interface Sendable<Reply> {
  /** The button that sends. Without one, the form only tells. */
  verb?: string;
  /** With it, the form learns from the stream that it went through, and refreshes the screen. */
  seat?: Seat;
  /** One request, which takes `sending` as its options. It is called again until the outcome is known. */
  send?: (sending: Sending) => Reply | Promise<Reply>;
  /** Called once, after it went through. */
  done?: (reply: Reply) => unknown;
  /** Called on opening, on input, and when the campaign changes. */
  update?: () => Promise<Look | void>;
  /** What the user had seen when they opened it. */
  seen?: Look;
  draft?: { key: string; save: () => void; discard: () => void };
}

export interface Question<Reply> extends Sendable<Reply> {
  title: string;
  about?: Child;
  content?: Child;
  /** Kept in sight, above the buttons. */
  summary?: Child;
  /** It is sent as it opens, and shown only if that is slow or fails. */
  atOnce?: boolean;
  wide?: boolean;
}

/** What a game brings to the page. Whatever it leaves out, `games/index.js` fills in. */
export interface Game<S extends State = State> {
  rules: string;
  /** Such as "leg journey". */
  noun: string;
  /** What it is, for a GM with no journey yet. */
  pitch?: string;
  /** Its word for a leg. */
  legWord: string;
  /** The finest unit of time that a form must not outlast, such as "the night of day 2". */
  moment(state: S): string;
  sheet?: { schema: keyof Api; summary?(sheet: Api["Sheet"]): Child };
  /** Gives the maker of its plan's form, which starts blank or from a draft, and leaves out `OF_A_WORLD`. */
  plan?(seat: Seat, known: Known): Promise<(draft?: Api["JourneyPlan"], world?: string) => PlanForm>;
  wording?: Partial<Wording>;
  /** What the ids in its commands can stand for, by the field's name. */
  known(state: S): Known;
  /** The values whose history can be asked for: a character's, or else the journey's. */
  values(state: S, character?: string): Api["Choice"][];
  /** A value of its state in its own words, where plain ones would mislead. */
  inWords?(path: string, value: unknown): string | undefined;
  /** Whether an event with no dice holds a result that was rolled at the table. */
  isReported?(event: Event): boolean;
  /** Those of a long command's events that are worth the top of the screen. By default, all. */
  gist?(passage: Event[]): Event[];
  /** Whether an offer's button says what it costs, since that varies. */
  showsCosts?: boolean;
  /** What a character has to spend, for the head of a form. */
  means?(state: S, character: string): string | undefined;
  /** What its own fields of a prospect say. */
  aboutOdds?(prospect: Api["Prospect"]): string | undefined;
  /** What today's weather changes, a phrase each. */
  weatherMeans?(state: S): string[];
  /** How many hexsides a lost company veers, for its GM, and the command that sets it right. */
  lost?(state: S): { turn: number; remedy: string };
  commands: CommandPlaces;
  board(table: Table<S>): Board | Promise<Board>;
}

/** Choices by the name of a field that holds an id. Any other id is one of `characters`. */
export type Known = Record<string, Api["Choice"][]>;

export interface PlanForm {
  element: HTMLElement;
  read: () => Api["JourneyPlan"];
}

/** How schemas read to a GM. Keys are a schema's title, a field's name, or `Title.field`. */
export interface Wording {
  /** The fields that a form leads with, in order. The rest are folded away. */
  foremost: Record<string, string[]>;
  /** What that fold is called. */
  folds: Record<string, string>;
  /** A label, and perhaps a hint. `field as type` names one of the types that a field takes, and `field name` and `field value` a table's columns. */
  captions: Record<string, [string, string?]>;
  /** What one of a list is called. */
  nouns: Record<string, string>;
  /** Names to suggest for a table's rows. */
  suggested: Record<string, string[]>;
  /** The only names that a table's rows can have. */
  allowed: Record<string, Api["Choice"][]>;
}

/** Where commands go on the screen, by their names. */
export interface CommandPlaces {
  /** The GM's that move the journey on. */
  leading: string[];
  /** The GM's that are wanted often. */
  atHand: string[];
  /** The rest of the GM's, by title. */
  drawers: [string, RegExp][];
  /** Players' that are seldom wanted. */
  rare: string[];
}

/** A game's parts of the table. Each is drawn from the table as it now stands. */
export interface Board {
  /** Reads whatever else it shows of the present, before each drawing of a new state. */
  read?(): Promise<void>;
  /** What an offer is, for the head of its form. */
  explain?(offer: Offer): Child;
  /** Beside the journey's name. */
  heading?(): Child;
  /** Under the name, across the screen. */
  banner?(): Child;
  /** An element that draws itself, such as a map. The rest does not wait for its `refresh`. */
  scene?: { element: HTMLElement; refresh(): void };
  /** Above the moves. */
  situation?(): Child;
  /** What a pause is for, or how the journey ended. */
  status?(): Child;
  /** What a pause has interrupted, and what will follow it. */
  pause?(): { headline: string; after: string } | undefined;
  /** How to offer characters' rolls: with a line of advice, or folded away under a title. */
  rolls?(): { advice?: string; fold?: string };
  people?(): Child;
  /** The GM's, a line each. */
  secrets?(): Child[];
  /** What the party decides together. By default those offers go with a character's. */
  party?(offers: Offer[]): Child;
  /** Called after each drawing. */
  drawn?(screen: HTMLElement): void;
}

/** The part of JSON Schema that the service's document uses. */
export interface Schema {
  $ref?: string;
  title?: string;
  description?: string;
  type?: string;
  enum?: string[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  propertyNames?: Schema;
  additionalProperties?: Schema | boolean;
  minimum?: number;
  maximum?: number;
  multipleOf?: number;
  maxLength?: number;
  "x-long-form"?: Schema;
  "x-character"?: boolean;
  "x-default"?: unknown;
}

export interface ApiDocument {
  paths: Record<string, { post?: CommandOperation }>;
  components: { schemas: Record<string, Schema> };
}

export interface CommandOperation {
  requestBody: { content: { "application/json": { schema: Schema } } };
}
