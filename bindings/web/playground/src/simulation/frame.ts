// Copies what the page draws out of a world.

import type { Instances } from "woundline";
import { facesOf } from "./faces";
import { metreOf } from "./paths";
import type { Frame, Known, Sprites } from "./protocol";
import type { Run } from "./run";

const MAX_BODIES = 100;
const NO_FACES = { corners: new Float32Array(), colours: new Uint8Array() };

function copy<K extends "shards" | "particles">({ floats, count, stride, fields }: Instances<K>): Sprites {
  return { floats: floats.slice(0, count * stride), stride, fields };
}

/** `now` names the scenery and the anatomies at this step, and `known` those that the page has. */
export function frameOf({ world, step }: Run, now: Known, known: Known): Frame {
  const [materials, ids] = [world.materials(), world.bodies()];
  const shown = ids.slice(0, MAX_BODIES);
  const names = { ...now, bodies: `${now.bodies} ${shown.join()}` };
  const cells = names.cells === known.cells ? undefined : (facesOf(world, materials) ?? null);
  const notes = [
    ids.length > MAX_BODIES && `Only the first ${MAX_BODIES} of ${ids.length} bodies are drawn.`,
    cells === null && "This grid is too large to draw. It is simulated all the same.",
  ];
  return {
    step,
    seconds: world.seconds,
    is3d: world.is3d,
    metre: metreOf(world),
    materials,
    bodies: shown.map((id) => world.body(id)),
    loose: world.looseParts().slice(0, 10 * MAX_BODIES),
    cover: world.cover(),
    thrown: world.thrown(),
    shards: copy(world.shards()),
    particles: {
      lit: copy(world.particles("lit")),
      glowing: copy(world.particles("glowing")),
      sparks: copy(world.particles("sparks")),
    },
    notes: notes.filter((note) => typeof note === "string"),
    known: names,
    meshes: names.meshes === known.meshes ? undefined : world.meshes().map((id) => world.mesh(id)),
    cells: cells === null ? { opaque: NO_FACES, clear: NO_FACES } : cells,
    solids: names.bodies === known.bodies ? undefined : new Map(shown.map((id) => [id, world.solids(id)])),
  };
}
