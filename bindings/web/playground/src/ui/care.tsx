// The buttons that treat a body, and the advice on which to press.

import type { JSX } from "preact";
import type { Advice, Body, Signs } from "woundline";
import { examination, patient, treat } from "../state/patient";
import { scene } from "../state/work";
import { Section } from "./controls";
import { spaced } from "./words";

const MAX_ADVICE = 4;

export function Give({
  text,
  label = text,
  command,
}: {
  text: string;
  label?: string;
  command: string;
}): JSX.Element {
  // A command finds a body by its name, and a replay takes no commands.
  const isBarred = scene.value.replay !== undefined || !patient.value?.vitals.name;
  return (
    <button type="button" aria-label={label} disabled={isBarred} onClick={() => treat(command)}>
      {text}
    </button>
  );
}

function signsText(signs: Signs): string {
  const { responsiveness, pulse, breaths } = signs;
  return [
    ["voice", "pain"].includes(responsiveness) ? `responds to ${responsiveness}` : responsiveness,
    pulse === "absent" ? "no pulse" : `pulse ${pulse}`,
    breaths === "absent" ? "not breathing" : `breathing ${breaths}`,
    `skin ${signs.skin}`,
    signs.uneven_chest && "one side of the chest hardly moves",
    signs.swollen_neck_veins && "neck veins swollen",
    signs.bleeding && "bleeding",
  ]
    .filter(Boolean)
    .join("; ");
}

function Step({ body, step }: { body: Body; step: Advice }): JSX.Element {
  const { name } = body.vitals;
  if ("ml" in step) {
    const text = `${Math.round(step.ml)} mL of ${step.fluid ?? "blood"}`;
    return (
      <Give
        text={text}
        label={`Advised: ${text}`}
        command={`transfuse ${name} ${step.ml} ${step.fluid ?? ""}`}
      />
    );
  }
  const part = body.parts.find(({ id }) => id === step.part);
  const text = spaced(part?.parent === undefined ? step.treatment : `${step.treatment}: ${part.name}`);
  return (
    <Give text={text} label={`Advised: ${text}`} command={`treat ${name}.${part?.name} ${step.treatment}`} />
  );
}

export function Findings({ body }: { body: Body }): JSX.Element | null {
  if (examination.value?.id !== body.id) {
    return null;
  }
  const { signs, advice } = examination.value;
  const { alive, conditions } = body.vitals;
  return (
    <Section title="Findings">
      {conditions.length > 0 && (
        <p class="blood">
          {alive ? "Has" : "Had"} {conditions.map(spaced).join(", ")}.
        </p>
      )}
      <p>A medic finds: {signsText(signs)}.</p>
      {advice.length > 0 && (
        <div class="row small">
          <span class="quiet">Would help, best first:</span>
          {advice.slice(0, MAX_ADVICE).map((step, index) => (
            <Step key={index} body={body} step={step} />
          ))}
        </div>
      )}
    </Section>
  );
}

/** The treatments that are for the whole body. */
export function Kit({ body: { vitals } }: { body: Body }): JSX.Element {
  const { name } = vitals;
  const lasting = [
    ["cpr", "CPR", "Stop CPR"],
    ["needle", "Needle", "Take the needle out"],
    ["airway", "Airway", "Take the airway out"],
    ["oxygen", "Oxygen", "Stop oxygen"],
  ] as const;
  const single = {
    chest_seal: "Chest seal",
    defibrillate: "Defibrillate",
    restart: "Restart the heart",
    painkiller: "Painkiller",
    antidote: "Antidote",
    stimulant: "Stimulant",
    anaesthetic: "Anaesthetic",
    txa: "TXA",
    antibiotic: "Antibiotic",
  };
  return (
    <div class="row small">
      {["blood", "plasma", "saline"].map((fluid) => (
        <Give key={fluid} text={`500 mL of ${fluid}`} command={`transfuse ${name} 500 ${fluid}`} />
      ))}
      {lasting.map(([word, give, undo]) => (
        <Give
          key={word}
          text={vitals[word] ? undo : give}
          command={`treat ${name} ${word}${vitals[word] ? " off" : ""}`}
        />
      ))}
      {Object.entries(single).map(([word, text]) => (
        <Give key={word} text={text} command={`treat ${name} ${word}`} />
      ))}
    </div>
  );
}
