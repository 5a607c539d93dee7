import { homedir } from "node:os";
import { join } from "node:path";
import { readLeia } from "../../formats/leia-read.js";
import { EmbeddedModel } from "../../models/embedded.js";
import type { Model } from "../../models/model.js";
import { run } from "../../test/support/workspace.js";
import { Environment, Workspace } from "../../workspace.js";
import { freshFolder, labFolder, report } from "./common.js";

const SEEDS = ["EMPLOY-V3", "GUESS-V1", "MEASURE-V1"];

/** The paper's chain, with every prompt read from its start, against the default way on the same model. */
export async function model(): Promise<void> {
  const directory = join(homedir(), ".cache", "lexwright", "models");
  const options = { directory, hub: "https://huggingface.co", progress() {}, plain: false };
  class Switchable extends Environment {
    protected override open(name: string): Model {
      return new EmbeddedModel(name, options);
    }
  }
  const workspace = new Workspace(freshFolder("model"), new Switchable({}));
  workspace.import(readLeia(labFolder()));
  await workspace.addStarterData();
  await workspace.models(workspace.environment.runSettings())?.validate.prepare();

  const secondsASeed = async (strategy: string): Promise<number> => {
    const { seconds, candidates, accepted } = (await run(workspace, SEEDS, { strategy })).report;
    report(
      `${strategy}: ${candidates} candidates, ${accepted} accepted`,
      seconds / SEEDS.length,
      "s a seed",
      options.plain ? {} : { atMost: 90 },
    );
    return seconds / SEEDS.length;
  };
  const ours = await secondsASeed("stepwise");
  options.plain = true;
  report("Faster than the paper's chain by", (await secondsASeed("paper")) / ours, "times", { atLeast: 3 });
  report("Peak memory", process.resourceUsage().maxRSS / 2 ** 20, "GB", { atMost: 6 });
  await workspace.close();
}
