// The shapes that a map's viewer works with. Points and boxes are in the units of the service's pictures.

import type { Api, Hex } from "../types.js";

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
  /** Where on the path a march would stop. */
  stop?: Hex;
  start?: Hex;
  end?: Hex;
  /** A world's, for a picture that lacks them. */
  pins?: readonly Api["PinMark"][];
}
