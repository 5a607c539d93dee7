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

test("an encoder's error is an error, and the next comparison is encoded again", async () => {
  const compare = vi
    .fn()
    .mockRejectedValueOnce(new Error("Out of memory."))
    .mockResolvedValue([[0.7]]);
  const likeness = new Likeness({ compare });
  await expect(likeness.compare(["hire"], ["employ"])).rejects.toThrow("Out of memory.");
  expect(await likeness.compare(["hire"], ["employ"])).toEqual({ likeness: [[0.7]], encoded: true });
});
