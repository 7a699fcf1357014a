import { Core } from "../../core.js";
import { check, checkCount, checkKeys, checkLength, shown, TickwrightError } from "../../errors.js";
import { checkBody } from "../../rapier/checks.js";
import type { Ticker } from "../../ticker.js";
import type { AnyWorld } from "../../types.js";
import type { Fix } from "../diagnosis.js";
import { keepAwake, setMaxSpeed } from "./hidden.js";

const MAX_ITERATIONS = 1024;

/** Makes one of a proof's fixes in the game's own world. Making it again changes nothing. */
export function applyFix<W extends AnyWorld>(ticker: Ticker<W>, fix: Fix<W>): void {
  const core = Core.of(ticker);
  checkKeys("fix", fix, ["body", "key", "value"]);
  const [{ world }, { body, key, value }] = [core.mirror, fix];
  switch (key) {
    case "additionalSolverIterations":
      checkCount(key, value, 0, MAX_ITERATIONS);
      checkBody(world, body).setAdditionalSolverIterations(value);
      return;
    case "additionalMass":
      checkLength(key, value);
      checkBody(world, body).setAdditionalMass(value, true);
      checkBody(world, body).recomputeMassPropertiesFromColliders();
      return;
    case "canSleep":
      check((value as unknown) === false, key, "false", value);
      keepAwake(core, checkBody(world, body));
      return;
    case "important":
    case "ccd":
      ticker.setBodySettings(body, { [key]: value });
      return;
    case "numSolverIterations":
      checkCount(key, value, 1, MAX_ITERATIONS);
      world.numSolverIterations = value;
      return;
    case "timestep":
      checkLength(key, value);
      world.timestep = value;
      return;
    case "maxSpeed":
      checkLength(key, value);
      setMaxSpeed(core, value);
      return;
    case "policy":
    case "worldBudget":
    case "budget":
    case "maxSteps":
      ticker.setSettings({ [key]: value });
      return;
    default:
      throw new TickwrightError(`no fix has the key ${shown(key)}: pass one of a proof's fixes`);
  }
}
