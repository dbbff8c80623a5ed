// The Breach's panel.

import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { EXPLOSIVES, FIRST_BREACH } from "../scene/breach";
import { ARMOUR, POSTURES } from "../scene/range";
import { breachTool, cut_m, MAX_CUT_M } from "../state/looks";
import { breach, changeBreach, level } from "../state/work";
import { AnyOf, FileButton, OneOf, Section, Slider } from "./controls";
import { Casualties, Files, Log, Problems } from "./outcome";

const TOOLS = { throw: "Throws", person: "Adds a person" } as const;

export function Cutaway(): JSX.Element {
  const text = cut_m.value < MAX_CUT_M ? `${cut_m.value.toFixed(1)} m` : "nothing";
  return (
    <Slider
      label="Cut away above"
      value={cut_m.value}
      text={text}
      range={[0.3, MAX_CUT_M, 0.1]}
      onInput={(metres) => {
        cut_m.value = metres;
      }}
    />
  );
}

function backToHouse(): void {
  batch(() => {
    level.value = undefined;
    changeBreach({ people: FIRST_BREACH.people, toss: FIRST_BREACH.toss });
  });
}

export function BreachPanel(): JSX.Element {
  const setup = breach.value;
  return (
    <>
      <Problems />
      <p class="lead">
        Every fragment flies, and each line is the path of one. The <em>red</em> ones hit somebody.
      </p>
      <button type="button" class="main" onClick={() => changeBreach({ seed: setup.seed + 1 })}>
        Throw another
      </button>
      <OneOf
        label="Explosive"
        choices={EXPLOSIVES}
        value={setup.explosive}
        onChange={(explosive) => changeBreach({ explosive })}
      />
      <OneOf
        label="A click in the scene"
        choices={TOOLS}
        value={breachTool.value}
        onChange={(tool) => {
          breachTool.value = tool;
        }}
      />
      <div class="pair">
        <AnyOf
          label="Armour"
          choices={ARMOUR}
          value={setup.armour}
          onChange={(armour) => changeBreach({ armour })}
        />
        <OneOf
          label="Posture"
          choices={POSTURES}
          value={setup.posture}
          onChange={(posture) => changeBreach({ posture })}
        />
      </div>
      <Casualties />
      <Section title="Level">
        <p class="quiet">
          This is {level.value?.name ?? "our house"}. Drop your own .glb, .obj or .vox anywhere on the page;
          it stays on your machine.
        </p>
        <Cutaway />
        <div class="row">
          <FileButton>Open a level</FileButton>
          <button
            type="button"
            disabled={setup.people.length === 0}
            onClick={() => changeBreach({ people: setup.people.slice(0, -1) })}
          >
            Remove a person
          </button>
          <button type="button" onClick={backToHouse}>
            Back to the house
          </button>
        </div>
      </Section>
      <Log />
      <Files />
    </>
  );
}
