// Draws one body as a mannequin, or as an X-ray.

import {
  type BufferGeometry,
  CircleGeometry,
  Group,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import { CSS2DObject } from "three/addons/renderers/CSS2DRenderer.js";
import type { Body, Part, Solid, TrackInfo } from "woundline";
import { condition } from "../ui/words";
import { empty, formOf, middleOf, placeOf, rod, shadowed, solidGeometry, vector } from "./shapes";
import { xrayMaterial } from "./xray";

/** From whole to nearly destroyed. */
const SKINS = [0xe4d8c8, 0xe3bfa8, 0xd99278, 0xb95440].map(
  (color) => new MeshStandardMaterial({ color, roughness: 0.55 }),
);
const DEAD = new MeshStandardMaterial({ color: 0x8d949e, roughness: 0.8 });
const DARK = new MeshStandardMaterial({ color: 0x20252e, roughness: 0.4 });
const BLOOD = new MeshStandardMaterial({
  color: 0x8a0c10,
  roughness: 0.25,
  polygonOffset: true,
  polygonOffsetFactor: -2,
});
const GAUZE = new MeshStandardMaterial({ color: 0xffffff, roughness: 1 });
const KEVLAR = new MeshStandardMaterial({ color: 0x4c5a3f, roughness: 0.85 });
const PLATE = new MeshStandardMaterial({ color: 0x2f3743, roughness: 0.5 });
const TRACK = new MeshBasicMaterial({ color: 0xfff2a0, toneMapped: false, fog: false });

/** The shares of a part's height between which its armour is drawn. */
const BANDS: Readonly<Record<string, [number, number]>> = {
  helmet: [0.6, 1],
  vest: [0.2, 0.92],
  plate: [0.28, 0.9],
};

/** A pool of blood is as deep as this. */
const POOL_M = 0.003;

export function skinOf(part: Part): MeshStandardMaterial {
  const harm = Math.sqrt(Math.min(part.damage / part.destroyed_at, 1));
  return SKINS[Math.min(SKINS.length - 1, Math.floor(harm * SKINS.length))] ?? DEAD;
}

/** A form about its middle, grown a little and squashed into a band. */
function armourOver(form: BufferGeometry, kind: string, isXray: boolean): Mesh {
  const geometry = form.clone().scale(1.12, 1.06, 1.16);
  geometry.computeBoundingBox();
  const [low = 0, high = 0] = [geometry.boundingBox?.min.y, geometry.boundingBox?.max.y];
  const [from = low, to = high] =
    (Object.hasOwn(BANDS, kind) ? BANDS[kind] : undefined)?.map((share) => low + share * (high - low)) ?? [];
  const position = geometry.getAttribute("position");
  for (let index = 0; index < position.count; index++) {
    position.setY(index, Math.min(Math.max(position.getY(index), from), to));
  }
  return isXray
    ? new Mesh(geometry, xrayMaterial({ kind: "armour" }, false))
    : shadowed(geometry, kind === "plate" ? PLATE : KEVLAR);
}

export class Figure {
  readonly root = new Group();
  /** What a click can land on. Each has its body's id as `userData.body`. */
  readonly skin: Mesh[] = [];
  readonly #tilt = new Group();
  readonly #pool = new Mesh(new CircleGeometry(1, 40).rotateX(-Math.PI / 2), BLOOD);
  readonly #label = new CSS2DObject(document.createElement("div"));
  readonly #parts = new Map<number, Group>();
  #built = "";
  #body: Body | undefined;
  #metre = 1;

  constructor() {
    this.#pool.receiveShadow = true;
    this.#label.center.set(0.5, 1);
    this.root.add(this.#tilt, this.#pool, this.#label);
  }

  show(body: Body, solids: readonly Solid[], metre: number, isXray: boolean): void {
    [this.#body, this.#metre] = [body, metre];
    const looks = body.parts.map((part) => {
      const wounds = part.wounds.map((wound) => [wound.count, wound.dressed]);
      return [part.id, SKINS.indexOf(skinOf(part)), part.armour?.kind, wounds];
    });
    const key = JSON.stringify([
      isXray,
      body.vitals.alive,
      body.tracks.at(-1)?.at_s,
      body.tracks.length,
      body.posture,
      body.facing,
      looks,
    ]);
    if (key !== this.#built) {
      this.#built = key;
      this.#build(body, solids, isXray);
    }
    const feet = vector(body.position ?? [0, 0]);
    this.root.position.copy(feet);
    for (const { id, geometry } of body.parts) {
      if (geometry) {
        this.#parts
          .get(id)
          ?.matrix.copy(placeOf(geometry))
          .premultiply(new Matrix4().makeTranslation(feet.clone().negate()));
      }
    }
    const radius = Math.sqrt(body.vitals.blood_lost_ml / 1e6 / POOL_M / Math.PI) * metre;
    this.#pool.scale.set(
      radius + 1e-6,
      1,
      Math.min(radius * 0.8, body.position?.[2] === undefined ? 0.25 * metre : radius) + 1e-6,
    );
    this.#label.element.textContent = body.vitals.name;
    this.#label.element.className = `name ${condition(body.vitals).tone}`;
  }

  /** Tips it over by a share of a right angle. The world leaves falling to the game, so this is only for the eye. */
  tip(share: number, push: Vector3): void {
    const isLow = this.#body?.posture === "prone" || this.#body?.posture === "lying";
    const fallen = isLow ? 0 : share;
    const way = push.clone().setY(0).normalize();
    way.x += way.length() > 0 ? 0 : 1;
    const metre = this.#metre;
    this.#tilt.setRotationFromAxisAngle(new Vector3(0, 1, 0).cross(way), (fallen * Math.PI) / 2);
    // The legs give way as it goes, so that it lands about where it stood.
    this.#tilt.position
      .copy(way)
      .multiplyScalar(-0.75 * fallen * metre)
      .setY(0.13 * fallen * metre);
    this.#pool.position
      .copy(way)
      .multiplyScalar(0.35 * fallen * metre)
      .setY(0.004 * metre);
    const height = isLow ? 0.6 : this.#body?.posture === "crouching" ? 1.35 : 1.86;
    this.#label.position.set(0, (height - (height - 0.55) * fallen) * metre, 0);
  }

  dispose(): void {
    this.root.removeFromParent();
    empty(this.root);
  }

  #build(body: Body, solids: readonly Solid[], isXray: boolean): void {
    empty(this.#tilt);
    this.#parts.clear();
    this.skin.length = 0;
    const own = solids.filter((solid) => solid.kind === "part");
    for (const part of body.parts) {
      if (part.geometry === undefined) {
        continue;
      }
      const group = Object.assign(new Group(), { matrixAutoUpdate: false });
      const form = formOf(part.geometry, 0.2 * this.#metre);
      const skin = isXray
        ? new Mesh(form, xrayMaterial({ kind: "part" }, false))
        : shadowed(form, body.vitals.alive ? skinOf(part) : DEAD);
      skin.userData.body = body.id;
      this.skin.push(skin);
      group.add(skin);
      if (part.armour) {
        group.add(armourOver(form, part.armour.kind, isXray));
      }
      const solid = part.geometry.kind === "swept_ellipsoid" && own.find((each) => each.name === part.name);
      if (solid) {
        // These are in the creature's frame.
        const inside = new Group();
        inside.position.copy(middleOf(solid)).negate();
        const within = solids.filter((each) => each.kind !== "part" && isIn(each, part, body));
        const lines = body.tracks
          .flatMap((track) => track.lines)
          .filter((line) => nearest(own, line) === solid);
        inside.add(new Group(), ...(isXray ? insides(body, within, lines) : marks(part, within)));
        group.add(inside);
      }
      this.#parts.set(part.id, group);
      this.#tilt.add(group);
    }
  }
}

function isIn(solid: Solid, part: Part, body: Body): boolean {
  const organ = body.parts.find((each) => each.organ && each.name === solid.name);
  return solid.kind === "organ"
    ? solid.part === part.name || organ?.parent === part.id
    : solid.part === part.name;
}

/** The part that a line of a track runs through. */
function nearest(parts: readonly Solid[], [from, to]: TrackInfo["lines"][number]): Solid | undefined {
  const point = vector(from).lerp(vector(to), 0.5);
  const gap = (solid: Solid): number => {
    const [start, radii] = [vector(solid.from), vector(solid.radii)];
    const [along, offset] = [vector(solid.to), point.clone()].map((each) =>
      each.sub(start).divide(radii),
    ) as [Vector3, Vector3];
    const share = Math.min(Math.max(offset.dot(along) / (along.lengthSq() || 1), 0), 1);
    return offset.distanceTo(along.multiplyScalar(share));
  };
  return parts.toSorted((a, b) => gap(a) - gap(b))[0];
}

function insides(body: Body, solids: readonly Solid[], lines: TrackInfo["lines"]): Mesh[] {
  const crossed = new Set(body.tracks.flatMap((track) => track.steps.map((step) => step.name)));
  return [
    ...solids.map((solid) => new Mesh(solidGeometry(solid), xrayMaterial(solid, crossed.has(solid.name)))),
    ...lines.map(([from, to]) => new Mesh(rod(vector(from), vector(to), 0.007), TRACK)),
  ];
}

/** The eyes, which show the way that it faces, and the wounds that reach the skin. */
function marks(part: Part, solids: readonly Solid[]): Mesh[] {
  const eyes = solids.filter((solid) => solid.name.startsWith("eye"));
  const wounds = part.wounds.flatMap(({ place, size, dressed, kind }) => {
    const radius = Math.min(0.008 + 0.003 * Math.sqrt(size), 0.02);
    const isHidden = place === undefined || kind === "internal" || kind === "fracture";
    return isHidden
      ? []
      : [new Mesh(new SphereGeometry(radius, 10, 8).translate(...place), dressed ? GAUZE : BLOOD)];
  });
  return [...eyes.map((solid) => new Mesh(solidGeometry(solid).translate(0, 0, -0.008), DARK)), ...wounds];
}
