// The sentences that an unknown word is learned from.
import { mean, uniqueBy } from "../../common/collections.js";
import { parseSentence } from "../../corpus/match.js";
import { showsObject } from "../../corpus/objects.js";
import { queryOf } from "../../corpus/query.js";
import type { Attestation } from "../../corpus/types.js";
import { usesByToken } from "../../corpus/uses.js";
import { wordsOf } from "../../english/pattern.js";
import type { Comparers, CorpusLookUps } from "../types.js";
import { hasSentence, type Inquiry } from "./inquiry.js";

const HITS_READ = 40;
const MAX_USES = 10;
const MAX_EXAMPLES = 3;
/** A use that is this much less like a meaning than the best one may well have another. */
const NEARLY_AS_LIKE = 0.12;

/** How well a sentence shows a word, and the term that the word opens there: "cane toad" says little of "cane". */
function standingIn({ word, category }: Inquiry, { sentence, spans }: Attestation): { merit: number; term?: string } {
  const parse = parseSentence(sentence);
  const [start = 0, end = 0] = spans[0] ?? [];
  const places = parse.tokens.flatMap((token, at) => (token.start < end && token.end > start ? [at] : []));
  const uses = usesByToken(parse);
  const use = places
    .map((at) => uses[at])
    .find((one) => one && wordsOf(one.lemma, category) === wordsOf(word, category));
  const next = parse.tokens[(places.at(-1) ?? 0) + 1];
  const term = category !== "V" && next?.tag === "NOUN" ? next.word : undefined;
  // Without a use of its own, it is part of a name, of a listed compound or of an expression.
  if (!use) return { merit: 0, term };
  return { merit: category === "N" && term ? 1 : 2 + Number(!!use.isPlain), term };
}

/** The given sentences or, for a gap, the corpus's clearest uses, with one at most for each term that the word opens. */
export async function usesOf(inquiry: Inquiry, corpus: CorpusLookUps): Promise<Attestation[]> {
  const { word, sentence, category, fromCorpus, alsoIn = [] } = inquiry;
  const given = [...(hasSentence(inquiry) || category === "V" ? [sentence] : []), ...alsoIn].map((text) => ({
    sentence: text,
    spans: queryOf(word, category).decide(text)?.spans ?? [],
    source: "the given sentence",
  }));
  if (!fromCorpus) return given.slice(0, MAX_USES);
  const hits = (await corpus.hits(word, HITS_READ, category)).filter(({ whole, loose }) => whole && !loose);
  const all = uniqueBy<Attestation>([...hits, ...given], (use) => use.sentence)
    .map((use) => ({ use, ...standingIn(inquiry, use) }))
    .sort((a, b) => b.merit - a.merit);
  const own = all.some(({ merit }) => merit > 0) ? all.filter(({ merit }) => merit > 0) : all;
  return uniqueBy(own, ({ use, term }) => term ?? use)
    .slice(0, MAX_USES)
    .map(({ use: { sentence, spans, source } }) => ({ sentence, spans, source }));
}

/** A verb is learned with an object or without, as most of its uses have it. */
export function inCommonerSyntax(all: Attestation[]): { hasObject: boolean; uses: Attestation[] } {
  const withObject = all.filter(({ sentence, spans }) => showsObject(sentence, spans));
  const hasObject = withObject.length > 0 && 2 * withObject.length >= all.length;
  return { hasObject, uses: all.filter((use) => withObject.includes(use) === hasObject) };
}

/** How like some uses each text is, on average. */
export async function likenessToUses(uses: string[], texts: string[], { compare }: Comparers) {
  const { likeness, encoded } = await compare(uses, texts);
  return { likeness: [texts.map((_, at) => mean(likeness.map((row) => row[at] ?? 0)))], encoded };
}

/** The clearest uses among those that are most like a meaning. */
export async function examplesFor(
  meaning: string,
  uses: Attestation[],
  { compare }: Comparers,
): Promise<Attestation[]> {
  if (uses.length < 2) return uses;
  const sentences = uses.map(({ sentence }) => sentence);
  const [likeness = []] = (await compare([meaning], sentences)).likeness;
  const least = Math.max(...likeness) - NEARLY_AS_LIKE;
  return uses.filter((_, at) => (likeness[at] ?? 0) >= least).slice(0, MAX_EXAMPLES);
}
