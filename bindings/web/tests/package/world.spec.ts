import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import init, {
  Client,
  CommandConsole,
  Creature,
  Replay,
  Server,
  selfTest,
  World,
  WoundlineError,
} from "woundline";
import { inRepository, native, nativeHash } from "../native";

test.beforeAll(() => init());

const shipped = (path: string) => readFileSync(inRepository(`scenarios/${path}`));
const steps = (world: World, count: number) => Array.from({ length: count }, () => world.step());

function field(is3d: boolean) {
  const world = new World({ seed: 3 });
  if (is3d) {
    world.newLevel({ size: [64, 16, 64] });
    world.fill("rock", [0, 0, 0], [63, 3, 63]);
  } else {
    world.fill("rock", [0, 0], [255, 7]);
  }
  const at = (x: number, up = 0) => (is3d ? [4 + x, 1 + up, 8] : [40 + x / 0.45, 8 + up / 0.45]);
  const way = is3d ? [-1, 0, 0] : [-1, 0];
  return { world, at, way, body: world.spawn(new Creature("human"), at(0), { name: "al", tag: 5 }) };
}

test("the self-test passes, with and without SIMD", () => {
  expect(selfTest().simd).toEqual(["scalar", "simd128"]);
});

for (const name of ["breach.wl", "firefight.wl", "creatures.wl"]) {
  test(`${name} gives the command line's records and hash`, () => {
    const world = new World();
    const files = (path: string) => shipped(path.endsWith(".tsx") ? "maps/materials.tsx" : path);
    const { records } = new CommandConsole().run(world, shipped(name), files);
    const theirs = native(["run", inRepository(`scenarios/${name}`)]);
    expect(world.hash()).toBe(theirs.pop()?.hash);
    const shared = ({ sentence, simd, ...fields }: Record<string, unknown>) => fields;
    expect(records.map(shared)).toEqual(theirs.map(shared));
  });
}

test("saves and replays go both ways", () => {
  const [save, replay] = [test.info().outputPath("a.save"), test.info().outputPath("a.replay")];
  const text =
    "map 16 4 16\nfill rock 0,0,0 16,1,16\nspawn al 4,1,8\nshrapnel_explode grenade 6,1.1,8\nwait 0.1\n";
  const hash = nativeHash(["run", "-", "--record", replay], `${text}save "${save}"`);

  const ours = new World();
  ours.startRecording();
  new CommandConsole().run(ours, text);
  const recorded = ours.finishRecording();
  expect(Buffer.from(ours.save()).equals(readFileSync(save))).toBe(true);

  const world = new World();
  const played = new Replay(readFileSync(replay), world);
  while (played.step(world)) {}
  expect([world.hash(), played.divergence(), played.isCutOff]).toEqual([hash, undefined, false]);
  writeFileSync(replay, recorded);
  expect(nativeHash(["replay", replay])).toBe(hash);
});

for (const is3d of [false, true]) {
  const kind = is3d ? "3D" : "2D";

  test(`in ${kind}, a shot wounds through cover`, () => {
    const { world, at, way, body } = field(is3d);
    const [low, high] = [at(2, 0), at(2.05, 2)];
    const centre = low.map((each, axis) => (each + (high[axis] ?? 0)) / 2) as [number, number];
    const size = (is3d ? [0.05, 2, 2] : [0.1, 4]) as [number, number];
    world.addShape({ kind: "box", centre, size }, { material: "plank" });
    world.poseBody(body, at(0), 0, "standing");
    world.wear(body, "vest");
    world.fire("rifle_762", at(5, 1.2), way, { instigator: 9 });
    steps(world, 60);

    const hit = world.events().find((event) => event.event === "hit" && event.part);
    expect(hit).toMatchObject({
      body: { id: body, name: "al", tag: 5 },
      through: ["plank"],
      source: { instigator: 9 },
    });
    expect(JSON.parse(JSON.stringify(world.events()))).toHaveLength(world.events().length);
    expect(world.autopsy(body).attackers[0]?.instigator).toBe(9);
    expect(world.xray(body, 300, 300)?.marks.some((mark) => mark.kind === "line")).toBe(true);
    expect(world.cover()).toHaveLength(1);
    expect(world.castShapes(at(1, 1.2), at(-1, 1.2))?.body).toBe(body);
    expect(world.castRay(at(1, 1), at(1, -0.5))?.normal[1]).toBe(1);
  });

  test(`in ${kind}, the instance buffers hold the shards, and rollback is exact`, () => {
    const { world, at } = field(is3d);
    const snapshot = world.snapshot();
    const blast = () => {
      const { launched } = world.explode("mine", at(3, 0.2));
      steps(world, 3);
      return [launched, world.hash()];
    };
    const first = blast();
    const { count, stride, fields } = world.shards();
    expect([stride, fields.position.size]).toEqual(is3d ? [12, 3] : [10, 2]);
    const { records } = new CommandConsole().run(world, "shrapnel_list");
    const listed = records.find((record) => record.event === "shard");
    const all = Array.from({ length: count }, (_, index) => world.shards().floats[index * stride]);
    expect(all).toContain(Math.fround(listed?.x as number));
    expect(world.shardIds().count).toBe(count);
    const particles = world.particles("lit");
    expect(particles.stride).toBe(is3d ? 10 : 8);
    expect(particles.bytes[4 * particles.fields.colour.offset + 3]).toBeGreaterThan(0);
    world.restore(snapshot);
    expect(blast()).toEqual(first);
  });

  test(`in ${kind}, a client gets outward signs and datagrams, and hits what it shows`, () => {
    const { world, at, body } = field(is3d);
    const [server, client] = [new Server(world, { pose_rate: 20 }), new Client({ seed: 3 })];
    const id = server.connect();
    expect(() => server.setInterest(id, { bytes_per_s: 1 })).toThrow(/budget/);
    server.setInterest(id, { place: at(0), range: 50, bytes_per_s: 9000, patients: [] });
    server.useDatagrams(id, 1200);
    world.setHistory(0.5);
    let datagrams = 0;
    for (let frame = 0; frame < 90; frame++) {
      world.moveBody(body, at(frame / 10));
      world.step();
      server.update(world, (frame * 1000) / 60);
      if (server.poll()?.event === "hello") server.admit(id, "player");
      for (let bytes = server.transmit(id); bytes; bytes = server.transmit(id)) client.receive(bytes);
      for (let bytes = server.transmitDatagram(id); bytes; bytes = server.transmitDatagram(id), datagrams++)
        client.receiveDatagram(bytes);
      client.update((frame * 1000) / 60);
      server.receive(id, client.transmit() ?? "");
    }
    const seen = client.body(body);
    expect([datagrams > 10, seen.is_outward_only, seen.vitals.blood_ml, seen.signs.skin]).toEqual([
      true,
      true,
      0,
      "normal",
    ]);
    const above = Array.from(seen.position ?? [], (each, axis) => (axis === 1 ? each + 5 : each));
    expect(world.beginLagCompensation(client.poseTick)).toBeCloseTo(client.poseTick);
    world.shoot("rifle", above, is3d ? [0, -1, 0] : [0, -1]);
    world.endLagCompensation();
    world.step();
    expect(world.vitals(body).damage).toBeGreaterThan(0);
  });

  test(`in ${kind}, a client follows a server, in pieces of any size`, () => {
    const { world, at, body } = field(is3d);
    const [server, client] = [new Server(world), new Client({ credentials: "ticket", seed: 3 })];
    const [id, hidden] = [server.connect(), world.spawn(new Creature("human"), at(8))];
    const seen: string[] = [];
    for (let frame = 0; frame < 600; frame++) {
      if (frame === 30) {
        world.explode("mine", at(0.5, 0.2));
        client.send("hello");
        client.command("examine al");
      }
      world.step();
      server.update(world, (frame * 1000) / 60, (_, each) => each !== hidden);
      world.clearEvents();
      for (let event = server.poll(); event; event = server.poll()) {
        if (event.event === "hello") {
          server.admit(id, "player");
          server.setPlayer(id, body);
        }
        seen.push("credentials" in event ? `${Buffer.from(event.credentials)}` : event.event);
      }
      for (let bytes = server.transmit(id); bytes; bytes = server.transmit(id)) {
        client.receive(bytes.subarray(0, 3));
        client.receive(bytes.subarray(3));
      }
      server.receive(id, client.transmit() ?? "");
      client.update((frame * 1000) / 60);
      for (let event = client.poll(); event; event = client.poll()) {
        seen.push(event.event === "world" ? event.happened.event : event.event);
      }
    }
    expect(seen).toEqual(
      expect.arrayContaining(["ticket", "joined", "input", "answer", "explosion", "wounded"]),
    );
    expect([client.player, client.bodies(), client.grid()]).toEqual([body, [body], world.grid()]);
    expect(client.shards().count).toBe(world.shards().count);
    expect(client.vitals(body).damage).toBeCloseTo(world.vitals(body).damage, -1);
  });
}

test("bodies alone take blows, and a tourniquet saves one", () => {
  const world = new World({ ballistics: false });
  const body = world.spawn(new Creature("human"));
  const leg = world.findPart(body, "leg_left");
  expect(world.strike(leg, "knife", { side: "front" }).path).toContain("leg_left");
  world.addWound(leg, "arterial");
  expect(world.forecast(body).cause).toBe("blood_loss");
  expect(world.forecast(body, [{ part: leg, treatment: "tourniquet" }]).death_s).toBeUndefined();
  world.treat(leg, "tourniquet");
  const other = new World();
  expect(
    other.body(other.loadBody(world.saveBody(body), [5, 5])).parts.find((part) => part.tourniquet)?.name,
  ).toBe("leg_left");
  world.sever(leg);
  expect(world.looseParts().map((part) => part.name)).toContain("leg_left");
});

test("levels load from bytes", () => {
  const world = new World();
  const files = { "materials.tsx": shipped("maps/materials.tsx") };
  world.loadMap("outpost.tmx", shipped("maps/outpost.tmx"), { files });
  expect([world.is3d, world.grid().solid > 1000, world.places().length > 0]).toEqual([false, true, true]);
  world.loadMap("outpost.tmx", shipped("maps/outpost.tmx"), { files, plan: true });
  expect(world.is3d).toBe(true);
  expect(world.loadMap("house.obj", shipped("maps/house.obj"))).toEqual([]);
  const [id = 0] = world.meshes();
  const mesh = world.mesh(id);
  world.removeMesh(id);
  expect(world.castRay([3, 2, 3], [3, 4, 3])).toBeUndefined();
  expect(world.addMesh(mesh)).toBe(world.castRay([3, 2, 3], [3, 4, 3])?.mesh);
  world.writeCells([0, 0, 0], [2, 1, 1], [0, 3]);
  expect([...world.cells([0, 0, 0], [2, 1, 1])]).toEqual([0, 3]);
});

test("bad input throws its cause, and the world goes on unchanged", () => {
  const { world, body } = field(false);
  const freed = new Creature("human");
  freed.free();
  const wrong = (value: unknown) => value as never;
  const cases: [() => unknown, RegExp][] = [
    [() => world.explode("mien", [1, 1]), /did you mean `mine`/],
    [() => world.explode("mine", [Number.NaN, 1]), /finite/],
    [() => world.explode("mine", [1, 1, 1]), /2D/],
    [() => world.explode("mine", wrong("1,1")), /the origin must be an array, not the text/],
    [() => world.explode("mine", wrong([1, "2"])), /must be a number/],
    [() => world.explode(wrong(7), [1, 1]), /must be a string, not 7/],
    [() => world.explode("mine", [1, 1], wrong({ instigater: 1 })), /did you mean `instigator`/],
    [() => world.newMap(-1, 5), /the width/],
    [() => world.newMap(2.5, 5), /whole number/],
    [() => world.newMap(1e6, 1e6), /limit|8192/],
    [() => world.vitals(body + 4), /stale|gone/],
    [() => world.vitals(wrong(undefined)), /a body's id/],
    [() => world.moveBody(body, [1]), /\[x, y\]/],
    [() => world.load(new Uint8Array(9)), /save/],
    [() => world.load(wrong({})), /Uint8Array/],
    [() => world.loadMap("a.glb", "glTF"), /cut off/],
    [() => world.loadMap("a.fbx", ""), /\.glb/],
    [() => world.cells([0, 0], [4e9, 1]), /past the grid/],
    [() => world.advance(-1), /time|seconds/],
    [() => new World({ settings: "world.tick_rat = 1" }), /line 1.*tick_rate/],
    [
      () =>
        new CommandConsole().run(world, "map a.obj", () => {
          throw new Error("no disk");
        }),
      /no disk/,
    ],
    [() => new CommandConsole().run(world, "map constructor.obj", {}), /not among the files/],
  ];
  const hash = world.hash();
  for (const [call, cause] of cases) {
    expect(call, String(call)).toThrow(WoundlineError);
    expect(call, String(call)).toThrow(cause);
  }
  expect(() => world.spawn(freed)).toThrow(/moved/);
  expect(() => world.spawn(wrong("human"))).toThrow(/Creature/);
  expect(world.hash()).toBe(hash);
  world.step();
  expect(world.tick).toBe(1);
});

test("an error names its line, and the word in it", () => {
  const failing = () => new CommandConsole().run(new World(), "wait 1\nspawn é humen");
  expect(failing).toThrow(
    expect.objectContaining({
      kind: "unknown_name",
      place: expect.objectContaining({ line: 2, start: 8, end: 13 }),
    }),
  );
});

test("a frame makes no garbage", () => {
  const script = inRepository("bindings/web/tests/package/garbage.js");
  const flags = ["--expose-gc", "--min-semi-space-size=64", "--max-semi-space-size=64"];
  const bytes = JSON.parse(execFileSync(process.execPath, [...flags, script], { encoding: "utf8" }));
  // The last makes an object in each frame, which shows that the count would see one.
  expect(bytes.flat).toBeLessThan(1);
  expect(bytes.deep).toBeLessThan(1);
  expect(bytes.control).toBeGreaterThan(16);
});

test("a medic sees the signs of a condition, and is advised what to do", () => {
  const world = new World({ ballistics: false });
  const body = world.spawn(new Creature("human"), [0, 0]);
  world.addWound(world.findPart(body, "lung_left"), "pneumothorax");
  world.setExposure(body, "water", 5);
  new CommandConsole().run(world, "wait 300");
  expect(world.vitals(body).conditions).toEqual(["pneumothorax"]);
  expect(world.signs(body)).toMatchObject({ uneven_chest: true, breaths: "laboured" });
  const advice = world.advice(body);
  expect(advice[0]).toMatchObject({ treatment: "needle" });
  expect([world.forecast(body).cause, world.forecast(body, advice).cause]).toEqual([
    "pneumothorax",
    undefined,
  ]);
  expect(() => world.transfuse(body, 500, "salin")).toThrow(/saline/);
  expect(() => world.treat(body, "needle")).toThrow(/is a body's id, not a part's id/);
});
