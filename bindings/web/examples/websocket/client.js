// Follows the server's world, and draws it on a canvas at ten pixels to a tile.

import init, { Client } from "woundline";

await init();
const client = new Client({ particles: false });
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const status = /** @type {HTMLElement} */ (document.querySelector("[role=status]"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
pen.setTransform(10, 0, 0, -10, 0, canvas.height);

const socket = new WebSocket(`ws://${location.host}`);
socket.binaryType = "arraybuffer";
socket.onmessage = (message) => client.receive(message.data);

canvas.onclick = (click) => {
  const input = new DataView(new ArrayBuffer(8));
  input.setFloat32(0, click.offsetX / 10);
  input.setFloat32(4, (canvas.height - click.offsetY) / 10);
  client.send(input.buffer);
};

/** @type {string | undefined} */
let farewell;

// A hidden tab gets no frames, so the connection is kept up by a timer.
setInterval(() => {
  client.update(performance.now());
  for (let event = client.poll(); event; event = client.poll()) {
    farewell = event.event === "left" ? event.error.message : farewell;
  }
  if (socket.readyState === WebSocket.OPEN) {
    for (let bytes = client.transmit(); bytes; bytes = client.transmit()) {
      socket.send(/** @type {Uint8Array<ArrayBuffer>} */ (bytes));
    }
  }
}, 1000 / 60);

function drawWorld() {
  const { size, solid } = client.grid();
  const colours = client.materials().map(({ colour }) => `rgb(${colour.join()})`);
  client.cells([0, 0], [size[0], size[1]]).forEach((material, at) => {
    if (material !== 0) {
      pen.fillStyle = colours[material] ?? "grey";
      pen.fillRect(at % size[0], Math.floor(at / size[0]), 1, 1);
    }
  });

  const bodies = client.bodies().map((id) => client.body(id));
  for (const { id, vitals, position: [x, y] = [0, 0] } of bodies) {
    pen.fillStyle = vitals.damage > 0 ? "tomato" : id === client.player ? "gold" : "white";
    pen.fillRect(x - 0.5, y, vitals.downed ? 4 : 1, vitals.downed ? 1 : 4);
  }

  const { floats, count, stride } = client.shards();
  pen.fillStyle = "orange";
  for (let at = 0; at < count * stride; at += stride) {
    pen.fillRect(floats[at] ?? 0, floats[at + 1] ?? 0, 0.2, 0.2);
  }
  const hurt = bodies.filter(({ vitals }) => vitals.damage > 0).length;
  return `${bodies.length} players, ${hurt} hurt, ${solid} tiles, ${count} shards`;
}

function draw() {
  pen.clearRect(0, 0, canvas.width, canvas.height);
  status.textContent = farewell ?? (client.joined ? drawWorld() : "Connecting");
  requestAnimationFrame(draw);
}
draw();
