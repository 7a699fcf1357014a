import RAPIER from "@dimforge/rapier2d-compat";
import { headOn } from "./head-on.js";

await RAPIER.init();
console.log(JSON.stringify(await headOn(RAPIER)));
