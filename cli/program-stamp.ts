import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { digest } from "../common/collections.js";
import { packagePath } from "../common/paths.js";

const CODE = fileURLToPath(new URL("..", import.meta.url));

function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== "node_modules" && !name.startsWith("."))
    .flatMap((entry) => (entry.isDirectory() ? filesIn(join(folder, entry.name)) : [join(folder, entry.name)]));
}

/** The package.json of each dependency, wherever it is installed. */
function dependencyManifests(): string[] {
  const { dependencies } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  const { resolve } = createRequire(import.meta.url);
  return Object.keys(dependencies).flatMap(
    (name) => (resolve.paths(name) ?? []).map((folder) => join(folder, name, "package.json")).find(existsSync) ?? [],
  );
}

/**
 * Changes with the code, the shipped data, the dependencies and Node, also where the version number stays the same.
 * Undefined if a file has changed since the process started, which may then be running the old one.
 */
export function programStamp(): string | undefined {
  const files = [...filesIn(CODE), ...filesIn(packagePath("data")), ...dependencyManifests()];
  // npm gives every file that it unpacks the same time of modification, but it cannot set the time of change.
  const changes = files.map((file) => statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? Infinity);
  return Math.max(...changes) < performance.timeOrigin ? digest([process.version, files, changes]) : undefined;
}
