import type { Command } from "commander";

export function modelsCommand(program: Command): void {
  program.command("models").description("check a model before a run");
}
