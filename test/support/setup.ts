import fc from "fast-check";
import { afterAll } from "vitest";
import { cleanUp } from "./cleanup.js";

fc.configureGlobal({ seed: 2023, numRuns: 100 });
afterAll(cleanUp);
