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
  private readonly weights: Int16Array;
  private readonly bias: Int32Array;
  private readonly blocks: number;

  constructor(
    private readonly machine: Machine,
    stored: StoredLayer,
  ) {
    const rows = rowsOf(stored);
    this.width = rows[0]?.length ?? 0;
    this.blocks = Math.ceil(rows.length / BLOCK);
    this.inputs = machine.shorts(this.width);
    this.sums = machine.integers(this.blocks * BLOCK);
    this.bias = machine.integers(this.blocks * BLOCK);
    this.bias.set(stored.bias.map((value) => Math.round(value * SCALE ** 2)));
    this.weights = machine.shorts(this.blocks * BLOCK * this.width);
    for (const [output, row] of rows.entries()) {
      const start = (output - (output % BLOCK)) * this.width + 2 * (output % BLOCK);
      for (let input = 0; input < this.width; input++)
        this.weights[start + (input - (input % 2)) * BLOCK + (input % 2)] = row[input] ?? 0;
    }
  }

  /** Fills `sums` from `inputs`, or from the inputs at another place in memory. */
  run(inputs: number = this.inputs.byteOffset): Int32Array {
    const { weights, width, bias, sums, blocks } = this;
    this.machine.arithmetic.multiply(weights.byteOffset, inputs, width, bias.byteOffset, sums.byteOffset, blocks);
    return sums;
  }
}

/** One direction of a layer of long short-term memory. Its gates see a word's vector and their own last output. */
export class Lstm {
  private readonly gates: Linear;
  private readonly cells: Int32Array;
  private readonly bytes: Uint8Array;

  constructor(
    private readonly machine: Machine,
    stored: StoredLayer,
    private readonly backwards: boolean,
  ) {
    this.gates = new Linear(machine, stored);
    this.cells = machine.integers(stored.bias.length / 4);
    this.bytes = new Uint8Array(machine.arithmetic.memory.buffer);
  }

  /** Reads `count` words. A word's output has the forward direction's half first, then the backward one's. */
  read(words: Int16Array, outputs: Int16Array, count: number): void {
    const { gates, cells, bytes, backwards } = this;
    const [outputBytes, wordBytes] = [2 * cells.length, 2 * (gates.width - cells.length)];
    const lastOutput = gates.inputs.byteOffset + wordBytes;
    cells.fill(0);
    gates.inputs.fill(0);
    for (let step = 0; step < count; step++) {
      const at = backwards ? count - 1 - step : step;
      const word = words.byteOffset + at * wordBytes;
      bytes.copyWithin(gates.inputs.byteOffset, word, word + wordBytes);
      this.machine.arithmetic.update(gates.run().byteOffset, cells.byteOffset, lastOutput, cells.length);
      const output = outputs.byteOffset + (2 * at + Number(backwards)) * outputBytes;
      bytes.copyWithin(output, lastOutput, lastOutput + outputBytes);
    }
  }
}
