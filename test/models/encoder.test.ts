import { expect, test, vi } from "vitest";
import { Environment } from "../../environment.js";
import { SentenceEncoder } from "../../models/encoder.js";
import { Likeness } from "../../models/likeness.js";

test.skipIf(!process.env.LEXWRIGHT_TEST_MODEL)(
  "the encoder's likenesses are right, for a text of any length",
  async () => {
    const encoder = new SentenceEncoder(new Environment().modelStore);
    const texts = [
      "That is a happy dog",
      "That is a very happy person",
      "Today is a sunny day",
      "word ".repeat(2000),
      "",
    ];
    const [likeness] = await encoder.compare(["That is a happy person"], texts);
    for (const [at, expected] of [0.695, 0.943, 0.257].entries()) expect(likeness[at]).toBeCloseTo(expected, 2);
    expect(likeness.every(Number.isFinite)).toBe(true);
  },
);

test("where the encoder cannot be had, words are compared, and it is said once", async () => {
  const said = vi.spyOn(console, "error").mockImplementation(() => {});
  const likeness = new Likeness({ compare: () => Promise.reject(new Error("No network.")) });
  for (const _ of [1, 2])
    expect(await likeness.compare(["hire a clerk"], ["hire clerks", "boil water"])).toEqual({
      likeness: [[1, 0]],
      encoded: false,
    });
  expect(said.mock.calls).toEqual([[expect.stringMatching(/^No network\. .*by their words/)]]);
});
