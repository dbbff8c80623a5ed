// Small controls. Each is the browser's own input, which works by keyboard and by touch.

import type { ComponentChildren, JSX } from "preact";
import { openFiles } from "../state/exchange";

export function Section({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

interface ChipsProps<K extends string> {
  label: string;
  choices: Readonly<Record<K, string>>;
}

function Chips<K extends string>(
  props: ChipsProps<K> & { type: "radio" | "checkbox"; isOn: (key: K) => boolean; onPick: (key: K) => void },
): JSX.Element {
  return (
    <fieldset class="chips">
      <legend>{props.label}</legend>
      {(Object.entries(props.choices) as [K, string][]).map(([key, text]) => (
        <label key={key}>
          <input
            type={props.type}
            name={props.label}
            checked={props.isOn(key)}
            onChange={() => props.onPick(key)}
          />
          <span>{text}</span>
        </label>
      ))}
    </fieldset>
  );
}

export function OneOf<K extends string>({
  value,
  onChange,
  ...rest
}: ChipsProps<K> & { value: K; onChange: (key: K) => void }): JSX.Element {
  return <Chips {...rest} type="radio" isOn={(key) => key === value} onPick={onChange} />;
}

export function AnyOf<K extends string>({
  value,
  onChange,
  ...rest
}: ChipsProps<K> & { value: K[]; onChange: (keys: K[]) => void }): JSX.Element {
  const toggle = (key: K): void =>
    onChange(value.includes(key) ? value.filter((each) => each !== key) : [...value, key]);
  return <Chips {...rest} type="checkbox" isOn={(key) => value.includes(key)} onPick={toggle} />;
}

interface SliderProps {
  label: string;
  value: number;
  text: string;
  range: [least: number, most: number, step: number];
  onInput: (value: number) => void;
}

export function Slider({ label, value, text, range: [min, max, step], onInput }: SliderProps): JSX.Element {
  return (
    <label class="slider">
      <span>{label}</span>
      <input
        type="range"
        {...{ min, max, step, value }}
        aria-valuetext={text}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
      />
      <span>{text}</span>
    </label>
  );
}

export function FileButton({ children }: { children: string }): JSX.Element {
  const open = (input: HTMLInputElement): void => {
    void openFiles([...(input.files ?? [])]);
    // The same file can then be picked again.
    input.value = "";
  };
  return (
    <label class="button">
      <input type="file" multiple onChange={(event) => open(event.currentTarget)} />
      {children}
    </label>
  );
}
