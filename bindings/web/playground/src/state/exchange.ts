// Files and links, in and out. What cannot be opened is reported, and changes nothing.

import { batch, signal } from "@preact/signals";
import { isLink, readLink, writeLink } from "../scene/link";
import { type Scene, SETTINGS, safeName } from "../scene/scene";
import { withShipped } from "../scene/shipped";
import type { Furnishing } from "../simulation/furnish";
import { draft, editDraft, openDraft } from "./drafts";
import { complain, notify, reasonOf } from "./notices";
import { busy, frame, isCurrent, shown, simulation } from "./player";
import { changeBreach, level, openTab, scene, source } from "./work";

const MAX_FILE_MIB = 256;
const LEVEL = /\.(glb|gltf|obj|vox)$/;
/** What a scenario or a level may name. */
const NAMED = /\.(glb|gltf|obj|vox|bin|mtl|tmx|tmj|tsx|tsj|tx|tj|toml)$/;

/** The hash that a link's sender got for its scene. */
export const promised = signal<{ scene: Scene; hash: string } | undefined>(undefined);

export function download(name: string, contents: Uint8Array | string): void {
  const href = URL.createObjectURL(new Blob([contents as BlobPart], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function whileBusy<T>(text: string, work: Promise<T>): Promise<T> {
  const mine = { text };
  busy.value = mine;
  const result = await work;
  busy.value = busy.value === mine ? undefined : busy.value;
  return result;
}

export async function downloadRun(kind: "save" | "replay"): Promise<void> {
  const [step, steps] = [frame.value?.step ?? 0, shown.value?.survey.steps ?? 0];
  const asked = simulation.ask((worker) => (kind === "save" ? worker.save(step) : worker.record(steps)));
  const { value, problem } = await whileBusy(`Writing the ${kind}`, asked);
  if (value) {
    download(`${source.value}.${kind}`, value);
  } else {
    complain(`The ${kind} could not be written: ${problem.reason}.`);
  }
}

export async function share(): Promise<void> {
  const survey = isCurrent.value ? shown.value?.survey : undefined;
  let link: string;
  try {
    // The shipped files go along, since a later version may change them.
    link =
      location.href.replace(/#.*/s, "") +
      writeLink({ scene: withShipped(scene.value, survey?.usedFiles), hash: survey?.hash });
  } catch (error) {
    complain(`This scene is too large for a link: ${reasonOf(error)}. Download its replay instead.`);
    return;
  }
  const isCopied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  notify({
    text: isCopied ? "Copied. This link holds the whole scene." : "This link holds the whole scene.",
    isError: false,
    link,
  });
}

export function openLink(): void {
  const fragment = location.hash;
  if (!isLink(fragment)) {
    return;
  }
  // Left in the address, it would be opened again at each reload, over the reader's own edits.
  history.replaceState(null, "", location.pathname + location.search);
  try {
    const { scene, hash } = readLink(fragment);
    batch(() => {
      promised.value = hash === undefined ? undefined : { scene, hash };
      openDraft("link", scene);
      openTab("script");
    });
  } catch (error) {
    complain(`The link cannot be opened: ${reasonOf(error)}. Your own work is unchanged.`);
  }
}

/** Unlike `Blob.text`, this goes by a byte-order mark. */
export function textOf(bytes: Uint8Array): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = (): void => resolve(String(reader.result));
    reader.readAsText(new Blob([bytes as BlobPart]));
  });
}

/** It throws if the scene cannot start. */
async function checked(scene: Scene): Promise<Furnishing | undefined> {
  const { value, problem } = await whileBusy(
    "Reading",
    simulation.ask((worker) => worker.check(withShipped(scene))),
  );
  if (problem) {
    throw new Error(problem.reason);
  }
  return value;
}

async function openLevel(name: string, files: Map<string, Uint8Array>): Promise<void> {
  const places = await checked({ scenario: `map "${name}"\nspawn somebody`, settings: "", files });
  batch(() => {
    level.value = { name, files };
    changeBreach(places ?? {});
    openTab("breach");
  });
}

async function open(files: Map<string, Uint8Array>): Promise<void> {
  const names = [...files.keys()];
  const starting = (magic: string): string | undefined =>
    names.find((name) => String.fromCharCode(...(files.get(name)?.subarray(1, 7) ?? [])) === magic);
  const [replay, save, model] = [
    starting("WLPLAY"),
    starting("WLSAVE"),
    names.find((name) => LEVEL.test(name)),
  ];
  const scenario = names.find((name) => /\.(wl|txt)$/.test(name));
  const take = (name: string): Promise<string> =>
    textOf(files.get(name) ?? new Uint8Array()).finally(() => files.delete(name));

  if (scenario !== undefined) {
    openDraft(scenario, { scenario: await take(scenario), settings: await take(SETTINGS), files });
  } else if (replay !== undefined || save !== undefined) {
    const made = {
      scenario: replay === undefined ? `load "${save}"\nwait 600\n` : "",
      settings: "",
      files,
      replay,
    };
    await checked(made);
    openDraft(replay ?? save ?? "", made);
  } else if (model !== undefined && source.value !== "script") {
    return openLevel(model, files);
  } else if (names.every((name) => NAMED.test(name))) {
    const replaces = names.some((name) => name === SETTINGS || draft.value.files.has(name));
    const settings = files.has(SETTINGS) ? await take(SETTINGS) : draft.value.settings;
    const change = { settings, files: new Map([...draft.value.files, ...files]) };
    if (replaces) {
      openDraft(`with ${names[0]}`, { ...draft.value, ...change });
    } else {
      editDraft(change);
    }
    notify({ text: `The script can now use ${names.join(", ")}.`, isError: false });
  } else {
    throw new Error(
      "it is no level (.glb, .gltf, .obj, .vox), map (.tmx, .tmj), scenario (.wl), .toml file, save or replay",
    );
  }
  openTab("script");
}

export async function openFiles(picked: readonly File[]): Promise<void> {
  try {
    if (picked.some((file) => file.size > MAX_FILE_MIB << 20)) {
      throw new Error(`it is past the limit of ${MAX_FILE_MIB} MiB`);
    }
    const read = picked.map(
      async (file) => [safeName(file.name), new Uint8Array(await file.arrayBuffer())] as const,
    );
    if (picked.length > 0) {
      await open(new Map(await Promise.all(read)));
    }
  } catch (error) {
    complain(
      `Cannot open ${picked.map((file) => file.name).join(", ")}: ${reasonOf(error)}. Your work is unchanged.`,
    );
  }
}
