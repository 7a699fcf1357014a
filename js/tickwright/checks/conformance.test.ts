// Runs the cases that every host must pass. `conformance/README.md`, at the root of the repository, has their format.
// `TICKWRIGHT_POLICY` runs them under another policy.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Policy } from "tickwright";
import { allCases } from "./conformance/cases.js";
import { unmet } from "./conformance/expectations.js";
import { broken } from "./conformance/laws.js";

/** The optional features that this host has. */
const CAPABILITIES: readonly string[] = [];

for (const { name, needs, expand } of allCases()) {
  const lacking = needs.filter((need) => !CAPABILITIES.includes(need));
  test(name, { skip: lacking.length > 0 && `needs ${lacking.join(", ")}` }, () => {
    const scene = expand();
    const policy = (process.env.TICKWRIGHT_POLICY as Policy | undefined) ?? scene.settings.policy;
    const faults = [
      ...(scene.expect.length > 0 ? unmet(scene, policy) : []),
      ...scene.laws.flatMap(({ laws }) => broken(scene, laws, policy)),
    ];
    assert.ok(faults.length === 0, faults.join("\n"));
  });
}
