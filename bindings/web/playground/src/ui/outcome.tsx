// What a run came to: its errors, its casualties, its log and its files.

import type { JSX } from "preact";
import type { Casualty, Problem } from "../simulation/protocol";
import { openDraft } from "../state/drafts";
import { download, downloadRun, promised } from "../state/exchange";
import { chosen } from "../state/patient";
import { frame, isCurrent, problems, refusal, seek, shown } from "../state/player";
import { openTab, scene, source } from "../state/work";
import { Section } from "./controls";
import { clock, duration, spaced } from "./words";

export function fate({ down_s, died_s, cause = "" }: Casualty): string {
  const down = down_s === undefined ? "stays up" : `goes down at ${duration(down_s)}`;
  if (died_s === undefined) {
    return `${down}, and is alive at ${duration(shown.value?.survey.seconds ?? 0)}`;
  }
  return `${died_s - (down_s ?? died_s) < 0.5 ? "" : `${down}, and `}dies at ${duration(died_s)}: ${spaced(cause)}`;
}

export function Problems({ onPick }: { onPick?: (problem: Problem) => void }): JSX.Element {
  const { notes = [], stopped = false } = shown.value?.survey ?? {};
  return (
    <div class="problems" role="alert">
      {problems.value.map((problem) => {
        const place = [problem.file, problem.line && `line ${problem.line}`].filter(Boolean).join(", ");
        return (
          <p key={problem} class="error">
            {onPick && problem.line ? (
              <button type="button" class="link" onClick={() => onPick(problem)}>
                {place}
              </button>
            ) : (
              place
            )}
            {place && ": "}
            {problem.reason}
          </p>
        );
      })}
      {refusal.value && shown.value && <p>The picture is of the last scene that ran.</p>}
      {stopped && <p>The run was cancelled, and can be played as far as it got.</p>}
      {[...notes, ...(frame.value?.notes ?? [])].map((note) => (
        <p key={note}>{note}</p>
      ))}
    </div>
  );
}

export function Casualties(): JSX.Element {
  const casualties = shown.value?.survey.casualties ?? [];
  const examine = (id: number): void => {
    chosen.value = id;
    openTab("triage");
  };
  return (
    <Section title="Outcome">
      {casualties.length === 0 && <p class="quiet">Nobody is hit.</p>}
      <ul class="fates">
        {casualties.map((each) => (
          <li
            key={each.id}
            class={each.died_s !== undefined ? "dead" : each.down_s !== undefined ? "down" : "hurt"}
          >
            <button type="button" class="link" title="Examine in Triage" onClick={() => examine(each.id)}>
              {each.name || "someone"}
            </button>{" "}
            {fate(each)}
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Log(): JSX.Element {
  return (
    <details class="log" open={source.value === "script"}>
      <summary>Log</summary>
      <ol>
        {shown.value?.survey.log.map((line) => (
          <li key={line} class={line.tone}>
            <button
              type="button"
              class="link"
              tabIndex={line.tone === "plain" ? -1 : 0}
              onClick={() => seek(line.step)}
            >
              {clock(line.seconds)}
            </button>
            <span>{line.text}</span>
          </li>
        ))}
      </ol>
    </details>
  );
}

export function Files(): JSX.Element {
  const { hash, saved = [] } = (isCurrent.value && shown.value?.survey) || {};
  const sent = promised.value?.scene === scene.value ? promised.value.hash : undefined;
  const edit = (): void => {
    openDraft(source.value, scene.value);
    openTab("script");
  };
  return (
    <Section title="Take it with you">
      <div class="row">
        {source.value !== "script" && (
          <button type="button" onClick={edit}>
            Edit as a script
          </button>
        )}
        <button type="button" disabled={!shown.value} onClick={() => downloadRun("save")}>
          Download save
        </button>
        <button type="button" disabled={!shown.value} onClick={() => downloadRun("replay")}>
          Download replay
        </button>
        {saved.map(({ path, bytes }) => (
          <button key={path} type="button" onClick={() => download(path, bytes)}>
            Download {path}
          </button>
        ))}
      </div>
      {hash && (
        <p class="quiet">
          The run ends with hash <code data-testid="hash">{hash}</code>
          {sent &&
            (sent === hash
              ? ", the same as the link's sender got."
              : ". The link's sender got another, so their version of Woundline differs.")}
        </p>
      )}
    </Section>
  );
}
