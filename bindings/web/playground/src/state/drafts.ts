// The Script tab's scenes. Nothing that is opened replaces one: it gets a name of its own.

import { batch, computed, signal } from "@preact/signals";
import * as v from "valibot";
import type { Scene } from "../scene/scene";
import { EXAMPLES } from "../scene/shipped";
import { kept, read, storedKeys, write } from "./storage";

const FIRST = "breach.wl";
const EMPTY: Scene = { scenario: "", settings: "", files: new Map() };

const Texts = v.object({ scenario: v.string(), settings: v.string(), replay: v.optional(v.string()) });
const Files = v.map(v.string(), v.instance(Uint8Array));

function stored(name: string): [string, Scene][] {
  const texts = read(`draft/${name}`, Texts);
  return texts ? [[name, { ...texts, files: read(`files/${name}`, Files) ?? new Map() }]] : [];
}

export const drafts = signal<ReadonlyMap<string, Scene>>(
  new Map([...EXAMPLES, ...storedKeys("draft/").flatMap(stored)]),
);
export const draftName = kept("draft", v.string(), FIRST);
if (!drafts.value.has(draftName.value)) {
  draftName.value = FIRST;
}
export const draft = computed(() => drafts.value.get(draftName.value) ?? EMPTY);

function put(name: string, scene: Scene): void {
  const { files, ...texts } = scene;
  void write(`draft/${name}`, texts);
  // A level can be large, and is not written again with each keystroke.
  if (files !== drafts.value.get(name)?.files) {
    void write(`files/${name}`, files);
  }
  drafts.value = new Map(drafts.value).set(name, scene);
}

export function editDraft(change: Partial<Scene>): void {
  put(draftName.value, { ...draft.value, ...change });
}

function isSame(a: Scene, b: Scene): boolean {
  const hasFile = ([name, bytes]: [string, Uint8Array]): boolean => {
    const other = b.files.get(name);
    return other?.length === bytes.length && other.every((byte, at) => byte === bytes[at]);
  };
  const hasTexts = a.scenario === b.scenario && a.settings === b.settings && a.replay === b.replay;
  return hasTexts && a.files.size === b.files.size && [...a.files].every(hasFile);
}

/** Opens a scene under `name`, with a number after that if another has it. */
export function openDraft(name: string, scene: Scene): void {
  let unused = name;
  for (let number = 2; !isSame(drafts.value.get(unused) ?? scene, scene); number++) {
    unused = `${name} (${number})`;
  }
  batch(() => {
    put(unused, scene);
    draftName.value = unused;
  });
}

/** An example goes back to how it came. */
export function discardDraft(): void {
  const [name, rest] = [draftName.value, new Map(drafts.value)];
  const example = EXAMPLES.get(name);
  void write(`draft/${name}`, undefined);
  void write(`files/${name}`, undefined);
  rest.delete(name);
  batch(() => {
    drafts.value = example ? new Map(drafts.value).set(name, example) : rest;
    draftName.value = example ? name : FIRST;
  });
}
