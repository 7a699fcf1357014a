// Works out the formulas and the seeded draws in a case's values.

export type Table = Record<string, unknown>;

export const sorted = (table: Table) => Object.entries(table).sort(([a], [b]) => (a < b ? -1 : 1));

/** The variables of one case, and the state of its random numbers. */
export class Scope {
  constructor(
    readonly variables: Table,
    private random: number,
  ) {}

  /** `value` with each formula and each `one_of` worked out. A table's keys go in alphabetical order. */
  evaluate(value: unknown): unknown {
    if (typeof value === "string" && value.startsWith("=")) return this.#formula(value.slice(1));
    if (Array.isArray(value)) return value.map((item) => this.evaluate(item));
    if (typeof value !== "object" || value === null) return value;
    const choices = (value as Table).one_of;
    if (Array.isArray(choices)) return this.evaluate(choices[Math.floor(this.#draw() * choices.length)]);
    return Object.fromEntries(sorted(value as Table).map(([key, item]) => [key, this.evaluate(item)]));
  }

  /** The next number from 0 up to 1, by SplitMix32. */
  #draw(): number {
    let bits = (this.random = (this.random + 0x9e3779b9) >>> 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  #formula(text: string): unknown {
    if (Object.hasOwn(this.variables, text)) return this.variables[text];
    const tokens: string[] = text.match(/[\w.]+|\S/g) ?? [];
    const take = (...signs: string[]) => (signs.includes(tokens[0]) ? tokens.shift() : undefined);
    const sum = (): number => {
      let result = product();
      for (let sign; (sign = take("+", "-"));)
        result = sign === "+" ? result + product() : result - product();
      return result;
    };
    const product = (): number => {
      let result = factor();
      for (let sign; (sign = take("*", "/"));) result = sign === "*" ? result * factor() : result / factor();
      return result;
    };
    const factor = (): number => {
      if (take("-")) return -factor();
      const word = tokens[0] === "(" ? "" : (tokens.shift() ?? "?");
      if (!take("(")) return Number(this.variables[word] ?? word);
      const given = [sum()];
      while (take(",")) given.push(sum());
      return take(")") ? this.#call(word, given) : NaN;
    };
    const number = sum();
    if (tokens.length > 0 || !Number.isFinite(number)) throw new Error(`\`${text}\` does not give a number`);
    // Adding zero turns -0 into 0, as it is on other hosts.
    return number + 0;
  }

  #call(name: string, [first, second]: number[]): number {
    if (name === "between") return first + (second - first) * this.#draw();
    if (name === "scale") return first * (second / first) ** this.#draw();
    if (name === "floor") return Math.floor(first);
    return name === "" ? first : NaN;
  }
}
