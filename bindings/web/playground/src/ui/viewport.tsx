// The scene on screen, and pointing at it by mouse, touch or keyboard.

import { effect, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { click, hint, isXray, looks, showsPaths } from "../state/looks";
import { reasonOf } from "../state/notices";
import { busy, cancel, frame, shown, step, togglePlaying } from "../state/player";
import { Stage } from "../view/stage";

/** A pointer that moves further than this is orbiting. */
const CLICK_PX = 6;
const ARROWS: Readonly<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOMS: Readonly<Record<string, number>> = { "+": 0.85, "=": 0.85, "-": 1 / 0.85 };

function connect(stage: Stage): void {
  let framed: string | undefined;
  effect(() => {
    const [now, run] = [frame.value, shown.peek()];
    if (now && run) {
      stage.show(now, run.survey);
      const place = `${run.place} ${now.is3d}`;
      if (framed !== place) {
        framed = place;
        stage.frameAll();
      }
    }
  });
  effect(() => {
    stage.step = step.value;
  });
  effect(() => {
    stage.looks = looks.value;
  });
}

function Busy(): JSX.Element | null {
  const now = busy.value;
  return now ? (
    <div class="busy" role="status">
      <span>{now.text}</span>
      <progress value={now.share} />
      <button type="button" onClick={cancel}>
        Cancel
      </button>
    </div>
  ) : null;
}

export function Viewport(): JSX.Element {
  const [holder, canvas, stage] = [
    useRef<HTMLDivElement>(null),
    useRef<HTMLCanvasElement>(null),
    useRef<Stage>(null),
  ];
  const pressed = useRef<PointerEvent>(null);
  const [failure, aim] = [useSignal<string | undefined>(undefined), useSignal<[number, number]>([0.5, 0.42])];

  useLayoutEffect(() => {
    if (holder.current && canvas.current) {
      try {
        stage.current = new Stage(canvas.current, holder.current);
      } catch (error) {
        failure.value = `This browser gives no WebGL 2, so the scene cannot be drawn (${reasonOf(error)}). Turn on its graphics acceleration, or try another browser.`;
        return;
      }
      connect(stage.current);
      canvas.current.addEventListener("webglcontextlost", () => {
        failure.value =
          "The browser has taken WebGL away. If the picture does not come back, reload the page.";
      });
      canvas.current.addEventListener("webglcontextrestored", () => {
        failure.value = undefined;
      });
    }
  }, []);

  const clickAt = (x: number, y: number): void => click((what) => stage.current?.pick(x, y, what));
  const onRelease = (event: PointerEvent): void => {
    const [start, box] = [pressed.current, canvas.current?.getBoundingClientRect()];
    if (
      box &&
      start?.pointerId === event.pointerId &&
      Math.hypot(event.x - start.x, event.y - start.y) < CLICK_PX
    ) {
      clickAt((event.x - box.x) / box.width, (event.y - box.y) / box.height);
    }
  };
  const onKey = (event: KeyboardEvent): void => {
    const [way, zoom] = [ARROWS[event.key], ZOOMS[event.key]];
    const within = (share: number): number => Math.min(Math.max(share, 0.01), 0.99);
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return;
    } else if (way && event.shiftKey) {
      stage.current?.orbit(0.12 * way[0], -0.08 * way[1], 1);
    } else if (way) {
      aim.value = [within(aim.value[0] + 0.01 * way[0]), within(aim.value[1] + 0.0125 * way[1])];
    } else if (zoom) {
      stage.current?.orbit(0, 0, zoom);
    } else if (event.key === "Enter") {
      clickAt(...aim.value);
    } else if (event.key === " ") {
      togglePlaying();
    } else {
      return;
    }
    event.preventDefault();
  };

  return (
    <div class="viewport" ref={holder}>
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label="The scene. Arrows aim, Enter acts, Shift and arrows orbit, plus and minus zoom, and Space plays."
        onPointerDown={(event) => {
          pressed.current = event.isPrimary && event.button === 0 ? event : null;
        }}
        onPointerUp={onRelease}
        onKeyDown={onKey}
      />
      <div class="crosshair" style={{ left: `${100 * aim.value[0]}%`, top: `${100 * aim.value[1]}%` }} />
      {failure.value ? (
        <p class="no-picture" role="alert">
          {failure.value} The panel still works, and your work is kept.
        </p>
      ) : (
        <>
          <p class="hint">
            <span class="by-pointer">{hint.value && `Click ${hint.value}. `}Drag to orbit.</span>
            <span class="by-keys">
              Arrows aim, Enter acts, Shift and arrows orbit, + and − zoom, Space plays.
            </span>
          </p>
          <div class="looks">
            {(
              [
                ["X-ray", isXray.value],
                ["Paths", showsPaths],
              ] as const
            ).map(([text, isOn]) => (
              <button
                key={text}
                type="button"
                aria-pressed={isOn.value}
                onClick={() => {
                  isOn.value = !isOn.value;
                }}
              >
                {text}
              </button>
            ))}
            <button type="button" onClick={() => stage.current?.frameAll()}>
              Recentre
            </button>
          </div>
        </>
      )}
      <Busy />
    </div>
  );
}
