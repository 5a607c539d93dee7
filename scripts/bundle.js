// Replaces dist/cli/main.js with a bundle. Node takes longer to load 200 modules one by one than most commands take to run.
import { readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";

/** Every command loads these packages, so they are bundled too. */
const BUNDLED = ["zod", "p-queue", "p-retry"];
const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

rmSync("dist/chunks", { recursive: true, force: true });
await build({
  entryPoints: { "cli/main": "cli/main.ts" },
  outdir: "dist",
  // As deep in dist as common/paths.ts, which finds the package from its own place.
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
});
