import { setFlagsFromString } from "node:v8";
import { messageOf, UserError } from "../common/errors.js";
import { Environment } from "../environment.js";
import { useProxies } from "../models/proxies.js";
import { codeOf } from "../storage/failures.js";
import { say } from "./context.js";
import { createProgram } from "./program.js";

const REMEDIES: Record<string, string> = {
  ENOENT: "Check the path.",
  EISDIR: "Name a file, not a folder.",
  EACCES: "Check its permissions.",
  ENOSPC: "Free some disk space.",
  EDQUOT: "Free some disk space.",
  EROFS: "Choose a folder on a disk that can be written to.",
  EADDRINUSE: "Choose another --port.",
};

// Where memory is plentiful, V8 lets a heap grow to four times what is alive in it.
setFlagsFromString("--heap-growing-percent=40");

// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => process.exit());

try {
  const { proxies } = new Environment();
  if (proxies) await useProxies(proxies);
  await (await createProgram(process.argv.slice(2))).parseAsync();
} catch (error) {
  const remedy = error instanceof UserError ? undefined : REMEDIES[codeOf(error)];
  say(`lexwright: ${messageOf(error)}${remedy ? `. ${remedy}` : ""}`);
  process.exitCode = 1;
}
