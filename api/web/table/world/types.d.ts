// The shapes that a world's parts pass to each other.

import type { World } from "../../client/types.js";
import type { Api, Hex, Seat } from "../types.js";

/** A world as it was last read. */
export interface Home {
  seat: Seat;
  world: World;
  state: Api["WorldView"];
  /** Those that need no hex. */
  offers: Api["Offer"][];
  /** Picks a hex, and brings the map into view. */
  goTo(hex: Hex): void;
}
