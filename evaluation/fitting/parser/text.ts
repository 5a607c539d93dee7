// Chooses the sentences that the parser learns from: tsx evaluation/fitting/parser/text.ts NLTK_DATA > text.tsv
// A line has a sentence, then a tab and "verb:word" offsets for each place where one of WordNet's expressions may stand.
import { shuffled } from "../../../common/collections.js";
import { lemmaOf } from "../../../english/inflect.js";
import { expressionsByVerb } from "../../../english/synsets.js";
import { DETERMINERS } from "../../../english/words.js";
import { frameNet, type Layout, prose, sentencesIn, tagged } from "../../benchmarks/text.js";

const REACH = 10;
const [FEWEST_WORDS, MOST_WORDS] = [3, 42];

const lines: Layout = (raw) => raw.split("\n");
const reviews: Layout = (raw) => raw.match(/(?<=##).*/g) ?? [];
const turns: Layout = (raw) => lines(raw).map((line) => line.replace(/^[\w .#,-]{1,30}: /, ""));
const tweets: Layout = (raw) =>
  (raw.match(/(?<="text": )"(?:[^"\\]|\\.)*"/g) ?? []).map((text) =>
    JSON.parse(text).replace(/^RT|@\w+:?|http\S*|#|&\w+;/g, ""),
  );
/** Markup and a tokenizer's spaces are taken out, so that the text looks as people write it. */
const tidy = (sentence: string): string =>
  sentence
    .replace(/``|''|&quot;/g, '"')
    .replace(/&amp;/g, "&")
    .replace(/ (?=[,.;:?!)]( |$)|n't|'(s|re|m|ve|ll|d)\b)|(?<=\() /g, "")
    .replace(/([?!;])\1/g, "$1");

/** Each corpus with the most sentences to take from it. Informal and modern text is taken whole. */
const SOURCES: [name: string, layout: Layout, most: number][] = [
  ["framenet_v17/lu", frameNet, Infinity],
  ["masc_tagged", tagged, Infinity],
  ["brown", tagged, Infinity],
  ["webtext", turns, Infinity],
  ["product_reviews_1", reviews, Infinity],
  ["product_reviews_2", reviews, Infinity],
  ["problem_reports", lines, 8000],
  ["twitter_samples", tweets, 14_000],
  ["abc", lines, Infinity],
  ["movie_reviews", lines, 35_000],
  ["state_union", prose, 10_000],
  ["reuters", prose, 12_000],
  ["europarl_raw/english", lines, 5000],
  ["gutenberg", prose, 15_000],
];

function possibleLinks(sentence: string): string[] {
  const words = [...sentence.toLowerCase().matchAll(/\p{L}+/gu)];
  return words.flatMap((verb, at) => {
    const expressions = expressionsByVerb().get(lemmaOf(verb[0]) ?? "") ?? [];
    if (/^(be|have|do) /.test(expressions[0] ?? "")) return [];
    const seconds = expressions.map((it) => it.split(" ").find((word, place) => place > 0 && !DETERMINERS.has(word)));
    return words
      .slice(at + 1, at + 1 + REACH)
      .filter(([word]) => seconds.includes(word))
      .map(({ index }) => `${verb.index}:${index}`);
  });
}

const isUsable = (sentence: string): boolean => {
  const { length } = sentence.split(" ");
  return length >= FEWEST_WORDS && length <= MOST_WORDS && !/[\uD800-\uDFFF\uFFFD]|&lt;/.test(sentence);
};

const [nltkData = ""] = process.argv.slice(2);
const chosen = SOURCES.flatMap(([name, layout, most]) => {
  const sentences = new Set([...sentencesIn(nltkData, name, layout)].flat().map(tidy).filter(isUsable));
  const rows = shuffled([...sentences], name).map((sentence) => ({ sentence, links: possibleLinks(sentence) }));
  return rows.sort((a, b) => Number(b.links.length > 0) - Number(a.links.length > 0)).slice(0, most);
});
for (const { sentence, links } of shuffled(chosen, "text")) console.log(`${sentence}\t${links.join(" ")}`);
