// Builds dist. For `npm install --global GIT_URL`, npm runs this in a clone without installing the clone's own
// dependencies, so they are fetched here.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync("node_modules/typescript")) execSync("npm ci --global=false --prefix=. --include=dev --ignore-scripts");
execSync("npm run --silent --global=false --prefix=. build", { stdio: "inherit" });
