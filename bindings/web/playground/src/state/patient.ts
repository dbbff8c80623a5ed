// The body that Triage and the X-ray are about.

import { computed, effect, type Signal, signal } from "@preact/signals";
import type { Remote } from "comlink";
import { withCommand } from "../scene/scene";
import type { Answer, Examination, Outlook } from "../simulation/protocol";
import type { WorkerApi } from "../simulation/worker";
import { complain } from "./notices";
import { frame, isCurrent, isPlaying, resumeFrom, shown, simulation } from "./player";
import { rewriteScenario, tab } from "./work";

export const chosen = signal<number | undefined>(undefined);

/** The chosen body, or else the one that fares worst and can still be helped. */
export const patient = computed(() => {
  const bodies = frame.value?.bodies ?? [];
  const casualties = shown.value?.survey.casualties ?? [];
  const worst =
    casualties.find((each) => (each.died_s ?? 0) > 30) ??
    casualties.find((each) => each.down_s !== undefined) ??
    casualties[0];
  return (
    bodies.find(({ id }) => id === chosen.value) ?? bodies.find(({ id }) => id === worst?.id) ?? bodies[0]
  );
});

export const examination = signal<Examination | undefined>(undefined);
export const outlook = signal<{ id: number; seconds: number; cases: Outlook[] } | undefined>(undefined);

/** Asks the worker again whenever the patient changes, but during playback at most once in `pause_ms`. */
function follow<T, Shown>(
  isWanted: () => boolean,
  pause_ms: number,
  ask: (worker: Remote<WorkerApi>, step: number, id: number) => Promise<Answer<T>>,
  [target, show]: [Signal<Shown | undefined>, (value: T, id: number, seconds: number) => Shown],
): void {
  const isResting = signal(false);
  let asked: unknown;
  effect(() => {
    const [body, at] = [patient.value, frame.value];
    if (body && at && isWanted() && !isResting.value && asked !== body) {
      [asked, isResting.value] = [body, true];
      void simulation
        .ask((worker) => ask(worker, at.step, body.id))
        .then(({ value }) => {
          target.value = value === undefined ? undefined : show(value, body.id, at.seconds);
          setTimeout(
            () => {
              isResting.value = false;
            },
            isPlaying.peek() ? pause_ms : 0,
          );
        });
    }
  });
}

export function startPatient(): void {
  const isTriage = (): boolean => tab.value === "triage";
  follow(
    () => isTriage() || tab.value === "range",
    250,
    (worker, step, id) => worker.examine(step, id),
    [examination, (value) => value],
  );
  follow(isTriage, 1500, (worker, step, id) => worker.forecast(step, id), [
    outlook,
    (cases, id, seconds) => ({ id, seconds, cases }),
  ]);
}

/** Writes a command into the scenario at the moment that is shown, so that links and replays have it too. */
export async function treat(command: string): Promise<void> {
  const [run, at] = [shown.value, frame.value];
  if (run === undefined || at === undefined) {
    return;
  }
  isPlaying.value = false;
  const { value, problem } = await simulation.ask((worker) => worker.tryLine(at.step, command));
  if (problem) {
    complain(`"${command}" was refused: ${problem.reason}.`);
  } else if (isCurrent.value && run === shown.value) {
    chosen.value = patient.value?.id;
    resumeFrom(at.step);
    rewriteScenario(withCommand(run.scene.scenario, value, command));
  } else {
    complain(`"${command}" was not given, since the scene has changed and has yet to run.`);
  }
}
