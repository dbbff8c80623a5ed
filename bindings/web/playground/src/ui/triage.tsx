// The Triage panel: vitals, wounds, forecasts, treatments and the autopsy.

import type { JSX } from "preact";
import type { Body, Forecast, Part, Wound } from "woundline";
import { HORIZON_S } from "../simulation/protocol";
import { chosen, examination, outlook, patient } from "../state/patient";
import { frame, shown } from "../state/player";
import { Findings, Give, Kit } from "./care";
import { Section } from "./controls";
import { Files, fate, Log, Problems } from "./outcome";
import { Monitor } from "./vitals";
import { clock, condition, duration, spaced } from "./words";
import { XRay } from "./xray";

const MAX_FINDINGS = 5;

function woundText(wound: Wound): string {
  const what = wound.stump_of ? `stump of the ${spaced(wound.stump_of)}` : wound.kind;
  const notes = [
    wound.structure && spaced(wound.structure),
    wound.exit && "exit",
    wound.dressed && "dressed",
    wound.tied && "tied",
  ];
  const noted = notes.filter(Boolean).join(", ");
  return `${what}${wound.count > 1 ? ` ×${wound.count}` : ""}${noted && ` (${noted})`}`;
}

function forecastText({ collapse_s, death_s, cause }: Forecast): string {
  const collapse =
    collapse_s === undefined
      ? "stays awake"
      : collapse_s > 0
        ? `collapses in ${duration(collapse_s)}`
        : "is unconscious";
  return `${collapse}; ${death_s === undefined ? `lives past ${duration(HORIZON_S)}` : `dies in ${duration(death_s)}: ${spaced(cause ?? "")}`}`;
}

function PartRow({ body, part }: { body: Body; part: Part }): JSX.Element | null {
  const organs = body.parts.filter((each) => each.organ && each.parent === part.id);
  const wounds = [part, ...organs].flatMap((each) =>
    each.wounds.map((wound) => ({
      ...wound,
      structure: wound.structure ?? (each.organ ? each.name : undefined),
    })),
  );
  if (wounds.length === 0 && !part.tourniquet && !part.bleeding) {
    return null;
  }
  const has = (kind: Wound["kind"]): boolean => wounds.some((wound) => wound.kind === kind);
  const flow = wounds.reduce((sum, wound) => sum + wound.bleeding_ml_per_min, 0);
  const isLimb = organs.length === 0;
  const offers = [
    [
      "Bandage",
      "bandage",
      part.wounds.some(
        (wound) => !wound.dressed && !["internal", "fracture", "spinal", "pneumothorax"].includes(wound.kind),
      ),
    ],
    ["Tourniquet", "tourniquet", !part.tourniquet && (isLimb || (has("stump") && part.parent === undefined))],
    ["Untie", "tourniquet off", part.tourniquet],
    ["Splint", "splint", isLimb && has("fracture")],
    ["Extract", "extract", has("embedded")],
    ["Suture", "suture", flow > 0 || has("pneumothorax")],
  ] as const;
  return (
    <li>
      <h3>
        {spaced(part.name)}
        {flow >= 0.5 && <span class="blood">{Math.round(flow)} mL/min</span>}
      </h3>
      <p>{wounds.map(woundText).join(", ")}</p>
      <div class="row small">
        {offers.map(
          ([text, words, applies]) =>
            applies &&
            body.vitals.alive && (
              <Give
                key={text}
                text={text}
                label={`${text} ${spaced(part.name)}`}
                command={`treat ${body.vitals.name}.${part.name} ${words}`}
              />
            ),
        )}
      </div>
    </li>
  );
}

function Outlook({ id }: { id: number }): JSX.Element {
  const found = outlook.value?.id === id ? outlook.value : undefined;
  return (
    <Section title="Forecast">
      <dl class="outlook">
        {found?.cases.map(({ label, forecast }) => (
          <div key={label} class={forecast.death_s === undefined ? "well" : "dead"}>
            <dt>{label}</dt>
            <dd>{forecastText(forecast)}</dd>
          </div>
        ))}
      </dl>
      <p class="quiet">{found ? `As of ${clock(found.seconds)}.` : "Working it out."}</p>
    </Section>
  );
}

function Autopsy({ id }: { id: number }): JSX.Element | null {
  if (examination.value?.id !== id) {
    return null;
  }
  const { autopsy, names } = examination.value;
  const findings = autopsy.findings
    .filter((each) => each.share >= 0.005)
    .toSorted((a, b) => b.share - a.share);
  const attackers = autopsy.attackers.filter((each) => each.instigator !== 0 && each.share >= 0.005);
  return (
    <Section title="Autopsy">
      <p>
        {autopsy.cause === undefined
          ? "Still alive. So far:"
          : `Died at ${duration(autopsy.died_s ?? 0)}: ${spaced(autopsy.cause)}.`}
        {autopsy.failures.map(({ faculty, t }) => ` Lost ${faculty} at ${duration(t)}.`)}
        {attackers.map(
          (each) =>
            ` ${Math.round(100 * each.share)}% of the blame is ${names.get(each.instigator) ?? "someone"}'s.`,
        )}
      </p>
      {findings.slice(0, MAX_FINDINGS).map(({ wound, share }, index) => (
        <div key={index} class="bar wide dead">
          <span>
            {spaced(wound.part)}: {woundText(wound)}
          </span>
          <i>
            <b style={{ width: `${100 * share}%` }} />
          </i>
          <span>{Math.round(100 * share)}%</span>
        </div>
      ))}
      {findings.length === 0 && <p class="quiet">No wound is to blame.</p>}
    </Section>
  );
}

export function TriagePanel(): JSX.Element {
  const body = patient.value;
  if (body === undefined) {
    return (
      <>
        <Problems />
        <p class="lead">
          There is nobody in this scene. Hit somebody on the Range, in the Breach or in a Script.
        </p>
      </>
    );
  }
  const { name, alive } = body.vitals;
  const casualty = shown.value?.survey.casualties.find((each) => each.id === body.id);
  return (
    <>
      <Problems />
      <fieldset class="chips">
        <legend>Patient</legend>
        {frame.value?.bodies.map(({ id, vitals }) => (
          <label key={id} class={condition(vitals).tone}>
            <input
              type="radio"
              name="patient"
              checked={id === body.id}
              onChange={() => {
                chosen.value = id;
              }}
            />
            <span>
              <i />
              {vitals.name || "someone"} <small>{condition(vitals).text}</small>
            </span>
          </label>
        ))}
      </fieldset>
      <Monitor body={body} />
      <p data-testid="fate">
        In this run, {name || "this body"} {casualty ? fate(casualty) : "is not hit"}.
      </p>
      <Findings body={body} />
      {alive && <Outlook id={body.id} />}
      <Section title="Wounds and treatment">
        <p class="quiet">
          A treatment is given at the moment on the timeline, and the rest of the run follows from it.
        </p>
        <ul class="wounds">
          {body.parts.map((part) => !part.organ && <PartRow key={part.id} body={body} part={part} />)}
        </ul>
        {alive && <Kit body={body} />}
      </Section>
      <Autopsy id={body.id} />
      <XRay />
      <Log />
      <Files />
    </>
  );
}
