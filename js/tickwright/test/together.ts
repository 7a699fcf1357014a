// Runs this folder's tests in one process, since compiling rapier.js anew for each costs more than they do.
// Those in alone/ each need a process in which nothing has been loaded.

import { readdirSync } from "node:fs";
// Loads both builds first: two calls of `init` at once would each make an instance, and the later would win.
import "./support/stage.js";

const files = readdirSync(new URL(".", import.meta.url)).filter((name) => name.endsWith(".test.ts"));
await Promise.all(files.map((name) => import(`./${name}`)));
