import type { Command } from "commander";
import { checked } from "../common/json.js";
import { priceSchema } from "../runs/settings.js";
import { action, type Context } from "./context.js";

export function settingsCommand(program: Command): void {
  program
    .command("settings")
    .description("show or change the workspace's settings")
    .option("--reviewer <name>", "the name that the history shows for your decisions")
    .option("--price <input,output>", "what a million tokens of --model cost")
    .action(
      action(
        async ({
          workspace,
          options: { reviewer, price, model },
          print,
        }: Context<{ reviewer?: string; price?: string }>) => {
          const [input, output] = price?.split(",").map(Number.parseFloat) ?? [];
          const prices = price
            ? {
                [workspace.environment.runSettings({ model }).model]: checked(
                  { input, output },
                  priceSchema,
                  "--price",
                ),
              }
            : {};
          if (reviewer?.trim() || price)
            await workspace.settings.update((settings) =>
              Object.assign(settings, {
                reviewer: reviewer ?? settings.reviewer,
                prices: { ...settings.prices, ...prices },
              }),
            );
          const settings = await workspace.settings.read();
          print(settings, [`Workspace: ${workspace.directory}`, JSON.stringify(settings, null, 2)]);
        },
      ),
    );
}
