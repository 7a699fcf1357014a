import RAPIER2 from "@dimforge/rapier2d";
import RAPIER3 from "@dimforge/rapier3d";
import { headOn } from "./head-on.js";

const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
const fromWorker = new Promise((resolve, reject) => {
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = reject;
});
const results = await Promise.all([headOn(RAPIER2), headOn(RAPIER3), fromWorker]);
document.body.append(
  Object.assign(document.createElement("output"), { textContent: JSON.stringify(results) }),
);
