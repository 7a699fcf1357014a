import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig, type Plugin } from "vite";
import { ADDON_RAPIER } from "../../test/support/addon-address.js";

/** Serves the installed rapier.js in place of the one that three.js's addon would download. */
const localRapier: Plugin = {
  name: "local-rapier",
  generateBundle() {
    const folder = dirname(createRequire(import.meta.url).resolve("@dimforge/rapier3d-compat"));
    this.emitFile({
      type: "asset",
      fileName: "rapier.mjs",
      source: readFileSync(join(folder, "rapier.mjs")),
    });
  },
  transformIndexHtml: () => [
    {
      tag: "script",
      attrs: { type: "importmap" },
      children: JSON.stringify({ imports: { [ADDON_RAPIER]: "/rapier.mjs" } }),
    },
  ],
};

export default defineConfig({
  plugins: [svelte({ configFile: false }), localRapier],
  build: {
    minify: false,
    reportCompressedSize: false,
    rolldownOptions: {
      input: ["react", "three", "threlte"].map((page) => join(import.meta.dirname, `${page}.html`)),
    },
  },
});
