import { fileURLToPath } from "node:url";

const isBuilt = import.meta.url.endsWith(".js");
const root = new URL(isBuilt ? "../../" : "../", import.meta.url);

/** A file shipped with the package, found alike from the source and from `dist`. */
export const packagePath = (path: string): string => fileURLToPath(new URL(path, root));
