import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const addon = createRequire(import.meta.url).resolve("three/addons/physics/RapierPhysics.js");

/** Where three.js's addon imports rapier.js from. Tests map it to the installed copy, which must be of its version. */
export const ADDON_RAPIER =
  /'(https:[^']*rapier3d-compat@0\.21\.[^']*)'/.exec(readFileSync(addon, "utf8"))?.[1] ??
  assert.fail("three.js's addon no longer imports rapier.js 0.21 by its address");
