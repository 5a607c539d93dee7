import { once } from "node:events";
import type { Command } from "commander";
import { UserError } from "../common/errors.js";
import { Environment } from "../environment.js";
import { concurrencyOf } from "../runs/execute.js";
import { modelOptions, say, settingsOf, wholeNumber } from "./context.js";
import { showDownloads } from "./progress.js";

export function workerCommand(program: Command): void {
  modelOptions(program.command("worker"))
    .description("take seeds from a Redis queue, with this machine's model")
    .option("--redis <url>", "the Redis server that the coordinator uses")
    .option("--lease <seconds>", "how long after this worker falls silent its seed goes to another", wholeNumber, 30)
    .action(async (_, command: Command) => {
      const options = command.optsWithGlobals();
      const environment = new Environment();
      const url = options.redis ?? environment.redisUrl;
      if (!url)
        throw new UserError(
          "A worker needs a Redis server. Give --redis redis://host:6379, or set LEXWRIGHT_REDIS_URL.",
        );
      if (!options.model) await environment.findModels();
      const settings = settingsOf(environment, options);
      const models = environment.models(settings);
      showDownloads(environment);
      for (const model of Object.values(models ?? {})) await model.prepare();
      const { startWorker } = await import("../runs/worker.js");
      const limits = { concurrency: concurrencyOf(settings), requestsPerMinute: settings.requestsPerMinute };
      const stop = await startWorker(url, { models, say, leaseMs: Math.max(1, options.lease) * 1000, ...limits });
      say(`Waiting for seeds, with ${settings.model}.`);
      await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
      await stop();
    });
}
