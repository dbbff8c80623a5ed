// The repository's own scenarios, maps and creatures, which any scene may name.

import { fileKey, type Scene } from "./scene";

const scenarios = import.meta.glob<string>(
  "../../../../../scenarios/{breach,minefield,ambush,firefight,medic,creatures}.wl",
  { query: "?raw", import: "default", eager: true },
);
const others = import.meta.glob<string>(
  ["../../../../../scenarios/maps/*.{obj,tmx,tsx}", "../../../../../creatures/*.toml", "./range.obj"],
  { query: "?raw", import: "default", eager: true },
);

export const SHIPPED_FILES: ReadonlyMap<string, Uint8Array> = new Map(
  Object.entries(others).map(([path, text]) => [fileKey(path), new TextEncoder().encode(text)]),
);

const SETTINGS =
  "# Any setting can go here. Another seed gives other fragments and tracks.\nworld.seed = 0\n";

export const EXAMPLES: ReadonlyMap<string, Scene> = new Map(
  Object.entries(scenarios).map(([path, scenario]) => [
    fileKey(path),
    { scenario, settings: SETTINGS, files: new Map() },
  ]),
);

/** The scene with the shipped files among `names` that it has no copy of. */
export function withShipped(scene: Scene, names: Iterable<string> = SHIPPED_FILES.keys()): Scene {
  const wanted = new Set(names);
  const shipped = [...SHIPPED_FILES].filter(([name]) => wanted.has(name));
  return { ...scene, files: new Map([...shipped, ...scene.files]) };
}
