// Lists the public API from the built types, and fails if an export or a class's member has no doc comment.
// `npm run api` writes the listing to api.txt; with `--check`, it compares the two.

import { readFileSync, writeFileSync } from "node:fs";
import ts from "typescript";

/** The built types of each entry point, with the line that marks its exports in the listing. */
const ENTRIES = {
  "dist/index.d.ts": "",
  "dist/doctor/index.d.ts": "// tickwright/doctor\n",
  "dist/online/index.d.ts": "// tickwright/net\n",
  "dist/adapters/react/index.d.ts": "// tickwright/react\n",
  "dist/recorder/index.d.ts": "// tickwright/recorder\n",
  "dist/adapters/three.d.ts": "// tickwright/three\n",
};
const LISTING = "api.txt";

const program = ts.createProgram(Object.keys(ENTRIES), {
  module: ts.ModuleKind.NodeNext,
  types: [],
  noLib: true,
});
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true });

const resolved = (symbol: ts.Symbol) =>
  symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

function exportedSymbols(entry: string): ts.Symbol[] {
  const file = program.getSourceFile(entry);
  const module = file && checker.getSymbolAtLocation(file);
  if (!module) throw new Error(`there is no ${entry}: run npm run build first`);
  return checker.getExportsOfModule(module).map(resolved);
}

function statementOf(declaration: ts.Declaration): ts.Node {
  return ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
}

function isOwnStatement(declaration: ts.Declaration): boolean {
  const file = declaration.getSourceFile();
  return !program.isSourceFileFromExternalLibrary(file) && statementOf(declaration).parent === file;
}

/** Adds the package's own types and constants that a declaration names: they are promises too. */
function addNamed(node: ts.Node, symbols: Set<ts.Symbol>): void {
  const found = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node) : undefined;
  const symbol = found && resolved(found);
  if (symbol?.declarations?.some(isOwnStatement)) symbols.add(symbol);
  node.forEachChild((child) => addNamed(child, symbols));
}

function undocumented(symbol: ts.Symbol): string[] {
  const isClass = symbol.flags & ts.SymbolFlags.Class;
  const members = [...(symbol.members?.values() ?? [])].filter(
    ({ flags, name }) => isClass && flags & ts.SymbolFlags.ClassMember && !name.startsWith("#"),
  );
  return [symbol, ...members]
    .filter((one) => one.getDocumentationComment(checker).length === 0)
    .map((one) => (one === symbol ? one.name : `${symbol.name}.${one.name}`));
}

const exported = new Map(
  Object.entries(ENTRIES).flatMap(([entry, mark]) =>
    exportedSymbols(entry).map((symbol) => [symbol, mark] as const),
  ),
);
const reached = new Set(exported.keys());
const entries = new Map<string, string>();
for (const symbol of reached) {
  for (const statement of (symbol.declarations ?? []).map(statementOf)) {
    addNamed(statement, reached);
    const text = printer.printNode(ts.EmitHint.Unspecified, statement, statement.getSourceFile());
    const prefix = exported.has(symbol) ? "export " : "";
    const from = exported.get(symbol) ?? "";
    entries.set(
      `${prefix ? 0 : 1} ${symbol.name}`,
      from + prefix + text.replace(/^(export )?(declare )?/, ""),
    );
  }
}
const listing = [...entries.keys()]
  .sort()
  .map((key) => `${entries.get(key)}\n`)
  .join("\n");

const faults = [...exported.keys()].flatMap(undocumented).map((name) => `${name} has no doc comment`);
if (!process.argv.includes("--check")) writeFileSync(LISTING, listing);
else if (readFileSync(LISTING, "utf8") !== listing)
  faults.push(
    `the public API differs from ${LISTING}: if that is meant, run npm run api and commit the file`,
  );
for (const fault of faults) console.error(fault);
process.exitCode = Number(faults.length > 0);
