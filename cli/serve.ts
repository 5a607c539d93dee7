import { once } from "node:events";
import type { Command } from "commander";
import { warmUp } from "../learning/seeds/warm-up.js";
import { tryAhead } from "../review/trial/ahead.js";
import { trialSources } from "../runs/readers.js";
import { action, type Context, wholeNumber } from "./context.js";

export function serveCommand(program: Command): void {
  program
    .command("serve")
    .description("start the workbench")
    .option("--port <n>", "the port to listen on", wholeNumber, 3000)
    .option("--host <address>", "the address to listen on; beyond loopback it needs LEXWRIGHT_PASSWORD", "127.0.0.1")
    .option("--allow-host <names...>", "other names that the server is reached by")
    .action(
      action(async ({ workspace, options, print }: Context<{ port: number; host: string; allowHost?: string[] }>) => {
        const { serve } = await import("../server/app.js");
        const { url, close } = await serve(workspace, {
          port: options.port,
          host: options.host,
          allowedHosts: options.allowHost,
          model: options.model,
        });
        await Promise.all([warmUp(), options.model ?? workspace.environment.findModels()]);
        print({ url }, `Lexwright is at ${url}, working in ${workspace.directory}. Ctrl-C stops it.`);
        const stop = new AbortController();
        const trying = tryAhead(trialSources(workspace), stop.signal);
        await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
        stop.abort();
        await Promise.all([close(), trying]);
      }),
    );
}
