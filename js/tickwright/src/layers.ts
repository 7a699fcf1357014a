import { check, shown, TickwrightError } from "./errors.js";

/** rapier.js has half the crate's groups. */
const MOST = 16;

/**
 * Names for rapier.js's collision groups. New layers collide with nothing. A collider keeps the groups that it
 * was given, so declare the pairs first.
 *
 * ```ts
 * const layers = new Layers(["level", "cars"]).collide("cars", "level").collide("cars", "cars");
 * colliderDesc.setCollisionGroups(layers.groups("cars"));
 * ```
 */
export class Layers<const Name extends string = string> {
  /** In the order of their bits. */
  readonly names: readonly Name[];
  readonly #filters: number[];

  constructor(names: readonly Name[]) {
    const given: unknown = names;
    check(Array.isArray(given), "names", "an array of strings", names);
    names.forEach((name, index) => {
      check(typeof name === "string", `names[${index}]`, "a string", name);
      if (names.indexOf(name) < index)
        throw new TickwrightError(`two layers are named ${shown(name)}: rename one`);
      if (index === MOST) {
        throw new TickwrightError(
          `${shown(name)} would be a 17th layer, and rapier.js has room for 16: merge two`,
        );
      }
    });
    this.names = Object.freeze([...names]);
    this.#filters = names.map(() => 0);
  }

  /** Makes two layers collide, in both directions. */
  collide(a: Name, b: Name): this {
    const [first, second] = [this.#index(a), this.#index(b)];
    this.#filters[first] |= 1 << second;
    this.#filters[second] |= 1 << first;
    return this;
  }

  /** Makes two layers ignore each other. */
  separate(a: Name, b: Name): this {
    const [first, second] = [this.#index(a), this.#index(b)];
    this.#filters[first] &= ~(1 << second);
    this.#filters[second] &= ~(1 << first);
    return this;
  }

  /** Whether two layers collide. */
  collides(a: Name, b: Name): boolean {
    return (this.#filters[this.#index(a)] & (1 << this.#index(b))) !== 0;
  }

  /** The number for `setCollisionGroups`, or for a query's filter. */
  groups(name: Name): number {
    const index = this.#index(name);
    return ((1 << (16 + index)) | this.#filters[index]) >>> 0;
  }

  /** The matrix of what collides with what. */
  toString(): string {
    const width = Math.max(0, ...this.names.map((name) => name.length));
    const head =
      " ".repeat(width + 3) + this.names.map((_, column) => String(column + 1).padStart(3)).join("");
    const rows = this.names.map((name, row) => {
      const cells = this.names.map((other) => (this.collides(name, other) ? "  x" : "  ."));
      return `${String(row + 1).padStart(2)} ${name.padEnd(width)}${cells.join("")}`;
    });
    return [head, ...rows].join("\n");
  }

  #index(name: Name): number {
    const index = this.names.indexOf(name);
    if (index < 0)
      throw new TickwrightError(`no layer is named ${shown(name)}: use one of ${this.names.join(", ")}`);
    return index;
  }
}
