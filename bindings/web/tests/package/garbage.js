// Prints the bytes that a frame adds to the heap, in a process whose young generation never fills.

import init, { Creature, World } from "woundline";

await init();
const FRAMES = 3000;

function measure(is3d, more = () => {}) {
  const world = new World({ settings: "shards.capacity = 300" });
  const feet = is3d ? [4.5, 1, 4.5] : [40.5, 8];
  if (is3d) {
    world.newLevel({ size: [64, 16, 64] });
    world.fill("bedrock", [0, 0, 0], [63, 3, 63]);
  } else {
    world.fill("bedrock", [0, 0], [255, 7]);
  }
  const body = world.spawn(new Creature("human"), feet);
  let drawn = 0;
  const frames = (count) => {
    for (let frame = 0; frame < count; frame++) {
      world.poseBody(body, feet, frame & 127, "crouching");
      world.moveBody(body, feet);
      world.advance(1 / 60);
      drawn += world.shards().count + world.particles("lit").count + world.particles("sparks").count;
      drawn += world.tracers().count + world.events().length;
      world.clearEvents();
      more(world, body);
    }
  };
  const run = () => {
    world.explode("mine", is3d ? [12, 1.2, 12] : [200, 8.5]);
    world.clearEvents();
    globalThis.gc();
    const before = process.memoryUsage().heapUsed;
    frames(FRAMES);
    return (process.memoryUsage().heapUsed - before) / FRAMES;
  };
  // The first runs warm up the compiler, whose work is on the heap too.
  const least = Math.min(...Array.from({ length: 8 }, run));
  return drawn > 0 ? least : Number.NaN;
}

console.log(
  JSON.stringify({
    flat: measure(false),
    deep: measure(true),
    control: measure(false, (world, body) => world.vitals(body)),
  }),
);
