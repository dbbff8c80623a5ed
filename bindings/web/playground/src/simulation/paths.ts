// Gathers the stretches that shards, bullets and thrown things fly in a run.

import type { Source, Vector, Vector3, World, WorldEvent } from "woundline";
import { PATH_FLOATS, PathKind } from "./protocol";

const MAX_STRETCHES = 300_000;

/** In a 2D world, by default. */
const METRES_PER_TILE = 0.45;

interface Flyer {
  point: Vector3;
  speed: number;
  /** Where each of its stretches starts in the list. */
  stretches: number[];
}

export function inSpace([x, y, z]: Vector): Vector3 {
  return [x, y, z ?? 0];
}

/** The world's units in a metre. */
export function metreOf(world: World): number {
  return world.is3d ? 1 : world.grid().cell_size / METRES_PER_TILE;
}

function read(floats: Float32Array, at: number, size: number): Vector3 {
  return [floats[at] ?? 0, floats[at + 1] ?? 0, size === 3 ? (floats[at + 2] ?? 0) : 0];
}

function distance(a: Vector3, b: Vector3): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

function keyOf({ burst = 0, shard = 0 }: Pick<Source, "burst" | "shard">): number {
  return burst * 2 ** 32 + shard;
}

export class Paths {
  readonly #floats: number[] = [];
  #shards = new Map<number, Flyer>();
  #thrown = new Map<number, Flyer>();
  #tickRate = 60;
  #metre = 1;

  get isFull(): boolean {
    return this.#floats.length >= MAX_STRETCHES * 2 * PATH_FLOATS;
  }

  finish(): Float32Array {
    return Float32Array.from(this.#floats);
  }

  /** Looks at the world after a tick, or with `isTick` false after a command. */
  observe(world: World, events: readonly WorldEvent[], step: number, isTick: boolean): void {
    const isQuiet = world.flying + this.#shards.size + this.#thrown.size + events.length === 0;
    if (this.isFull || (isQuiet && world.tracers().count === 0)) {
      return;
    }
    [this.#tickRate, this.#metre] = [world.tickRate, metreOf(world)];
    for (const event of events) {
      const flyer = event.event === "hit" && event.part && this.#shards.get(keyOf(event.source));
      if (flyer) {
        this.#extend(flyer, inSpace(event.point), step, PathKind.shard);
        this.#shards.delete(keyOf(event.source));
        for (const start of flyer.stretches) {
          this.#floats[start + PATH_FLOATS - 1] = PathKind.wounding;
          this.#floats[start + 2 * PATH_FLOATS - 1] = PathKind.wounding;
        }
      } else if (event.event === "shot" && event.projectiles === 0) {
        const ray = { point: inSpace(event.point), speed: 900 * this.#metre, stretches: [] };
        this.#extend(ray, inSpace(event.end), step + 1, PathKind.bullet);
      }
    }
    this.#followShards(world, step);
    this.#followThrown(world, step);
    if (isTick) {
      this.#followBullets(world, step);
    }
  }

  /** Adds the stretch of the tick before `step`, and returns when it ended. One that met something took less than the tick. */
  #extend(flyer: Flyer, to: Vector3, step: number, kind: number, start = step - 1): number {
    const length = distance(flyer.point, to);
    const end = Math.min(step, start + (length * this.#tickRate) / Math.max(flyer.speed, 1e-6));
    if (length > 0 && !this.isFull) {
      const speed = flyer.speed / this.#metre;
      flyer.stretches.push(this.#floats.length);
      this.#floats.push(...flyer.point, start, speed, kind, ...to, end, speed, kind);
    }
    flyer.point = to;
    return end;
  }

  #followShards(world: World, step: number): void {
    const flying = world.counts().flying;
    const { words, count } = world.shardIds();
    const ids = words.slice(0, 2 * count);
    const { floats, stride, fields } = world.shards();
    const next = new Map<number, Flyer>();
    for (let index = 0; index < count; index++) {
      const key = keyOf({ shard: ids[2 * index], burst: ids[2 * index + 1] });
      const known = this.#shards.get(key);
      if (known === undefined && index >= flying) {
        continue;
      }
      const point = read(floats, index * stride, fields.position.size);
      const flyer = known ?? { point, speed: 0, stretches: [] };
      this.#extend(flyer, point, step, PathKind.shard);
      flyer.speed = Math.hypot(
        ...read(floats, index * stride + fields.velocity.offset, fields.velocity.size),
      );
      if (index < flying) {
        next.set(key, flyer);
      }
    }
    this.#shards = next;
  }

  #followThrown(world: World, step: number): void {
    const each = world.thrown().map(({ source, position }): [number, Flyer] => {
      const flyer = this.#thrown.get(keyOf(source)) ?? { point: inSpace(position), speed: 0, stretches: [] };
      this.#extend(flyer, inSpace(position), step, PathKind.thrown);
      return [keyOf(source), flyer];
    });
    this.#thrown = new Map(each);
  }

  #followBullets(world: World, step: number): void {
    const { floats, words, stride, count, fields } = world.tracers();
    const reached = new Map<number, number>();
    for (let at = 0; at < count * stride; at += stride) {
      const key = keyOf({ burst: words[at + fields.burst.offset], shard: words[at + fields.pellet.offset] });
      const speed = (floats[at + fields.speed_mps.offset] ?? 0) * this.#metre;
      const flyer = { point: read(floats, at, fields.from.size), speed, stretches: [] };
      const to = read(floats, at + fields.to.offset, fields.to.size);
      reached.set(key, this.#extend(flyer, to, step, PathKind.bullet, reached.get(key)));
    }
  }
}
