// A grenade goes off two metres from a person. Run it with: node examples/grenade.js

import init, { Creature, World } from "woundline";

await init();
const world = new World({ seed: 7 });
world.newLevel();
world.addMesh({
  vertices: [-50, 0, -50, 50, 0, -50, 50, 0, 50, -50, 0, 50],
  triangles: [0, 2, 1, 0, 3, 2],
  materials: ["concrete"],
});
const player = world.spawn(new Creature("human"), [2, 0, 0], { name: "alice" });
world.explode("grenade", [0, 0.1, 0]);

for (let frame = 0; frame < 600; frame++) {
  world.advance(1 / 60);
  for (const event of world.events()) {
    if (event.event === "track") {
      console.log(`${event.body.name} is hit: ${event.path.join(" > ")}`);
    }
  }
  world.clearEvents();
}
console.log(`${world.shards().count} fragments; ${world.vitals(player).blood_lost_ml.toFixed(0)} mL lost`);
