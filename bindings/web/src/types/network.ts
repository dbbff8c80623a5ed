import type { WoundlineError } from "../error.js";
import type { Bytes, Point } from "./common.js";
import type { Reply } from "./console.js";
import type { WorldEvent } from "./described.js";
import type { WorldOptions } from "./options.js";

/** A player may run the commands that only look, and an administrator all. */
export type Role = "player" | "admin";

/** Which bodies a client is sent. */
export interface Interest {
  /** Where it looks from. By default that is where its own body is. */
  place?: Point;
  /** Only the bodies within this distance of the place are sent. */
  range?: number;
  /** A budget, of 500 or more, which near and hurt bodies get first. */
  bytes_per_s?: number;
  /** The bodies that it treats. */
  patients?: readonly number[];
  /** Whether it gets the full state of every body in range. */
  full_state?: boolean;
}

export interface ServerOptions {
  /** By default `seeded`, in which a client works out the shards from each explosion. */
  mode?: "seeded" | "explicit";
  /** `false` sends none of these. */
  tiles?: boolean;
  effects?: boolean;
  bodies?: boolean;
  poses?: boolean;
  /** How many times a second the poses of moving bodies are sent; by default 30. */
  pose_rate?: number;
  /** Whether clients may use the console. */
  commands?: boolean;
  max_clients?: number;
  admin_places?: number;
  /** The bytes that may wait for one client. */
  max_backlog?: number;
  timeout_ms?: number;
}

export interface ClientOptions extends WorldOptions {
  /** What the server's game gets with `hello`, such as a ticket. */
  credentials?: Bytes;
  /** Whether to take the server's settings where they differ. */
  adopt_settings?: boolean;
  delay_ms?: number;
  timeout_ms?: number;
}

/** Later releases may add kinds. */
export type ServerEvent =
  | { event: "hello"; client: number; credentials: Uint8Array }
  | { event: "input"; client: number; bytes: Uint8Array }
  | { event: "command"; client: number; line: string; error?: WoundlineError }
  | { event: "left"; client: number; reason: string };

/** Later releases may add kinds. */
export type ClientEvent =
  | { event: "joined" }
  | { event: "settings_differ"; differences: string[] }
  | { event: "world"; happened: WorldEvent }
  | { event: "resynchronised" }
  | { event: "repaired"; chunks: number; shards: number }
  | ({ event: "answer"; request: number; error?: WoundlineError } & Omit<Reply, "saved">)
  | { event: "message"; bytes: Uint8Array }
  | { event: "left"; error: WoundlineError };

export interface Traffic {
  kind: string;
  messages: number;
  bytes: number;
}
