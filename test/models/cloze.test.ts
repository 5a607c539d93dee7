import { expect, test } from "vitest";
import { Environment } from "../../environment.js";
import { Cloze } from "../../models/cloze.js";
import { tensorsIn } from "../../models/weights/safetensors.js";

const HARVEST = {
  before: "In the spring of that year the big fruit farm had to ",
  after: " three more workers for the harvest.",
};

test.skipIf(!process.env.LEXWRIGHT_TEST_MODEL)(
  "a blank is filled as the publisher's code fills it, wherever it stands",
  async () => {
    const blanks = [HARVEST, { before: "", after: " the door, please." }, { before: "word ".repeat(999), after: "" }];
    const [harvest, door, long] = await new Cloze(new Environment().modelStore).verbsFor(blanks);
    // These chances are PyTorch's, from the 32-bit weights.
    for (const [verb, chance] of Object.entries({ hire: 0.532, employ: 0.289, send: 0.052 }))
      expect(harvest.get(verb)).toBeCloseTo(chance, 1);
    expect(door.get("open") + door.get("close")).toBeGreaterThan(0.3);
    expect([...long.values()].every(Number.isFinite)).toBe(true);
  },
  300_000,
);

test("a safetensors file gives its 32-bit tensors, at any alignment", () => {
  const table = Buffer.from(
    JSON.stringify({
      __metadata__: { format: "pt" },
      ids: { dtype: "I64", shape: [1], data_offsets: [0, 8] },
      row: { dtype: "F32", shape: [1, 2], data_offsets: [8, 16] },
    }),
  );
  const parts = [BigUint64Array.of(BigInt(table.length)), table, BigInt64Array.of(7n), Float32Array.of(0.5, -2)];
  const file = Buffer.concat(parts.map((part) => Buffer.from(part.buffer, part.byteOffset, part.byteLength)));
  expect(tensorsIn(file)).toEqual([{ name: "row", shape: [1, 2], values: Float32Array.of(0.5, -2) }]);
});
