// Reads a module's functions, and what each calls, from Binaryen's text.

import binaryen from "binaryen";

/** Where the target of a call through the table may come from: an offset in a vtable, a constant, or anywhere. */
export type Origin = { readonly slot: number } | { readonly entry: number } | "unknown";

export interface IndirectCall {
  readonly signature: string;
  readonly origins: readonly Origin[];
}

export interface Code {
  readonly signature: string;
  readonly calls: readonly string[];
  readonly indirectCalls: readonly IndirectCall[];
}

interface Expression {
  readonly line: string;
  readonly operands: Expression[];
}

/** A vtable's methods follow its destructor, size and alignment. */
export const FIRST_SLOT = 12;
/** In bytes. No vtable is longer. */
export const LONGEST_VTABLE = 512;

/** The text has one expression on a line, with its operands below it, indented by one more space. */
function expressions(text: string): Expression[] {
  const [all, open] = [[] as Expression[], [] as (Expression | undefined)[]];
  for (const line of text.split("\n")) {
    const depth = line.search(/\S/);
    if (line[depth] !== "(") continue;
    const expression = { line: line.slice(depth + 1), operands: [] };
    open[depth - 1]?.operands.push(expression);
    open[depth] = expression;
    all.push(expression);
  }
  return all;
}

/** The types in a function's or a function type's first line, with `result` before the result's. */
function signatureOf(line: string): string {
  const lists = line.match(/\((param|result) [^)]*\)/g) ?? [];
  return String(lists.join().match(/(?<=[ (])(result|[if]32|[if]64|v128)\b/g));
}

const calleeOf = ({ line }: Expression) => /^(?:return_)?call \$([^\s)]+)/.exec(line)?.[1];

const constantOf = ({ line }: Expression) => Number(/^i32\.const (\d+)/.exec(line)?.[1]);

/** An expression, and the name of the function that it is in. */
type Value = readonly [Expression, string];

/** Follows values back through locals, and through the parameters of functions whose callers are all known. */
class Flow {
  #calls: Value[] | undefined;

  constructor(
    readonly bodies: ReadonlyMap<string, Expression[]>,
    readonly escaping: ReadonlySet<string>,
  ) {}

  origins(target: Value): Origin[] {
    const origins = this.#sources(target).flatMap((source): Origin | Origin[] => {
      if (!source) return "unknown";
      const [expression, owner] = source;
      if (constantOf(expression) >= 0) return { entry: constantOf(expression) };
      const load = /^i32\.load(?: offset=(\d+))?$/.exec(expression.line);
      if (!load) return "unknown";
      return this.#sources([expression.operands[0], owner]).map((address) => {
        const added = address?.[0].line === "i32.add" ? constantOf(address[0].operands[1]) : 0;
        const slot = Number(load.at(1) ?? 0) + added;
        return slot >= FIRST_SLOT && slot < LONGEST_VTABLE ? { slot } : "unknown";
      });
    });
    return origins.length > 0 ? origins : ["unknown"];
  }

  /** What may have worked out a value. `undefined` stands for an argument of a caller that is not known. */
  #sources(value: Value): (Value | undefined)[] {
    const sources: (Value | undefined)[] = [];
    // A map's loop also visits what is added during it.
    const values = new Map([value]);
    for (const [expression, owner] of values) {
      const local = /^local\.(?:get|tee) (\$\w+)/.exec(expression.line)?.[1];
      if (local === undefined) {
        // Zero is a local that has not been set, which is neither a function nor an address.
        if (constantOf(expression) !== 0) sources.push([expression, owner]);
        continue;
      }
      const body = this.bodies.get(owner) ?? [];
      for (const { line, operands } of body)
        if (line === `local.set ${local}` || line === `local.tee ${local}`) values.set(operands[0], owner);
      const place = body[0].line.match(/(?<=\(param )\$\w+/g)?.indexOf(local) ?? -1;
      if (place < 0) continue;
      if (this.escaping.has(owner)) sources.push(undefined);
      for (const [call, caller] of this.#callsOf(owner)) values.set(call.operands[place], caller);
    }
    return sources;
  }

  #callsOf(callee: string): Value[] {
    this.#calls ??= [...this.bodies].flatMap(([caller, body]) =>
      body.filter(calleeOf).map((call) => [call, caller] as const),
    );
    return this.#calls.filter(([call]) => calleeOf(call) === callee);
  }
}

/**
 * The functions that a module defines, by name.
 *
 * @param escaping those that are exported or in the table.
 */
export function codeOf(module: binaryen.Module, escaping: ReadonlySet<string>): Map<string, Code> {
  // A copy in which each local is set once shows what a call's target was loaded from.
  binaryen.setDebugInfo(true);
  const copy = binaryen.readBinary(module.emitBinary());
  binaryen.setDebugInfo(false);
  copy.runPasses(["ssa"]);
  const parts = copy.emitText().split(/^ (?=\(\w)/m);
  copy.dispose();
  const named = (kind: string) =>
    parts.filter((part) => part.startsWith(`(${kind} `)).map((part) => [part.split(/\s/, 2)[1], part] as const);
  const types = new Map(named("type").map(([name, part]) => [name, signatureOf(part)]));
  const bodies = new Map(named("func").map(([name, part]) => [name.slice(1), expressions(` ${part}`)]));
  const flow = new Flow(bodies, escaping);
  const read = (name: string, body: Expression[]): Code => ({
    signature: signatureOf(body[0].line),
    calls: body.flatMap((expression) => calleeOf(expression) ?? []),
    indirectCalls: body.flatMap(({ line, operands }) => {
      if (!/^(return_)?call_indirect /.test(line)) return [];
      const signature = types.get(/\(type (\$\w+)\)/.exec(line)?.[1] ?? "");
      if (signature === undefined) throw new Error(`no type is declared for (${line})`);
      return { signature, origins: flow.origins([operands[operands.length - 1], name]) };
    }),
  });
  return new Map([...bodies].map(([name, body]) => [name, read(name, body)]));
}

export function replaceWithTrap(module: binaryen.Module, name: string): void {
  const { params, results } = binaryen.getFunctionInfo(module.getFunction(name));
  module.removeFunction(name);
  module.addFunction(name, params, results, [], module.unreachable());
}
