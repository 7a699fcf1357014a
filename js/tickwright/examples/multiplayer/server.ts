// The authoritative server, which also serves the page. It listens on loopback, on the port that it is given.

import { fileURLToPath } from "node:url";
import RAPIER from "@dimforge/rapier3d-compat";
import { init, serverState, Ticker } from "tickwright/3d";
import { createServer } from "vite";
import { type WebSocket, WebSocketServer } from "ws";
import { buildRink, drive, type ToClient, type ToServer } from "./rink.js";

/** Milliseconds that are added each way, since loopback leaves nothing to predict. */
const DELAY = 50;
/** Inputs that may wait for a tick. A client that sends faster loses the oldest. */
const BACKLOG = 10;

await Promise.all([RAPIER.init(), init()]);
const { world, cars } = buildRink();
const ticker = new Ticker(RAPIER, world);
const players = new Map<number, { socket: WebSocket; inputs: ToServer[]; applied: number }>();

function send(socket: WebSocket, message: ToClient): void {
  setTimeout(() => socket.send(JSON.stringify(message)), DELAY);
}

function parse(text: string): ToServer | undefined {
  try {
    const {
      number,
      push: { x, z },
    } = JSON.parse(text) as ToServer;
    const valid =
      Number.isSafeInteger(number) &&
      number > 0 &&
      [x, z].every((part) => Number.isFinite(part) && Math.abs(part) <= 1);
    return valid ? { number, push: { x, z } } : undefined;
  } catch {
    return undefined;
  }
}

function seat(socket: WebSocket): void {
  socket.on("error", () => socket.terminate());
  const free = [...cars.keys()].find((car) => !players.has(car));
  if (free === undefined) {
    socket.close(1013, "Every car is taken");
    return;
  }
  const player = { socket, inputs: [] as ToServer[], applied: 0 };
  players.set(free, player);
  send(socket, { seat: free });
  socket.on("close", () => players.delete(free));
  socket.on("message", (data: Buffer) => {
    const input = parse(data.toString());
    if (input) setTimeout(() => (player.inputs = [...player.inputs, input].slice(-BACKLOG)), DELAY);
    else socket.close(1007, "That is not an input");
  });
}

let last = performance.now();
setInterval(() => {
  const now = performance.now();
  const { reports } = ticker.advance((now - last) / 1000, () => {
    for (const [id, car] of cars) {
      const player = players.get(id);
      const input = player?.inputs.shift();
      if (!player || !input) continue;
      drive(car, input.push);
      player.applied = input.number;
    }
  });
  last = now;
  if (!reports.some(({ tick }) => tick % 3 === 0)) return;
  for (const { socket, applied } of players.values())
    send(socket, { state: serverState(ticker, cars, applied) });
}, 4);

const root = fileURLToPath(new URL(".", import.meta.url));
const port = Number(process.argv.at(2) ?? 5174);
const pages = await createServer({ root, logLevel: "warn", server: { host: "127.0.0.1", port } });
const sockets = new WebSocketServer({ noServer: true, maxPayload: 256 });
pages.httpServer?.on("upgrade", (...[request, socket, head]: Parameters<typeof sockets.handleUpgrade>) => {
  if (request.url === "/rink") sockets.handleUpgrade(request, socket, head, seat);
});
await pages.listen();
console.log(`Open ${pages.resolvedUrls?.local[0]}`);
