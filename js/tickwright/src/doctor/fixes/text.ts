// Fixes in words, and as code.

import type { RigidBody, World } from "../../rapier/types.js";
import type { Fix } from "../diagnosis.js";

type Name = (body: RigidBody) => string;

/** So many bodies are named for one setting, and the rest are counted. */
const NAMED = 3;

function valueOf({ key, value }: Fix<World>): string {
  if (key !== "timestep") return JSON.stringify(value);
  const rate = Math.round(1 / value);
  return Math.fround(1 / rate) === Math.fround(value) ? `1 / ${rate}` : String(value);
}

export function inWords(fixes: readonly Fix<World>[], name: Name): string {
  const alike = new Map<string, Fix<World>[]>();
  for (const fix of fixes) {
    const setting = `${fix.key} ${valueOf(fix)}`;
    alike.set(setting, [...(alike.get(setting) ?? []), fix]);
  }
  const phrases = [...alike.values()].map((all) => {
    const names = all.slice(0, NAMED).flatMap(({ body }) => (body ? `\`${name(body)}\`` : []));
    const rest = all.length > NAMED ? ` and ${all.length - NAMED} more` : "";
    const whose = names.length > 0 ? ` of ${names.join(", ")}${rest}` : "";
    return `set the ${all[0].key}${whose} to ${valueOf(all[0])}`;
  });
  return phrases.join(", and ");
}

export function asCode(fix: Fix<World>, name: Name): string {
  const [body, value] = [fix.body ? variable(name(fix.body)) : "", valueOf(fix)];
  switch (fix.key) {
    case "additionalSolverIterations":
      return `${body}.setAdditionalSolverIterations(${value});`;
    case "additionalMass":
      return `${body}.setAdditionalMass(${value}, true);`;
    case "canSleep":
      return `${body}Desc.setCanSleep(false); // before the body is made`;
    case "important":
    case "ccd":
      return `ticker.setBodySettings(${body}, { ${fix.key}: ${value} });`;
    case "numSolverIterations":
    case "timestep":
      return `world.${fix.key} = ${value};`;
    case "maxSpeed":
      return `applyFix(ticker, { body: null, key: "maxSpeed", value: ${value} });`;
    default:
      return `ticker.setSettings({ ${fix.key}: ${value} });`;
  }
}

/** "front wheel 2" is `frontWheel2`. */
function variable(name: string): string {
  const joined = name.replace(/[^\p{L}\p{N}_$]+(.?)/gu, (_, next: string) => next.toUpperCase());
  return /^[\p{L}_$]/u.test(joined) ? joined : `body${joined}`;
}
