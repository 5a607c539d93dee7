import { setFlagsFromString } from "node:v8";
import { messageOf } from "../common/errors.js";
import { say } from "./context.js";
import { createProgram } from "./program.js";

const REMEDIES: Record<string, string> = {
  ENOENT: "Check the path.",
  EISDIR: "Name a file, not a folder.",
  EACCES: "Check its permissions.",
  ENOSPC: "Free some disk space.",
  EADDRINUSE: "Choose another --port.",
  SQLITE_BUSY: "Another Lexwright is writing to this workspace. Try again.",
};

// Where memory is plentiful, V8 lets a heap grow to four times what is alive in it.
setFlagsFromString("--heap-growing-percent=40");

// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => process.exit());

try {
  await createProgram().parseAsync();
} catch (error) {
  const remedy = REMEDIES[(error as NodeJS.ErrnoException).code ?? ""];
  say(`lexwright: ${messageOf(error)}${remedy ? `. ${remedy}` : ""}`);
  process.exitCode = 1;
}
