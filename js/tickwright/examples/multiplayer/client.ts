// A browser client that predicts its own car and those near it.

import RAPIER from "@dimforge/rapier3d-compat";
import { init, Predictor, Ticker } from "tickwright/3d";
import { buildRink, CAR, drive, type Push, RINK, type ToClient, type ToServer } from "./rink.js";

await Promise.all([RAPIER.init(), init()]);
const { world, cars } = buildRink();
const ticker = new Ticker(RAPIER, world);
const tally = { confirmed: 0, crashes: 0, corrections: 0, largest: 0 };
let predictor: Predictor<RAPIER.World, Push> | undefined;

const show = (id: string, text: string | number) =>
  document.getElementById(id)?.replaceChildren(String(text));
const keys = new Set<string>();
const axis = (less: string, more: string) => Number(keys.has(more)) - Number(keys.has(less));
addEventListener("keydown", ({ code }) => keys.add(code));
addEventListener("keyup", ({ code }) => keys.delete(code));

const socket = new WebSocket(`ws://${location.host}/rink`);
socket.addEventListener("close", ({ reason }) => show("status", reason || "Disconnected"));
socket.addEventListener("message", ({ data }: MessageEvent<string>) => {
  const message = JSON.parse(data) as ToClient;
  if ("seat" in message) play(message.seat);
  else if (predictor?.receive(message.state)) tally.confirmed = message.state.input;
});

function play(seat: number): void {
  const own = cars.get(seat);
  if (!own) throw new Error(`there is no car ${seat}`);
  const ahead = new Predictor(ticker, {
    bodies: cars,
    player: seat,
    apply: (push: Push) => drive(own, push),
    onCorrection({ distance }) {
      tally.corrections++;
      tally.largest = Math.max(tally.largest, distance);
    },
  });
  predictor = ahead;
  show("status", `Car ${seat + 1}`);

  let last: number | undefined;
  requestAnimationFrame(function frame(now) {
    const { events } = ticker.advance((now - (last ?? now)) / 1000, () => {
      const push = { x: axis("ArrowLeft", "ArrowRight"), z: axis("ArrowUp", "ArrowDown") };
      socket.send(JSON.stringify({ number: ahead.predict(push), push } satisfies ToServer));
    });
    last = now;
    // A crash is counted, or heard, once, however often it is replayed.
    tally.crashes += events.filter(({ kind, a, b }) => kind === "contact_began" && a.body && b.body).length;
    draw(ahead, own);
    if (socket.readyState === WebSocket.OPEN) requestAnimationFrame(frame);
  });
}

function draw(ahead: Predictor<RAPIER.World, Push>, own: RAPIER.RigidBody): void {
  const pen = document.querySelector("canvas")?.getContext("2d");
  if (!pen) return;
  pen.setTransform(10, 0, 0, 10, RINK.x * 10, RINK.z * 10);
  pen.fillStyle = "#e6eef5";
  pen.fillRect(-RINK.x, -RINK.z, RINK.x * 2, RINK.z * 2);
  pen.lineWidth = 0.15;
  for (const car of cars.values()) {
    const { translation, rotation } = ahead.pose(car);
    pen.save();
    pen.translate(translation.x, translation.z);
    pen.rotate(-2 * Math.atan2(rotation.y, rotation.w));
    pen.fillStyle = car === own ? "#e2483d" : "#3f86d6";
    pen[ahead.isProxy(car) ? "strokeRect" : "fillRect"](-CAR.x, -CAR.z, CAR.x * 2, CAR.z * 2);
    pen.restore();
  }
  for (const id of ["confirmed", "crashes", "corrections"] as const) show(id, tally[id]);
  show("east", (own.translation().x + RINK.x).toFixed(0));
  show("largest", (tally.largest * 100).toFixed(1));
  show("proxies", [...cars.values()].filter((car) => ahead.isProxy(car)).length);
}
