// The Script panel: a scenario with its settings and creatures.

import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { SCENARIO, SETTINGS, safeName } from "../scene/scene";
import { EXAMPLES, SHIPPED_FILES } from "../scene/shipped";
import type { Problem } from "../simulation/protocol";
import { discardDraft, draft, draftName, drafts, editDraft, openDraft } from "../state/drafts";
import { download, textOf } from "../state/exchange";
import { notify } from "../state/notices";
import { frame, problems, run } from "../state/player";
import { Cutaway } from "./breach";
import { FileButton, OneOf } from "./controls";
import { Editor } from "./editor";
import { Casualties, Files, Log, Problems } from "./outcome";

const BLANK = "map 48 24\nfill dirt 0,0 47,7\nspawn alice 20,8\nshrapnel_explode mine 24,8.5\nwait 60\n";
const NEW_CREATURE = '# What is left out is as in the preset.\nversion = 1\nextends = "human"\n';

const picked = signal(SCENARIO);
const focus = signal<Problem | undefined>(undefined);
const is3d = computed(() => frame.value?.is3d === true);

/** The scenario, the settings, and each creature file that the scene has or names. */
const names = computed(() => {
  const { scenario, files } = draft.value;
  const named = [...SHIPPED_FILES.keys()].filter((name) => scenario.toLowerCase().includes(name));
  return [
    ...new Set([SCENARIO, SETTINGS, ...[...files.keys(), ...named].filter((name) => name.endsWith(".toml"))]),
  ];
});
const open = computed(() => (names.value.includes(picked.value) ? picked.value : SCENARIO));
const marked = computed(() =>
  problems.value.filter((problem) => problem.file === open.value && problem.line),
);

function putFile(name: string, text: string): void {
  editDraft({ files: new Map(draft.value.files).set(name, new TextEncoder().encode(text)) });
}

function addCreature(): void {
  let name = "creature.toml";
  for (let number = 2; draft.value.files.has(name); number++) {
    name = `creature_${number}.toml`;
  }
  putFile(name, NEW_CREATURE);
  picked.value = name;
  notify({ text: `Use it in the scenario with: spawn NAME ${name}`, isError: false });
}

function discard(): void {
  const isExample = EXAMPLES.has(draftName.value);
  if (confirm(isExample ? `Undo all your changes to ${draftName.value}?` : `Delete ${draftName.value}?`)) {
    discardDraft();
  }
}

function CreatureEditor({ name }: { name: string }): JSX.Element | null {
  const [text, setText] = useState<string>();
  const bytes = draft.value.files.get(name) ?? SHIPPED_FILES.get(name);
  const isShipped = bytes === SHIPPED_FILES.get(name);
  // The editor's own changes need not be read back.
  useLayoutEffect(() => {
    if (text === undefined || isShipped) {
      void textOf(bytes ?? new Uint8Array()).then(setText);
    }
  }, [isShipped]);
  const onChange = (typed: string): void => {
    setText(typed);
    putFile(name, typed);
  };
  return text === undefined ? null : (
    <Editor {...{ name, text, onChange }} problems={marked.value} focus={focus.value} />
  );
}

function OpenFile(): JSX.Element {
  const name = open.value;
  const field = name === SCENARIO ? "scenario" : name === SETTINGS ? "settings" : undefined;
  return field ? (
    <Editor
      name={name}
      text={draft.value[field]}
      problems={marked.value}
      focus={focus.value}
      onChange={(text) => editDraft({ [field]: text })}
    />
  ) : (
    <CreatureEditor name={name} />
  );
}

function downloadOpen(): void {
  const { scenario, settings, files } = draft.value;
  const text = open.value === SCENARIO ? scenario : open.value === SETTINGS ? settings : undefined;
  download(safeName(open.value), text ?? files.get(open.value) ?? SHIPPED_FILES.get(open.value) ?? "");
}

export function ScriptPanel(): JSX.Element {
  const pick = (name: string, problem?: Problem): void => {
    [picked.value, focus.value] = [name, problem && { ...problem }];
  };
  const others = [...draft.value.files.keys()].filter((name) => !names.value.includes(name));
  return (
    <>
      <div class="row">
        <select
          aria-label="Scene"
          value={draftName.value}
          onChange={(event) => {
            [draftName.value, focus.value] = [event.currentTarget.value, undefined];
          }}
        >
          {[...drafts.value.keys()].map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
        <button type="button" class="main" onClick={run}>
          Run
        </button>
        <button
          type="button"
          onClick={() => openDraft("untitled", { scenario: BLANK, settings: "", files: new Map() })}
        >
          New
        </button>
        <FileButton>Open files</FileButton>
        <button type="button" disabled={draft.value === EXAMPLES.get(draftName.value)} onClick={discard}>
          {EXAMPLES.has(draftName.value) ? "Reset" : "Delete"}
        </button>
      </div>
      {draft.value.replay === undefined ? (
        <>
          <div class="files">
            <OneOf
              label="File"
              choices={Object.fromEntries(names.value.map((name) => [name, name]))}
              value={open.value}
              onChange={pick}
            />
            <button type="button" class="link" onClick={addCreature}>
              Add a creature
            </button>
            <button type="button" class="link" onClick={downloadOpen}>
              Download this file
            </button>
          </div>
          <OpenFile key={`${draftName.value}/${open.value}`} />
          <p class="quiet">
            It runs as you type. The command <code>help</code> lists the others in the log.
            {others.length > 0 && ` This scene also has ${others.join(", ")}.`}
          </p>
        </>
      ) : (
        <p class="lead">This is the replay {draft.value.replay}. It has no text to edit.</p>
      )}
      <Problems onPick={(problem) => pick(problem.file ?? SCENARIO, problem)} />
      <Casualties />
      {is3d.value && <Cutaway />}
      <Log />
      <Files />
    </>
  );
}
