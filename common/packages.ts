import { createRequire } from "node:module";
import { lazy } from "./collections.js";

/** A package that is loaded on first use, so that the commands that never use it start sooner. */
export const lazyPackage = <Exports>(name: string): (() => Exports) => lazy(() => createRequire(import.meta.url)(name));
