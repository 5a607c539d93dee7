import { join } from "node:path";
import { packagePath } from "../../common/paths.js";
import { launch } from "../../test/support/programs.js";

const PEAK =
  "data:text/javascript,process.on('exit',()=>process.stderr.write('\\npeak '+process.resourceUsage().maxRSS))";

/** Runs the real command in a process of its own, and measures its whole time and its peak memory. */
export async function measuredCommand(
  workspace: string,
  args: string[],
  variables: object = {},
  checkout = packagePath("."),
) {
  const started = performance.now();
  const command = ["--import", PEAK, join(checkout, "bin/lexwright.js"), "--workspace", workspace, "--json", ...args];
  const program = launch(process.execPath, command, variables);
  if (await program.ended) throw new Error(program.stderr);
  const megabytes = Number(/peak (\d+)$/.exec(program.stderr)?.[1]) / 1024;
  return { seconds: (performance.now() - started) / 1000, megabytes, result: JSON.parse(program.stdout) };
}
