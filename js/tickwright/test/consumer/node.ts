import RAPIER from "@dimforge/rapier2d-compat";
import { Ticker } from "tickwright";
import { applyFix, examine } from "tickwright/doctor";
import { headOn } from "./head-on.js";

await RAPIER.init();
console.log(JSON.stringify(await headOn(RAPIER)));

const ticker = new Ticker(RAPIER, new RAPIER.World({ x: 0, y: 0 }));
const shot = ticker.world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setLinvel(900, 0));
ticker.world.createCollider(RAPIER.ColliderDesc.ball(0.1), shot);
for (const fix of examine(ticker, { seconds: 0.5 })[0].proof?.fixes ?? []) applyFix(ticker, fix);
ticker.tick();
if (shot.linvel().x !== 900) throw new Error("the doctor's fix did not lift the cap on speed");
