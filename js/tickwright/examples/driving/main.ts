// A driving game. All that it has to do with tickwright is in this file.

import RAPIER from "@dimforge/rapier3d-compat";
import { applyPose, doctor, init, Ticker } from "tickwright/3d";
import { Game, layers } from "./game.js";
import { View } from "./view.js";

await Promise.all([RAPIER.init(), init()]);

const game = new Game();
const ticker = new Ticker(RAPIER, game.world);
for (const { message, fix } of doctor(ticker, { layers })) console.warn(`${message}: ${fix}`);
const start = ticker.save();

const view = new View();
const meshes = game.things.map((thing) => ({ body: thing.body, mesh: view.add(thing) }));
let score = { crashes: 0, overlap: 0 };

const keys = new Set<string>();
const held = (...codes: string[]) => Number(codes.some((code) => keys.has(code)));
addEventListener("keyup", ({ code }) => keys.delete(code));
addEventListener("blur", () => keys.clear());
addEventListener("keydown", ({ code, repeat }) => {
  keys.add(code);
  if (repeat || (code !== "KeyP" && code !== "KeyR")) return;
  if (code === "KeyP") ticker.setSettings({ policy: ticker.settings.policy === "local" ? "plain" : "local" });
  ticker.restore(start);
  score = { crashes: 0, overlap: 0 };
});

function show(id: string, text: string | number): void {
  document.getElementById(id)?.replaceChildren(String(text));
}

let last: number | undefined;
function draw(now: number): void {
  const frame = ticker.advance((now - (last ?? now)) / 1000, ({ dt }) => {
    // Once a tick, however the tick is cut.
    const throttle = held("ArrowUp", "KeyW") - held("ArrowDown", "KeyS");
    game.drive({ throttle, steer: held("ArrowLeft", "KeyA") - held("ArrowRight", "KeyD") }, dt);
    for (const car of game.traffic) {
      const contact = game.player.collider(0).contactCollider(car.collider(0), 0);
      score.overlap = Math.max(score.overlap, -(contact?.distance ?? 0));
    }
  });
  last = now;

  for (const { kind, a, b, impulse } of frame.events) {
    if (kind === "contact_began" && impulse > 5000 && [a.body, b.body].includes(game.player)) score.crashes++;
  }
  for (const { body, mesh } of meshes) applyPose(mesh, ticker.pose(body));
  view.render(ticker.pose(game.player).translation);

  const { x, z } = game.player.linvel();
  show("speed", Math.round(Math.hypot(x, z) * 3.6));
  show("crashes", score.crashes);
  show("policy", ticker.settings.policy);
  show("overlap", (score.overlap * 100).toFixed(1));
  requestAnimationFrame(draw);
}
requestAnimationFrame(draw);
