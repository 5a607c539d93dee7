import type { Command } from "commander";
import { UserError } from "../common/errors.js";
import { findingsOf, testModel } from "../evaluation/model-test.js";
import { action, modelOptions, settingsOf } from "./context.js";

export function modelsCommand(program: Command): void {
  const models = program.command("models").description("check a model before a run");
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
