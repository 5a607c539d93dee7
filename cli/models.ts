import type { Command } from "commander";
import { UserError } from "../common/errors.js";
import { findingsOf, testModel } from "../evaluation/model-test.js";
import { explain } from "../models/failures.js";
import { action, type Context, modelOptions, settingsOf } from "./context.js";

type EndpointOption = { endpoint?: string };

async function listModels({ workspace: { environment }, options, print }: Context<EndpointOption>): Promise<void> {
  const chosen = environment.hasEndpoint ? undefined : environment.chosen().endpoint;
  const address = environment.storedAddress(options.endpoint ?? chosen);
  if (!address && !environment.hasEndpoint) throw new UserError("Give --endpoint, or set OPENAI_BASE_URL.");
  const service = environment.service(address);
  const names = await service.models().catch((error) => Promise.reject(explain(error, service)));
  print(names, names.length ? names : `${service.host} lists no models.`);
}

async function useModel({ workspace, options, args, print }: Context<EndpointOption, [string]>): Promise<void> {
  const settings = workspace.environment.runSettings({ model: args[0], endpoint: options.endpoint });
  workspace.models(settings); // it refuses a model that cannot be named
  const { model, endpoint } = settings;
  await workspace.settings.update((saved) => Object.assign(saved, { model, endpoint }));
  const place = endpoint ? ` at ${endpoint}` : "";
  print({ model, endpoint }, `This workspace uses ${model}${place}, unless --model or LEXWRIGHT_MODEL names another.`);
}

export function modelsCommand(program: Command): void {
  const models = program.command("models").description("list, choose and check models");
  const endpointHelp = "a server other than OPENAI_BASE_URL; it is never sent the key";
  models
    .command("list")
    .description("the models that an endpoint has")
    .option("--endpoint <address>", endpointHelp)
    .action(action(listModels));
  models
    .command("use <name>")
    .description("make a model this workspace's default")
    .option("--endpoint <address>", endpointHelp)
    .action(action(useModel));
  modelOptions(models.command("test"))
    .description("say whether a model works, what was adapted to it, and how it judges a dozen sentences")
    .action(
      action(async ({ workspace, options, print }) => {
        const test = await testModel(workspace, settingsOf(workspace.environment, options));
        print(test, findingsOf(test));
        if (test.problem) throw new UserError(test.problem);
      }),
    );
}
