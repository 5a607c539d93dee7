import { fileURLToPath } from "node:url";

/** A file shipped with the package, found alike from `src` and from `dist`. */
export const packagePath = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));
