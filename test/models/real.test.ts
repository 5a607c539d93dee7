import { readdirSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { evaluateSenses } from "../../evaluation/senses.js";
import { DEFAULT_EMBEDDED } from "../../models/catalogue.js";
import { EmbeddedModel } from "../../models/embedded.js";
import { modelFile } from "../../models/model-file.js";
import { folder } from "../support/cleanup.js";
import { freePort, launch, onPath } from "../support/programs.js";
import { run, starterWorkspace } from "../support/workspace.js";

const MINUTES = 60_000;
const directory = join(homedir(), ".cache", "lexwright", "models");
const withSmallModels = { LEXWRIGHT_MODELS: directory, LEXWRIGHT_ENCODER: "" };

async function expectJudgement(workspace, model) {
  const statuses = [];
  for (const expression of ["put off", "blow up"])
    statuses.push(
      (await run(workspace, [{ seed: "POSTPONE-V1", expression }], { model, timeout: 300 })).candidates[expression]
        .status,
    );
  expect(statuses).toEqual(["accepted", "turned-down"]);
}

describe.skipIf(!process.env.LEXWRIGHT_TEST_MODEL)(
  "the real default model (set LEXWRIGHT_TEST_MODEL=1)",
  { timeout: 10 * MINUTES },
  () => {
    let path = "";
    beforeAll(async () => {
      path = await modelFile(DEFAULT_EMBEDDED, { directory, hub: "https://huggingface.co", progress() {} });
    }, 40 * MINUTES);

    test("tells a synonym from a decoy in the process", () =>
      expectJudgement(starterWorkspace({ LEXWRIGHT_MODELS: directory }), "embedded"));

    test("answers alike from a kept opening, and reads one again whose file is damaged", async () => {
      const store = folder();
      const model = new EmbeddedModel(path, {
        directory: store,
        hub: "",
        progress() {},
        threads: Number(process.env.LEXWRIGHT_THREADS) || undefined,
      });
      const odds = async () => {
        for (const sequence of (await model.loaded()).sequences) await sequence.clearHistory();
        const messages = [
          { role: "system", content: `${"You know a lot about animals. ".repeat(30)}Answer Yes or No.` },
          { role: "user", content: "Is a robin a bird?" },
        ];
        return (await model.ask({ step: "validate", prompt: "", messages, maxTokens: 4, temperature: 0, yesNo: true }))
          .odds;
      };
      const first = await odds();
      const kept = join(store, "openings", readdirSync(join(store, "openings"))[0]);
      const { ino, size } = statSync(kept);
      expect(await odds()).toBe(first);
      expect(statSync(kept).ino).toBe(ino);

      for (const damage of [() => truncateSync(kept, Math.floor(size / 2)), () => writeFileSync(kept, "no state")]) {
        damage();
        expect(await odds()).toBe(first);
        expect(statSync(kept).size).toBe(size);
      }
      await (await model.loaded()).model.dispose();
    });

    // The paper's Figures 6 and 7: a seed, an expression, and a sentence that its validator kept and one that it dropped.
    test.each([
      [
        "guess",
        "A human being guessed a factor.",
        "take a shot",
        "The detective took a shot at who might be the main suspect based on the available clues.",
        "I took a camera, I took a shot",
      ],
      [
        "employ",
        "A leader employed a human.",
        "bring in",
        "A leader brought in a new employee.",
        "Amy gets up to help her and the two of them bring in the salad plates.",
      ],
    ])(
      "accepts the sentence that the paper kept for %s, and scores the other lower",
      async (verb, text, mwe, kept, dropped) => {
        const workspace = starterWorkspace(withSmallModels);
        const settings = workspace.environment.runSettings({ model: "embedded", strategy: "paper" });
        const seed = { verb, definition: "", sentences: [text] };
        const items = [kept, dropped].map((sentence) => ({ seed, mwe, sentence, same: sentence === kept }));
        const { predictions, scores } = await evaluateSenses(workspace, settings, items);
        expect(predictions[0]).toBe(true);
        expect(scores[0]).toBeGreaterThan(scores[1]);
      },
    );

    test("the paper's chain learns “take on” for “employ” with no dictionary's proposal", async () => {
      const { candidates } = await run(starterWorkspace(withSmallModels), ["EMPLOY-V3"], {
        model: "embedded",
        strategy: "paper",
      });
      expect(candidates["take on"]).toMatchObject({ accepted: true, sources: ["model"] });
    });

    test.skipIf(!onPath("llama-server"))("does the same behind llama.cpp's server", async () => {
      const port = await freePort();
      launch("llama-server", [
        "-m",
        path,
        "--host",
        "127.0.0.1",
        "--port",
        String(port),
        "-c",
        "2048",
        "--api-key",
        "right",
      ]);
      await expect
        .poll(() => fetch(`http://127.0.0.1:${port}/health`).then(({ status }) => status), { timeout: 3 * MINUTES })
        .toBe(200);
      const at = (key) => starterWorkspace({ OPENAI_BASE_URL: `http://127.0.0.1:${port}/v1`, OPENAI_API_KEY: key });
      expect((await run(at("wrong"), ["POSTPONE-V1"])).report.message).toMatch(/refused the API key/);
      await expectJudgement(at("right"), DEFAULT_EMBEDDED.toUpperCase());
    });
  },
);
