// The shapes that a map's viewer works with. Points and boxes are in the units of the service's pictures.

import type { Api, Child, Hex, State } from "../types.js";

export type Layout = Api["Layout"];
export type Point = { x: number; y: number };
export type Box = Point & { width: number; height: number };
/** The hexes within `radius` of one. */
export type Disc = Hex & { radius: number };

/** A map at one moment. When it changes, the viewer is given another. */
export interface MapSource {
  /** Where it opens. Without it, it opens whole. */
  home?: { layout: Layout; hex: Hex };
  overview(): Promise<Api["Overview"]>;
  /** An SVG. */
  picture(disc: Disc): Promise<string>;
}

/** A drawing, at its natural size, and the part of the map that it covers. */
export interface Layer {
  element: HTMLElement | SVGElement;
  box: Box;
  /** Its natural width, in pixels. */
  width: number;
}

/** What is drawn over a map. */
export interface Marks {
  path?: Hex[];
  /** Where on the path the company would stop. */
  stop?: Hex;
  start?: Hex;
  end?: Hex;
  /** A world's, for a picture that lacks them. */
  pins?: readonly Api["PinMark"][];
}

type Having<Union, Field> = Union extends unknown ? (Field extends keyof Union ? Union : never) : never;
/** The state of any journey on a map. */
export type LandState = Having<State, "position">;
export type LandPlan = Having<Api["JourneyPlan"], "start">;

/** Points of movement in a game's own words. By default they are travel points. */
export type Units = (points: number) => string;

/** How a game's company gets about its map. */
export interface Guide {
  /** What picking a hex is good for, if the company can move. */
  advice(): string | false;
  wayTo(hex: Hex): Promise<Way>;
  inUnits?: Units;
}

export interface Way {
  about: Child;
  /** Takes it. */
  button?: Child;
  /** From the company, or empty. */
  path: Hex[];
  /** Where the button would leave the company. */
  stop?: Hex;
}

/** What a game's plan does to the cost of a hex. */
export interface Pricing {
  /** Whatever in the plan the costs depend on. */
  terms(): unknown;
  /** @param earlier The journey that the plan continues, if that was on other land. */
  priced(known: Api["ChartHex"], earlier?: State): Api["ChartHex"] | Promise<Api["ChartHex"]>;
  inUnits?: Units;
  /** Where a terrain is given a cost, such as "in the plan's options". */
  place: string;
}
