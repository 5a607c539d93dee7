import { type Arithmetic, BLOCK, loadArithmetic, SCALE } from "./arithmetic.js";

/** As evaluation/fitting/parser/network.py writes it. The weights are 16-bit, a row for each output, in base64. */
export interface StoredLayer {
  weights: string;
  bias: number[];
}

/** Hands out arrays in the memory that the arithmetic works on. */
export class Machine {
  readonly arithmetic: Arithmetic = loadArithmetic();
  private used = 0;

  private take(bytes: number): number {
    const start = this.used;
    this.used += 16 * Math.ceil(bytes / 16);
    return start;
  }

  shorts(length: number): Int16Array {
    return new Int16Array(this.arithmetic.memory.buffer, this.take(2 * length), length);
  }

  integers(length: number): Int32Array {
    return new Int32Array(this.arithmetic.memory.buffer, this.take(4 * length), length);
  }
}

function rowsOf({ weights, bias }: StoredLayer): Int16Array[] {
  const values = new Int16Array(Uint8Array.from(Buffer.from(weights, "base64")).buffer);
  const width = values.length / bias.length;
  return bias.map((_, row) => values.subarray(row * width, (row + 1) * width));
}

/** outputs = bias + weights × inputs */
export class Linear {
  readonly width: number;
  readonly inputs: Int16Array;
  /** In units of 1 / SCALE². */
  readonly sums: Int32Array;
  private readonly blocks: number;
  /** Where the arrays lie in memory. */
  private readonly at: { weights: number; bias: number; inputs: number; sums: number };

  /** `from` and `to` take only some of the stored layer's inputs. */
  constructor(
    private readonly machine: Machine,
    stored: StoredLayer,
    from = 0,
    to?: number,
  ) {
    const rows = rowsOf(stored).map((row) => row.subarray(from, to));
    this.width = rows[0]?.length ?? 0;
    this.blocks = Math.ceil(rows.length / BLOCK);
    this.inputs = machine.shorts(this.width);
    this.sums = machine.integers(this.blocks * BLOCK);
    const bias = machine.integers(this.blocks * BLOCK);
    bias.set(stored.bias.map((value) => Math.round(value * SCALE ** 2)));
    const weights = machine.shorts(this.blocks * BLOCK * this.width);
    for (const [output, row] of rows.entries()) {
      const start = (output - (output % BLOCK)) * this.width + 2 * (output % BLOCK);
      for (let input = 0; input < this.width; input++)
        weights[start + (input - (input % 2)) * BLOCK + (input % 2)] = row[input] ?? 0;
    }
    this.at = {
      weights: weights.byteOffset,
      bias: bias.byteOffset,
      inputs: this.inputs.byteOffset,
      sums: this.sums.byteOffset,
    };
  }

  /** Fills `sums`. Other places in memory may stand in for the inputs, the bias and the sums. */
  run(inputs: number = this.at.inputs, bias: number = this.at.bias, sums: number = this.at.sums): Int32Array {
    this.machine.arithmetic.multiply(this.at.weights, inputs, this.width, bias, sums, this.blocks);
    return this.sums;
  }
}

/** One direction of a layer of long short-term memory. Its gates see a word's vector and their own last output. */
export class Lstm {
  private readonly fromWord: Linear;
  private readonly fromLast: Linear;
  private readonly cells: Int32Array;

  constructor(
    private readonly machine: Machine,
    stored: StoredLayer,
    private readonly backwards: boolean,
  ) {
    this.cells = machine.integers(stored.bias.length / 4);
    this.fromWord = new Linear(machine, stored, 0, -this.cells.length);
    this.fromLast = new Linear(machine, stored, -this.cells.length);
  }

  /**
   * Reads `count` words. A word's output has the forward direction's half first, then the backward one's. `scratch` needs
   * room for each word's gates.
   */
  read(words: Int16Array, outputs: Int16Array, count: number, scratch: Int32Array): void {
    const { fromWord, fromLast, backwards } = this;
    const { width } = fromLast;
    const [firstWord, firstOutput] = [words.byteOffset, outputs.byteOffset + (backwards ? 2 * width : 0)];
    const [wordSums, gateSums, cells] = [scratch.byteOffset, fromLast.sums.byteOffset, this.cells.byteOffset];
    // One matrix at a time, so that it stays in the processor's nearest cache.
    for (let at = 0; at < count; at++)
      fromWord.run(firstWord + 2 * at * fromWord.width, undefined, wordSums + 16 * at * width);
    this.cells.fill(0);
    let last = fromLast.inputs.byteOffset; // all zeros
    for (let step = 0; step < count; step++) {
      const at = backwards ? count - 1 - step : step;
      fromLast.run(last, wordSums + 16 * at * width);
      last = firstOutput + 4 * at * width;
      this.machine.arithmetic.update(gateSums, cells, last, width);
    }
  }
}
