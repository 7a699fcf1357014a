import { TickwrightError } from "../../errors.js";

const OVERRIDES = `npm, in package.json:
  "overrides": { "@react-three/rapier": { "@dimforge/rapier3d-compat": "~0.21.0" } }
pnpm, in pnpm-workspace.yaml:
  overrides: { "@react-three/rapier>@dimforge/rapier3d-compat": "~0.21.0" }
Yarn, in package.json:
  "resolutions": { "@react-three/rapier/@dimforge/rapier3d-compat": "~0.21.0" }
npm 10 keeps the locked version until you uninstall @react-three/rapier and install it again.
pnpm 9 takes its overrides in package.json, under "pnpm".`;

/** Refuses the rapier.js that @react-three/rapier pins, with the lines that lift the pin. */
export function checkVersion(rapier: { version(): string }): void {
  const version = rapier.version();
  if (version.startsWith("0.21.")) return;
  throw new TickwrightError(
    `<SolidCrashes> needs rapier.js 0.21, and @react-three/rapier has loaded ${version}. ` +
      `Add the line for your package manager, install again, and restart the development server.\n${OVERRIDES}`,
  );
}
