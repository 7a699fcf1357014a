import { defineConfig } from "vite";
import { rustModule } from "./scripts/rust-module.ts";

export default defineConfig({
  // The site works from any folder of any host.
  base: "./",
  plugins: [rustModule()],
  worker: { format: "es" },
});
