import type { Word } from "../tokens.js";
import { SCALE } from "./arithmetic.js";
import { isHeadline } from "./features.js";
import { largestAt, network, REACH, type Reading, STATE } from "./network.js";

export interface Token extends Word {
  /** A Universal Dependencies part of speech. */
  tag: string;
  /** Whether the tag is the corpus file's own. */
  trusted: boolean;
  relation: Reading["relation"];
}

const UNIT = SCALE ** 2;
const LEAST_LOG = -10;

function chancesOf(scores: number[]): number[] {
  const top = Math.max(...scores);
  const powers = scores.map((score) => Math.exp(score - top));
  const total = powers.reduce((sum, power) => sum + power, 0);
  return powers.map((power) => power / total);
}

/** "offset:TAG" separated by spaces. */
function tagsByOffset(fileTags: string | null | undefined): Map<number, string> | undefined {
  if (!fileTags) return undefined;
  return new Map(fileTags.split(" ").map((pair) => [Number.parseInt(pair, 10), pair.slice(pair.indexOf(":") + 1)]));
}

/** A sentence's tags and its tree, in which a preposition heads its noun. Heads are worked out only when asked for. */
export class Parse {
  readonly tokens: Token[];
  private readonly readings: Reading[];
  private readonly states: Int16Array;
  private readonly heads: number[][] = [];

  /** Tags that the sentence's file gave replace the network's guesses, and guide it with the other words. */
  constructor(words: Word[], fileTags?: string | null) {
    const { tags } = network();
    const given = tagsByOffset(fileTags);
    const headline = isHeadline(words);
    const seen = words.map(({ word, start, capitalised }) => {
      const tag = given?.get(start);
      return { word, capitalised: capitalised && !headline, given: tag && tags.includes(tag) ? tag : undefined };
    });
    const { readings, states } = network().read(seen);
    this.readings = readings;
    this.states = states;
    this.tokens = words.map(({ word, start, end, capitalised }, at) => {
      const own = seen[at]?.given;
      const { tag = "X", relation = "other" } = readings[at] ?? {};
      return { word, start, end, capitalised, tag: own ?? tag, trusted: !!own, relation };
    });
  }

  private stateOf(at: number): Int16Array {
    return this.states.subarray(at * STATE, (at + 1) * STATE);
  }

  /** The chance that a word is a verb or an auxiliary. */
  verbChance(at: number): number {
    const { tags, labels } = network();
    labels.inputs.set(this.stateOf(at));
    const scores = labels.run();
    const chances = chancesOf(tags.map((_, tag) => (scores[tag] ?? 0) / UNIT));
    return (chances[tags.indexOf("VERB")] ?? 0) + (chances[tags.indexOf("AUX")] ?? 0);
  }

  /** For every word, the chance that it is this word's head. A root is its own head. */
  headChances(at: number): number[] {
    const known = this.heads[at];
    if (known) return known;
    const { query } = network();
    const { states } = this;
    query.inputs.set(this.stateOf(at));
    const wanted = query.run();
    const scores = this.tokens.map((_, head) => {
      let score = 0;
      for (let column = 0; column < STATE; column++)
        score += (wanted[column] ?? 0) * (states[head * STATE + column] ?? 0);
      const distance = Math.max(-REACH, Math.min(REACH, head - at));
      return (score / SCALE + (wanted[STATE + REACH + distance] ?? 0)) / UNIT;
    });
    this.heads[at] = chancesOf(scores);
    return this.heads[at];
  }

  headOf(at: number): number {
    return largestAt(this.headChances(at), 0, this.tokens.length);
  }

  /** The log-odds that the word at `verb` is a verb and that a later word belongs to it. */
  linkOdds(verb: number, word: number): number {
    const { link, odds } = network();
    const chances = [this.headChances(word)[verb] ?? 0, this.verbChance(verb)];
    const vectors = [verb, word].map((at) => this.readings[at]?.vector ?? []);
    let filled = 0;
    for (const facts of [this.stateOf(verb), this.stateOf(word), ...vectors]) {
      link.inputs.set(facts, filled);
      filled += facts.length;
    }
    link.inputs.fill(0, filled);
    link.inputs[filled + Math.min(REACH, word - verb)] = SCALE;
    link.inputs.set(
      chances.map((chance) => (SCALE * Math.max(LEAST_LOG, Math.log(chance))) / 2),
      filled + REACH + 1,
    );
    const sums = link.run();
    for (let at = 0; at < odds.width; at++) odds.inputs[at] = Math.min(2 ** 15 - 1, Math.max(0, sums[at] ?? 0) / SCALE);
    return (odds.run()[0] ?? 0) / UNIT;
  }
}
