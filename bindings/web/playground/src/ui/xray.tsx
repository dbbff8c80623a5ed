// The patient's X-ray, from the front and the side. It needs no WebGL.

import type { JSX } from "preact";
import type { Colour, Mark } from "woundline";
import { examination } from "../state/patient";

const MAX_CAPTIONS = 6;

function css([red, green, blue, opacity]: Colour): string {
  return `rgb(${red} ${green} ${blue} / ${opacity / 255})`;
}

function Painted({ mark }: { mark: Mark }): JSX.Element {
  if (mark.kind === "text") {
    return (
      <text x={mark.centre[0]} y={mark.centre[1]} dy="0.35em" fill={css(mark.colour)}>
        {mark.text}
      </text>
    );
  }
  const line = { points: mark.points.join(" "), stroke: css(mark.colour), "stroke-width": mark.width };
  return mark.kind === "shape" ? (
    <polygon {...line} fill={css(mark.fill)} />
  ) : (
    <polyline {...line} fill="none" />
  );
}

export function XRay(): JSX.Element | null {
  const { xray, autopsy } = examination.value ?? {};
  if (xray === undefined) {
    return null;
  }
  const tracks = (autopsy?.tracks ?? []).toSorted((a, b) => b.energy_j - a.energy_j);
  return (
    <figure class="xray">
      <svg
        role="img"
        aria-label="X-ray"
        viewBox={`0 0 ${xray.size.join(" ")}`}
        font-size={xray.text_size}
        style={{ background: css(xray.background) }}
      >
        {xray.marks.map((mark, index) => (
          <Painted key={index} mark={mark} />
        ))}
      </svg>
      <figcaption>
        {tracks.slice(0, MAX_CAPTIONS).map((track, index) => (
          <p key={index}>{track.sentence}</p>
        ))}
        {tracks.length > MAX_CAPTIONS && <p>And {tracks.length - MAX_CAPTIONS} lesser tracks.</p>}
      </figcaption>
    </figure>
  );
}
