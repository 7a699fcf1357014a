// What prediction costs a client, and how well it does. The crate's benchmark has the same two tables.

import RAPIER from "@dimforge/rapier3d-compat";
import { init } from "tickwright";
import { initNet } from "tickwright/net";
import { printCity } from "./city.js";
import { printScale } from "./scale.js";

export async function printPrediction(rounds = 3): Promise<void> {
  await Promise.all([RAPIER.init(), init(), initNet()]);
  printCity(rounds);
  printScale(rounds);
}
