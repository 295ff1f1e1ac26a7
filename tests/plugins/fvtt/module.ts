// What the module adds to Foundry's published types: its own settings, flags and API.

import type { Owed } from "../../../api/web/foundry/cards.js";
import type { Clock, Follower, Seat, Seen } from "../../../api/web/foundry/settings.js";

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    /** This browser's, by world and user: client settings outlive both. */
    "cairnway.seats": Record<string, Seat>;
    /** How far the chat has come. */
    "cairnway.posted": { url?: string; campaign?: string; position?: number };
    /** The tab whose turn it is to post. */
    "cairnway.poster": string;
    "cairnway.following": { followers?: Follower[]; clock?: Clock };
    /** By journey. */
    "cairnway.seen": Record<string, Seen>;
  }

  interface FlagConfig {
    ChatMessage: { cairnway: { command: string; owed?: Owed[] } };
  }

  interface ModuleConfig {
    cairnway: { api: object; flags: { cairnway: { url: string } } };
  }

  interface RequiredModules {
    cairnway: true;
  }

  namespace Hooks {
    interface HookConfig {
      /** Foundry has had it since version 13, but these types leave it out. */
      preMoveToken: (
        token: TokenDocument.Implementation,
        movement: TokenDocument.PreMovementOptions,
      ) => boolean;
    }
  }
}
