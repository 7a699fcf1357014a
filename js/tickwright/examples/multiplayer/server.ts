// The city behind a WebSocket, and the page. It listens on loopback, on the port that it is given.

import { fileURLToPath } from "node:url";
import RAPIER from "@dimforge/rapier3d-compat";
import { init } from "tickwright/3d";
import { initNet } from "tickwright/net";
import { build, preview } from "vite";
import { type WebSocket, WebSocketServer } from "ws";
import { City } from "./city.js";

/** A player takes the first of these that is free. */
const PLAYERS_CARS = [47, 44, 52, 29];

await Promise.all([RAPIER.init(), init(), initNet()]);
const city = new City();

function welcome(socket: WebSocket): void {
  socket.on("error", () => socket.terminate());
  const car = PLAYERS_CARS.find((one) => [...city.seats].every((seat) => seat.car !== one));
  if (car === undefined) {
    socket.close(1013, "Every car is taken");
    return;
  }
  const seat = city.join(car, (packet) => socket.send(packet));
  socket.send(String(car));
  socket.on("close", () => city.seats.delete(seat));
  socket.on("message", (packet: Buffer) => {
    try {
      seat.connection.receive(packet);
    } catch {
      socket.close(1007, "That is not a client's packet");
    }
  });
}

// One tick at a time, so that the sockets are served between any two, even by a server that can't keep up.
let due = performance.now();
setInterval(() => {
  if (due > performance.now()) return;
  // The city waits for its first player, and does not catch up on more than a tenth of a second.
  due = Math.max(due, performance.now() - 100) + 1000 / 60;
  if (city.seats.size > 0) city.tick();
}, 1);

const root = fileURLToPath(new URL(".", import.meta.url));
const port = Number(process.argv.at(2) ?? 5174);
// The page is built first. Compiling it on request, between the ticks of a game, would keep a late joiner waiting.
await build({ root, logLevel: "error" });
const pages = await preview({ root, logLevel: "warn", preview: { host: "127.0.0.1", port } });
const sockets = new WebSocketServer({ noServer: true, maxPayload: 2048 });
pages.httpServer.on("upgrade", (...[request, socket, head]: Parameters<typeof sockets.handleUpgrade>) => {
  if (request.url === "/city") sockets.handleUpgrade(request, socket, head, welcome);
});
console.log(`Open ${pages.resolvedUrls?.local[0]}`);
