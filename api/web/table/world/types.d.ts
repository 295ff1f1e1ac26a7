// The shapes that a world's parts pass to each other.

import type { World } from "../../client/types.js";
import type { Keyed } from "../screens/maps.js";
import type { Api, Child, Hex, Seat } from "../types.js";

/** The panels that a campaign has whichever world is shown. Those that a tab may hide are read on demand. */
export interface CampaignParts {
  steps: Child;
  plans: Child;
  journeys(): Promise<Child>;
  characters(): Promise<Child>;
  maps(onKeyed?: Keyed): Promise<Child>;
  settings(): Promise<Child>;
}

/** A world as it was last read. */
export interface Home {
  seat: Seat;
  world: World;
  state: Api["WorldView"];
  /** Those that need no hex. */
  offers: Api["Offer"][];
  /** Read while a tab that shows them is open. */
  travel?: Api["TravelSettings"];
  /** Where the GM has turned the forecast to. `day` is the first one's number. */
  forecast?: { region?: string; day?: number };
  /** Picks a hex, and brings the map into view. */
  goTo(hex: Hex): void;
}
