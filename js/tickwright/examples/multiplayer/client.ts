// The page. Its address may say `?port=` for the Rust server, and `?ping=` for another round trip than 100 ms.

import RAPIER from "@dimforge/rapier3d-compat";
import { init } from "tickwright/3d";
import { initNet } from "tickwright/net";
import { PEOPLE_END, VEHICLES } from "./level.js";
import { Player } from "./player.js";

await Promise.all([RAPIER.init(), init(), initNet()]);
const asked = new URLSearchParams(location.search);
const [port, ping] = [Number(asked.get("port") ?? location.port), Number(asked.get("ping") ?? 100)];
const tally = { replays: 0, crashes: 0, bytes: 0 };
let player: Player | undefined;

const show = (id: string, text: string | number) =>
  document.getElementById(id)?.replaceChildren(String(text));
const keys = new Set<string>();
const axis = (less: string, more: string) => (Number(keys.has(more)) - Number(keys.has(less))) * 100;
let hasTakenTheWheel = false;
addEventListener("keydown", ({ code }) => (hasTakenTheWheel = keys.add(code).size > 0));
addEventListener("keyup", ({ code }) => keys.delete(code));

/** Loopback leaves nothing to predict, so each packet is made late, and one in twenty is lost. */
function worsen(deliver: () => void): void {
  if (Math.random() >= 0.05) setTimeout(deliver, ping / 2 + Math.random() * 20 - 10);
}

const socket = new WebSocket(`ws://${location.hostname}:${port}/city`);
socket.binaryType = "arraybuffer";
socket.addEventListener("close", ({ reason }) => show("status", reason || "Disconnected"));
socket.addEventListener("message", ({ data }: MessageEvent<string | ArrayBuffer>) => {
  if (typeof data === "string") {
    play((player = new Player(Number(data))));
    return;
  }
  tally.bytes += data.byteLength;
  worsen(() => player?.client.receive(data));
});

function play(own: Player): void {
  show("status", `Car ${own.car}`);
  let [first, last]: (number | undefined)[] = [];
  requestAnimationFrame(function frame(now) {
    const controls = hasTakenTheWheel
      ? ([axis("ArrowDown", "ArrowUp"), axis("ArrowRight", "ArrowLeft")] as const)
      : undefined;
    const { events, replays } = own.frame((now - (last ?? now)) / 1000, controls);
    [first, last] = [first ?? now, now];
    const packet = own.client.packet();
    worsen(() => socket.readyState === WebSocket.OPEN && socket.send(packet));
    // A crash is counted, or heard, once, however often it is replayed.
    tally.crashes += events.filter(({ impulse }) => impulse > 2000).length;
    tally.replays += +(replays.length > 0);
    for (const id of ["replays", "crashes"] as const) show(id, tally[id]);
    show("rate", (tally.bytes / (now - first + 1)).toFixed(1));
    show("hits", own.client.data()?.at(0) ?? 0);
    draw(own);
    if (socket.readyState === WebSocket.OPEN) requestAnimationFrame(frame);
  });
}

function draw({ client, level: { bodies }, car }: Player): void {
  const pen = document.querySelector("canvas")?.getContext("2d");
  if (!pen) return;
  const centre = client.pose(bodies[car]).translation;
  pen.reset();
  pen.setTransform(4, 0, 0, 4, pen.canvas.width / 2 - centre.x * 4, pen.canvas.height / 2 - centre.z * 4);
  pen.lineWidth = 0.3;
  let proxies = 0;
  bodies.forEach((body, id) => {
    if (!body.isEnabled()) return;
    const [{ translation, rotation }, isProxy] = [client.pose(body), client.isProxy(body)];
    const [length, width] = id < VEHICLES ? [4.2, 1.7] : [0.7, 0.7];
    pen.save();
    pen.translate(translation.x, translation.z);
    pen.rotate(-2 * Math.atan2(rotation.y, rotation.w));
    pen.fillStyle = pen.strokeStyle =
      id === car ? "#e2483d" : id < VEHICLES ? "#3f86d6" : id < PEOPLE_END ? "#2c9c5a" : "#999";
    pen[isProxy ? "strokeRect" : "fillRect"](-length / 2, -width / 2, length, width);
    pen.restore();
    proxies += +isProxy;
  });
  show("proxies", proxies);
}
