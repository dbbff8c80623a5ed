// Draws all bodies, loose parts and thrown things.

import { Group, type Mesh, MeshStandardMaterial, SphereGeometry } from "three";
import type { Solid } from "woundline";
import type { Frame, Survey } from "../simulation/protocol";
import { Figure, skinOf } from "./figure";
import { empty, formOf, placeOf, shadowed, vector } from "./shapes";

const FALL_S = 0.7;
const CASING = new MeshStandardMaterial({ color: 0x5d7a45, emissive: 0x1c2a12, roughness: 0.5 });

export class People {
  readonly root = new Group();
  readonly #figures = new Map<number, Figure>();
  readonly #loose = new Group();
  #solids = new Map<number, Solid[]>();

  constructor() {
    this.root.add(this.#loose);
  }

  get skin(): Mesh[] {
    return [...this.#figures.values()].flatMap((figure) => figure.skin);
  }

  /** `isNew` says that the frame has not been shown before. */
  show(frame: Frame, isXray: boolean, isNew: boolean): void {
    if (frame.solids && isNew) {
      this.#solids = frame.solids;
      for (const figure of this.#figures.values()) {
        figure.dispose();
      }
      this.#figures.clear();
    }
    for (const body of frame.bodies) {
      const figure = this.#figures.get(body.id) ?? new Figure();
      this.#figures.set(body.id, figure);
      if (figure.root.parent === null) {
        this.root.add(figure.root);
      }
      figure.show(body, this.#solids.get(body.id) ?? [], frame.metre, isXray);
    }
    empty(this.#loose);
    for (const part of frame.loose) {
      if (part.geometry) {
        this.#loose.add(
          shadowed(
            formOf(part.geometry, 0.2 * frame.metre).applyMatrix4(placeOf(part.geometry)),
            skinOf(part),
          ),
        );
      }
    }
    for (const { position } of frame.thrown) {
      const radius = 0.055 * frame.metre;
      const ball = shadowed(new SphereGeometry(radius, 16, 12), CASING);
      ball.position.copy(vector(position)).y += radius;
      this.#loose.add(ball);
    }
  }

  /** Lets those who are down at this step fall. Without a survey, all stay upright. */
  fall(step: number, survey: Survey | undefined): void {
    for (const [id, figure] of this.#figures) {
      const casualty = survey?.casualties.find((each) => each.id === id);
      const latest = casualty?.falls.findLastIndex((each) => each <= step) ?? -1;
      const since = (step - (casualty?.falls[latest] ?? -Infinity)) / (survey?.tickRate ?? 1);
      const share = Math.min(since / FALL_S, 1) ** 2;
      figure.tip(latest % 2 === 0 ? share : 1 - share, vector(casualty?.push ?? [1, 0, 0]));
    }
  }
}
