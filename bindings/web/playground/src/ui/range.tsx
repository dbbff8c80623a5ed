// The Range's panel.

import { computed, signal } from "@preact/signals";
import { proxy } from "comlink";
import type { JSX } from "preact";
import type { Vector3 } from "woundline";
import { ARMOUR, BLOWS, CARTRIDGES, COVER, POSTURES, type RangeSetup, trialScenes } from "../scene/range";
import { withShipped } from "../scene/shipped";
import type { Odds } from "../simulation/protocol";
import { complain } from "../state/notices";
import { busy, frame, isPlaying, simulation } from "../state/player";
import { changeRange, range } from "../state/work";
import { AnyOf, OneOf, Section, Slider } from "./controls";
import { Casualties, Files, Log, Problems } from "./outcome";
import { duration, spaced } from "./words";
import { XRay } from "./xray";

const RUNS = 100;

/** Each aims at the middle of a part, moved by so much in a standing body. */
const MARKS: Readonly<Record<string, [part: string, up: number]>> = {
  Head: ["head", 0.04],
  Chest: ["torso", 0.12],
  Belly: ["torso", -0.14],
  Arm: ["arm_left", 0],
  Thigh: ["leg_left", 0.22],
};

const counted = signal<{ setup: RangeSetup; odds: Odds } | undefined>(undefined);

/** The last scene's people stay on screen until the first frame of this one comes. */
const isTargetShown = computed(() => frame.value?.bodies[0]?.vitals.name === "target");

function aimAt(name: string, up: number): void {
  const shape = frame.value?.bodies[0]?.parts.find((part) => part.name === name)?.geometry;
  if (shape?.kind !== "swept_ellipsoid") {
    complain(`The target has no ${spaced(name)} at this moment. Go back to the start of the timeline.`);
    return;
  }
  const [x, y, z] = shape.centre;
  const at: Vector3 = [x, y + (range.value.posture === "standing" ? up : 0), z];
  changeRange({ aim: { from: [x, range.value.posture === "prone" ? 1.6 : at[1], 6], at } });
}

async function count(): Promise<void> {
  const setup = range.value;
  let isCounting = true;
  const show = (odds: Odds): void => {
    if (isCounting && range.value === setup) {
      counted.value = { setup, odds };
      busy.value = { text: `Run ${odds.runs} of ${RUNS}`, share: odds.runs / RUNS };
    }
  };
  isPlaying.value = false;
  busy.value = { text: `Run 0 of ${RUNS}`, share: 0 };
  const scenes = trialScenes(setup, RUNS).map((scene) => withShipped(scene));
  const { value, problem } = await simulation.ask((worker) => worker.odds(scenes, proxy(show)));
  isCounting = false;
  if (range.value === setup) {
    [counted.value, busy.value] = [value && { setup, odds: value }, undefined];
    if (problem) {
      complain(`The odds could not be counted: ${problem.reason}.`);
    }
  }
}

function Bars({ odds }: { odds: Odds }): JSX.Element {
  const percent = (runs: number): number => Math.round((100 * runs) / Math.max(odds.runs, 1));
  const rows = [
    ["Wounded", odds.wounded, "hurt"],
    ["Down in 10 s", odds.down, "down"],
    ["Dead in 10 s", odds.dead, "dead"],
    ["Dead in 30 min", odds.deadLater, "dead"],
  ] as const;
  return (
    <div data-testid="odds">
      {rows.map(([label, runs, tone]) => (
        <div key={label} class={`bar ${tone}`}>
          <span>{label}</span>
          <i>
            <b style={{ width: `${percent(runs)}%` }} />
          </i>
          <span>{percent(runs)}%</span>
        </div>
      ))}
      <p class="quiet">
        Of {odds.runs} runs, untreated.
        {odds.death_s !== undefined && ` Half of the deaths come within ${duration(odds.death_s)}.`}
        {odds.crossed.length > 0 &&
          ` Struck: ${odds.crossed
            .slice(0, 6)
            .map(([name, runs]) => `${spaced(name)} ${percent(runs)}%`)
            .join(", ")}.`}
      </p>
    </div>
  );
}

export function RangePanel(): JSX.Element {
  const setup = range.value;
  return (
    <>
      <Problems />
      <OneOf
        label="Weapon"
        choices={{ ...CARTRIDGES, ...BLOWS }}
        value={setup.weapon}
        onChange={(weapon) => changeRange({ weapon })}
      />
      <div class="pair">
        <AnyOf
          label="Armour"
          choices={ARMOUR}
          value={setup.armour}
          onChange={(armour) => changeRange({ armour })}
        />
        <OneOf
          label="Posture"
          choices={POSTURES}
          value={setup.posture}
          onChange={(posture) => changeRange({ posture, aim: undefined })}
        />
      </div>
      <OneOf label="Cover" choices={COVER} value={setup.cover} onChange={(cover) => changeRange({ cover })} />
      <fieldset class="row">
        <legend>Click the person, or strike the</legend>
        {Object.entries(MARKS).map(([text, mark]) => (
          <button key={text} type="button" disabled={!isTargetShown.value} onClick={() => aimAt(...mark)}>
            {text}
          </button>
        ))}
      </fieldset>
      <Casualties />
      <XRay />
      <Section title="The odds">
        <Slider
          label="Aim strays by"
          value={setup.spread_cm}
          text={`${setup.spread_cm} cm`}
          range={[0, 20, 1]}
          onInput={(spread_cm) => changeRange({ spread_cm, treated: setup.treated })}
        />
        <button type="button" class="main" disabled={!setup.aim || busy.value !== undefined} onClick={count}>
          Run it {RUNS} times
        </button>
        {counted.value?.setup === setup && <Bars odds={counted.value.odds} />}
      </Section>
      <Log />
      <Files />
    </>
  );
}
