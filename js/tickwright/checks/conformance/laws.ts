// The laws that hold the ticker to rapier.js's own step, in a walled world. `docs/architecture.md` lists them.

import type { Policy } from "tickwright";
import { type Outcome, run, type Runner } from "./runs.js";
import type { Laws, Scene } from "./scene.js";

/** The laws that the ticker breaks. The reference and the run with CCD flags are made only if a law needs them. */
export function broken(scene: Scene, laws: Laws, policy?: Policy): string[] {
  const lazy = (runner: Runner) => {
    let outcome: Outcome | undefined;
    return () => (outcome ??= run(scene, laws, runner));
  };
  const [rapier, ours] = [run(scene, laws, "rapier"), run(scene, laws, "ticker", policy)];
  const [reference, flagged] = [lazy("small steps"), lazy("rapier with CCD flags")];
  const faults: string[] = [];
  const law = (name: string, figure: (outcome: Outcome) => number, slack: number) => {
    const found = figure(ours);
    const bound = (other: Outcome) => figure(other) * laws.chaos + slack;
    if (Number.isNaN(found) || (found > bound(rapier) && found > bound(reference()))) {
      const others = `Rapier's step has ${figure(rapier)}, the reference ${figure(reference())}`;
      faults.push(`${name} is ${found}, over ${Math.max(bound(rapier), bound(reference()))} (${others})`);
    }
  };
  const apart = (field: "place" | "velocity") => (outcome: Outcome) =>
    outcome.bystanders.reduce(
      (most, one, i) => Math.max(most, one[field].distanceTo(rapier.bystanders[i][field])),
      0,
    );

  law("energy gained", (outcome) => outcome.energyGained, ours.weight * laws.solid);
  law("joint stretch", (outcome) => outcome.stretch, laws.solid);
  law("bystanders' shift", apart("place"), laws.solid / 2);
  law("bystanders' change of velocity", apart("velocity"), laws.undisturbed);
  if (ours.leak && ((!rapier.leak && !reference().leak) || !flagged().leak)) faults.push(ours.leak);
  return faults.length > 0 ? [...faults, `among ${scene.use.join(", ")}`] : [];
}
