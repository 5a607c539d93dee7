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

/** What the network made of a word. */
export interface Reading {
  vector: Int16Array;
  tag: string;
  /** What the word is to its head: "object", "particle". evaluation/fitting/parser/network.py lists them. */
  relation: string;
}

const EMBEDDING = 64;
export const STATE = 96;
/** Distances are told apart up to this many words. */
export const REACH = 15;
const EMBEDDING_SCALE = 32;
/** A longer sentence is read in pieces. */
const PIECE = 400;
const REMEMBERED_WORDS = 60_000;

export function largestAt(values: ArrayLike<number>, start: number, count: number): number {
  let best = 0;
  for (let at = 1; at < count; at++) if ((values[start + at] ?? 0) > (values[start + best] ?? 0)) best = at;
  return best;
}

/** Two layers that read a sentence in both directions, and the small layers that answer questions about it. */
export class Network {
  readonly tags: string[];
  readonly relations: string[];
  readonly query: Linear;
  readonly link: Linear;
  readonly odds: Linear;
  /** The scores of the tags, then those of the relations. */
  readonly labels: Linear;
  private readonly first: Lstm[];
  private readonly second: Lstm[];
  private readonly rows: Map<string, number>;
  private readonly embedding: Int8Array;
  private readonly vectors = new Map<string, Int16Array>();
  /** Holds the remembered vectors, which would be slow to allocate one by one. */
  private store = new Int16Array();
  private readonly piece: { words: Int16Array; middle: Int16Array; states: Int16Array; gates: Int32Array };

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
      gates: machine.integers(PIECE * 2 * STATE),
    };
  }

  /** The sum of the rows of a word's features. */
  private vectorOf({ word, capitalised, given }: Seen): Int16Array {
    const key = (capitalised ? `${word} ` : word) + (given ? ` ${given}` : "");
    const known = this.vectors.get(key);
    if (known) return known;
    const rows = featuresOf(word, capitalised).map((feature, kind) => this.rows.get(feature) ?? kind);
    rows.push(this.rows.get(`given ${given}`) ?? rows.length);
    if (this.vectors.size % REMEMBERED_WORDS === 0) {
      this.vectors.clear();
      this.store = new Int16Array(REMEMBERED_WORDS * EMBEDDING);
    }
    const vector = this.store.subarray(this.vectors.size * EMBEDDING, (this.vectors.size + 1) * EMBEDDING);
    const { embedding } = this;
    for (const row of rows)
      for (let column = 0; column < EMBEDDING; column++)
        vector[column] = (vector[column] ?? 0) + (embedding[row * EMBEDDING + column] ?? 0) * (SCALE / EMBEDDING_SCALE);
    this.vectors.set(key, vector);
    return vector;
  }

  private readPiece(piece: Seen[]): Reading[] {
    const { words, middle, states, gates } = this.piece;
    const { tags, relations } = this;
    const vectors = piece.map((seen) => this.vectorOf(seen));
    for (let at = 0; at < piece.length; at++) words.set(vectors[at] ?? [], at * EMBEDDING);
    for (const direction of this.first) direction.read(words, middle, piece.length, gates);
    for (const direction of this.second) direction.read(middle, states, piece.length, gates);
    const firstState = states.byteOffset;
    return vectors.map((vector, at) => {
      const scores = this.labels.run(firstState + 2 * at * STATE);
      const tag = tags[largestAt(scores, 0, tags.length)] ?? "X";
      return { vector, tag, relation: relations[largestAt(scores, tags.length, relations.length)] ?? "other" };
    });
  }

  /** `states` has a row for each word, which sums up the word and all that is around it. */
  read(sentence: Seen[]): { readings: Reading[]; states: Int16Array } {
    const readings: Reading[] = [];
    const states = new Int16Array(sentence.length * STATE);
    for (let start = 0; start < sentence.length; start += PIECE) {
      const piece = sentence.slice(start, start + PIECE);
      readings.push(...this.readPiece(piece));
      states.set(this.piece.states.subarray(0, piece.length * STATE), start * STATE);
    }
    return { readings, states };
  }
}

export const network = lazy(() => new Network(JSON.parse(readFileSync(packagePath("data/parser.json"), "utf8"))));
