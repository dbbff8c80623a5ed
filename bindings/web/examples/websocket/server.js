// A world that pages share over WebSockets. Run it with: node examples/websocket/server.js [PORT]

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import init, { Creature, Server, World, WoundlineError } from "woundline";
import { WebSocketServer } from "ws";

await init();
const world = new World({ particles: false });
world.newMap(96, 40);
world.fill("bedrock", [0, 0], [95, 1]);
world.fill("dirt", [0, 2], [95, 7]);
const [server, human] = [new Server(world), new Creature("human")];

/** @type {Map<number, { socket: import("ws").WebSocket, body?: number, ready_ms: number }>} */
const players = new Map();

/** @param {import("woundline").ServerEvent} event */
function handle(event) {
  const player = players.get(event.client);
  if (player === undefined) {
    return;
  }
  if (event.event === "hello") {
    // A game would check `event.credentials` here.
    server.admit(event.client, "player");
    player.body = world.spawn(human, [8 + ((event.client * 19) % 80), 8], { tag: event.client });
    server.setPlayer(event.client, player.body);
  } else if (event.event === "input" && event.bytes.length === 8 && performance.now() >= player.ready_ms) {
    // An input is the point at which to set off a mine.
    const input = new DataView(event.bytes.buffer);
    player.ready_ms = performance.now() + 250;
    world.explode("mine", [input.getFloat32(0), input.getFloat32(4)], { instigator: event.client });
  } else if (event.event === "left") {
    flush(event.client, player.socket);
    player.socket.close();
    players.delete(event.client);
    if (player.body !== undefined) {
      world.despawn(player.body);
    }
  }
}

/**
 * Bytes for a slow client wait in the server, which drops the client if they pile up.
 *
 * @param {number} client
 * @param {import("ws").WebSocket} socket
 */
function flush(client, socket) {
  while (socket.bufferedAmount < 1 << 18) {
    const bytes = server.transmit(client);
    if (bytes === undefined) {
      return;
    }
    socket.send(bytes);
  }
}

/**
 * A call that is refused changes nothing, so the world goes on.
 *
 * @param {() => void} work
 * @param {(reason: string) => void} onRefusal
 */
function attempt(work, onRefusal) {
  try {
    work();
  } catch (error) {
    if (!(error instanceof WoundlineError)) {
      throw error;
    }
    onRefusal(error.message);
  }
}

let last = performance.now();
setInterval(() => {
  const now = performance.now();
  world.advance((now - last) / 1000);
  last = now;
  server.update(world, now);
  world.clearEvents();
  for (let event = server.poll(); event; event = server.poll()) {
    attempt(handle.bind(null, event), (reason) => console.error(`an input was refused: ${reason}`));
  }
  for (const [client, { socket }] of players) {
    flush(client, socket);
  }
}, 1000 / 60);

const TYPES = new Map([
  ["html", "text/html"],
  ["js", "text/javascript"],
  ["wasm", "application/wasm"],
]);

// It serves the page and the package too. A game would leave that to its own host.
const http = createServer(async (request, response) => {
  const path = request.url === "/" ? "/index.html" : (request.url ?? "");
  const [, inPackage, name, ending = ""] = path.match(/^\/(woundline\/)?((?:wasm\/)?\w+\.(\w+))$/) ?? [];
  const folder = inPackage ? import.meta.resolve("woundline") : import.meta.url;
  const file = name && TYPES.has(ending) && (await readFile(new URL(name, folder)).catch(() => undefined));
  response.writeHead(file ? 200 : 404, { "content-type": TYPES.get(ending) ?? "text/plain" }).end(file || "");
});

new WebSocketServer({ server: http, maxPayload: 1 << 16 }).on("connection", (socket) => {
  socket.on("error", () => socket.terminate());
  const join = () => {
    const client = server.connect();
    players.set(client, { socket, ready_ms: 0 });
    socket.on("message", (bytes) => server.receive(client, /** @type {Buffer} */ (bytes)));
    socket.on("close", () => server.disconnect(client, "the socket closed"));
  };
  attempt(join, () => socket.close(1013, "the server is full"));
});

http.listen(Number(process.argv[2] ?? 8080), "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (http.address());
  console.log(`Open http://127.0.0.1:${port}/ in two windows.`);
});
