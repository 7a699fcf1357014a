import RAPIER from "@dimforge/rapier3d-compat";
import { headOn } from "./head-on.js";

await RAPIER.init();
postMessage(await headOn(RAPIER));
