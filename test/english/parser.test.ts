import fc from "fast-check";
import { expect, test } from "vitest";
import { SCALE } from "../../english/parser/arithmetic.js";
import { Linear, Lstm, Machine } from "../../english/parser/layers.js";
import { tag } from "../../english/tagger.js";
import { tokenize } from "../../english/tokens.js";

const numbers = (length) => fc.array(fc.integer({ min: -SCALE, max: SCALE }), { minLength: length, maxLength: length });
const stored = (weights, bias) => ({
  weights: Buffer.from(Int16Array.from(weights).buffer).toString("base64"),
  bias: bias.map((value) => value / SCALE),
});
const plainSums = (weights, bias, inputs) =>
  bias.map((start, row) =>
    inputs.reduce((sum, input, at) => sum + input * weights[row * inputs.length + at], start * SCALE),
  );

test("a layer gives the sums that plain arithmetic does", () => {
  fc.assert(
    fc.property(numbers(40 * 6), numbers(40), numbers(6), (weights, bias, inputs) => {
      const layer = new Linear(new Machine(), stored(weights, bias));
      layer.inputs.set(inputs);
      expect([...layer.run().subarray(0, 40)]).toEqual(plainSums(weights, bias, inputs));
    }),
    { numRuns: 10 },
  );
});

test("an LSTM agrees with its textbook equations", () => {
  const sigmoid = (x) => 1 / (1 + Math.exp(-x));
  fc.assert(
    fc.property(numbers(32 * 12), numbers(32), numbers(3 * 4), (weights, bias, words) => {
      const machine = new Machine();
      const [inputs, outputs] = [machine.shorts(12), machine.shorts(3 * 16)];
      inputs.set(words);
      new Lstm(machine, stored(weights, bias), false).read(inputs, outputs, 3, machine.integers(3 * 32));
      let [cells, output] = [Array(8).fill(0), Array(8).fill(0)];
      for (const step of [0, 1, 2]) {
        const sums = plainSums(weights, bias, [...words.slice(4 * step, 4 * step + 4), ...output]).map(
          (sum) => sum / SCALE ** 2,
        );
        cells = cells.map((cell, at) => sigmoid(sums[8 + at]) * cell + sigmoid(sums[at]) * Math.tanh(sums[16 + at]));
        output = cells.map((cell, at) => SCALE * sigmoid(sums[24 + at]) * Math.tanh(cell));
        for (const [at, value] of output.entries())
          expect(Math.abs(outputs[16 * step + at] - value) / SCALE).toBeLessThan(0.01);
      }
    }),
    { numRuns: 10 },
  );
});

test("tokens keep every character but spaces, in order", () => {
  const piece = fc.oneof(
    fc.constantFrom("n't", "Mr.", " ", "U.S.", "-", "’s", "3.5", "http://a.b"),
    fc.string({ unit: "grapheme" }),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const text = pieces.join("");
      expect(
        tokenize(text)
          .map(({ start, end }) => text.slice(start, end))
          .join(""),
      ).toBe(text.replace(/\s/g, ""));
    }),
  );
});

test.each([
  ["She didn't double-check Mr. Lee's plan.", "PRON AUX PART VERB PROPN PROPN PART NOUN PUNCT"],
  ["She facetimed her mother.", "PRON VERB PRON NOUN PUNCT"],
  ["Workers sand the floor.", "NOUN VERB DET NOUN PUNCT"],
  ["", ""],
])("%j is tagged %s", (sentence, tags) =>
  expect(
    tag(sentence)
      .map((token) => token.tag)
      .join(" "),
  ).toBe(tags),
);
