// What the search page shows of hits and senses.
import { keyOf, piecesOf, type Sort, sorted } from "../corpus/concordance.js";
import type { Hit } from "../corpus/types.js";
import type { Sense } from "../lexicon/sense.js";
import type { Standing } from "../lexicon/store/look-up.js";
import type { MeaningGroup } from "../runs/meanings.js";

/** More than a wide screen has room for. The page clips the rest. */
const CONTEXT = 120;
const LINES_OF_A_GROUP = 5;

export function lineView(hit: Hit): object {
  const [start, end] = keyOf(hit);
  return {
    left: piecesOf(hit, Math.max(0, start - CONTEXT), start),
    key: piecesOf(hit, start, end),
    right: piecesOf(hit, end, end + CONTEXT),
    sentence: piecesOf(hit),
    source: hit.source,
    whole: hit.whole,
    value: `${hit.source.replaceAll("\t", " ")}\t${hit.sentence}`,
  };
}

const senseView = ({ id, json, meaning }: Sense): object => ({ id, word: json.WORD, concept: meaning.concept });

export const standingView = ({ held, pending }: Standing): object => ({
  held: held.map(senseView),
  pending: pending.map(senseView),
});

export function groupView(group: MeaningGroup, sort: Sort = "best"): object {
  const lines = sorted(group.hits, sort).map(lineView);
  return {
    gloss: group.gloss,
    synonyms: group.synonyms,
    standing: standingView(group),
    size: lines.length,
    lines: lines.slice(0, LINES_OF_A_GROUP),
    rest: lines.slice(LINES_OF_A_GROUP),
  };
}

/** A hit cut at its first and last marked word. */
export function csvRow({ sentence, spans, corpus, source }: Hit): string[] {
  const [start, end] = [spans[0]?.[0] ?? 0, spans.at(-1)?.[1] ?? 0];
  return [sentence.slice(0, start), sentence.slice(start, end), sentence.slice(end), sentence, corpus, source];
}
