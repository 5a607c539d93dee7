import { readFileSync } from "node:fs";
import { lazy } from "../../common/collections.js";
import { packagePath } from "../../common/paths.js";
import { SCALE } from "./arithmetic.js";
import { featuresOf } from "./features.js";
import { Linear, Lstm, Machine, type StoredLayer } from "./layers.js";

type LayerName = `${"forward" | "backward"} ${1 | 2}` | "labels" | "query" | "link" | "odds";

interface StoredNetwork {
  tags: string[];
  relations: string[];
  /** The first few stand for an unknown feature of each kind. */
  features: string[];
  /** A row of 8-bit numbers for each feature, in base64. */
  embedding: string;
  layers: Record<LayerName, StoredLayer>;
}

export interface Seen {
  word: string;
  capitalised: boolean;
  /** The tag that the corpus file gives the word. */
  given?: string;
}

/** What the network made of a sentence. Each array has a row for each word. */
export interface Reading {
  words: Int16Array;
  states: Int16Array;
  /** The scores of the tags, then those of the relations. */
  labels: Int32Array;
}

export const [EMBEDDING, STATE, LABELS] = [64, 96, 32];
/** Distances are told apart up to this many words. */
export const REACH = 15;
const EMBEDDING_SCALE = 32;
/** A longer sentence is read in pieces. */
const PIECE = 400;
const REMEMBERED_WORDS = 40_000;

/** Two layers that read a sentence in both directions, and the small layers that answer questions about it. */
export class Network {
  readonly tags: string[];
  readonly relations: string[];
  readonly query: Linear;
  readonly link: Linear;
  readonly odds: Linear;
  private readonly labels: Linear;
  private readonly first: Lstm[];
  private readonly second: Lstm[];
  private readonly rows: Map<string, number>;
  private readonly embedding: Int8Array;
  private readonly vectors = new Map<string, Int16Array>();
  private readonly piece: { words: Int16Array; middle: Int16Array; states: Int16Array };

  constructor({ tags, relations, features, embedding, layers }: StoredNetwork) {
    const machine = new Machine();
    this.tags = tags;
    this.relations = relations;
    this.rows = new Map(features.map((feature, row) => [feature, row]));
    this.embedding = new Int8Array(Buffer.from(embedding, "base64"));
    this.first = [new Lstm(machine, layers["forward 1"], false), new Lstm(machine, layers["backward 1"], true)];
    this.second = [new Lstm(machine, layers["forward 2"], false), new Lstm(machine, layers["backward 2"], true)];
    this.labels = new Linear(machine, layers.labels);
    this.query = new Linear(machine, layers.query);
    this.link = new Linear(machine, layers.link);
    this.odds = new Linear(machine, layers.odds);
    this.piece = {
      words: machine.shorts(PIECE * EMBEDDING),
      middle: machine.shorts(PIECE * STATE),
      states: machine.shorts(PIECE * STATE),
    };
  }

  /** The sum of the rows of a word's features. */
  private vectorOf({ word, capitalised, given }: Seen): Int16Array {
    const key = capitalised || given ? `${word} ${capitalised} ${given}` : word;
    const known = this.vectors.get(key);
    if (known) return known;
    const rows = featuresOf(word, capitalised).map((feature, kind) => this.rows.get(feature) ?? kind);
    rows.push(this.rows.get(`given ${given}`) ?? rows.length);
    const vector = new Int16Array(EMBEDDING);
    for (let column = 0; column < EMBEDDING; column++) {
      let total = 0;
      for (const row of rows) total += this.embedding[row * EMBEDDING + column] ?? 0;
      vector[column] = (total * SCALE) / EMBEDDING_SCALE;
    }
    if (this.vectors.size >= REMEMBERED_WORDS) this.vectors.clear();
    this.vectors.set(key, vector);
    return vector;
  }

  read(sentence: Seen[]): Reading {
    const { words, middle, states } = this.piece;
    // One allocation, since those take longer than a word's arithmetic.
    const buffer = Buffer.allocUnsafeSlow(sentence.length * (4 * LABELS + 2 * STATE + 2 * EMBEDDING)).buffer;
    const labels = new Int32Array(buffer, 0, sentence.length * LABELS);
    const reading = {
      labels,
      states: new Int16Array(buffer, labels.byteLength, sentence.length * STATE),
      words: new Int16Array(buffer, labels.byteLength + 2 * sentence.length * STATE),
    };
    for (let start = 0; start < sentence.length; start += PIECE) {
      const piece = sentence.slice(start, start + PIECE);
      for (const [at, seen] of piece.entries()) words.set(this.vectorOf(seen), at * EMBEDDING);
      for (const direction of this.first) direction.read(words, middle, piece.length);
      for (const direction of this.second) direction.read(middle, states, piece.length);
      for (let at = 0; at < piece.length; at++)
        labels.set(this.labels.run(states.byteOffset + 2 * at * STATE), (start + at) * LABELS);
      reading.words.set(words.subarray(0, piece.length * EMBEDDING), start * EMBEDDING);
      reading.states.set(states.subarray(0, piece.length * STATE), start * STATE);
    }
    return reading;
  }
}

export const network = lazy(() => new Network(JSON.parse(readFileSync(packagePath("data/parser.json"), "utf8"))));
