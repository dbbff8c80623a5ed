// A scene in a link: "#scene=", then a zip file in base64url. docs/playground.md has the format.

import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import * as v from "valibot";
import { fileKey, SCENARIO, type Scene, SETTINGS } from "./scene";

const PREFIX = "#scene=";
const VERSION = 1;
const MAX_CHARACTERS = 500_000;
const MAX_UNPACKED_BYTES = 16_000_000;

const Version = v.object({ version: v.number() });
const Manifest = v.object({ hash: v.optional(v.string()), replay: v.optional(v.string()) });

export interface Link {
  scene: Scene;
  /** Of the sender's world, at the end of the run. */
  hash?: string;
}

function checkSize(size: number, limit: number, what: string): void {
  if (size > limit) {
    const [found, most] = [size, limit].map((each) => each.toLocaleString("en"));
    throw new Error(`it has ${found} ${what}, and the limit is ${most}`);
  }
}

export function isLink(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

/** The fragment of an address. It throws if that would be past a limit. */
export function writeLink({ scene, hash }: Link): string {
  const entries: Record<string, Uint8Array> = {
    "link.json": strToU8(JSON.stringify({ version: VERSION, hash, replay: scene.replay })),
    [SCENARIO]: strToU8(scene.scenario),
    [SETTINGS]: strToU8(scene.settings),
  };
  for (const [name, bytes] of scene.files) {
    entries[`files/${name}`] = bytes;
  }
  const unpacked = Object.values(entries).reduce((sum, bytes) => sum + bytes.length, 0);
  checkSize(unpacked, MAX_UNPACKED_BYTES, "bytes of files");
  const zip = zipSync(entries, { mtime: "2000-01-02" });
  const text = btoa(strFromU8(zip, true)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  checkSize(text.length, MAX_CHARACTERS, "characters");
  return PREFIX + text;
}

function unpack(text: string): Record<string, Uint8Array> {
  let unpacked = 0;
  const fits = (file: { originalSize: number; size: number }): boolean => {
    unpacked += Math.max(file.originalSize, file.size);
    return unpacked <= MAX_UNPACKED_BYTES;
  };
  try {
    const zip = strToU8(atob(text.replaceAll("-", "+").replaceAll("_", "/")), true);
    return unzipSync(zip, { filter: fits });
  } catch {
    return {};
  } finally {
    checkSize(unpacked, MAX_UNPACKED_BYTES, "bytes of files");
  }
}

/** It throws, with the reason, if the link cannot be read. */
export function readLink(fragment: string): Link {
  const text = fragment.slice(PREFIX.length);
  checkSize(text.length, MAX_CHARACTERS, "characters");
  const entries = unpack(text);
  const damaged = new Error("it is damaged or cut off; ask for the whole of it");
  const [about, scenario, settings] = ["link.json", SCENARIO, SETTINGS].map(
    (name) => entries[name] && strFromU8(entries[name]),
  );
  const json = v.safeParse(v.pipe(v.string(), v.parseJson()), about).output;
  if (v.is(Version, json) && json.version > VERSION) {
    throw new Error("it is from a later version of the playground");
  }
  if (!v.is(Version, json) || !v.is(Manifest, json) || scenario === undefined || settings === undefined) {
    throw damaged;
  }
  const files = Object.entries(entries).filter(([path]) => path.startsWith("files/"));
  const byKey = new Map(files.map(([path, bytes]) => [fileKey(path), bytes]));
  return { scene: { scenario, settings, files: byKey, replay: json.replay }, hash: json.hash };
}
