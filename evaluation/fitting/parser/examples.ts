// Turns labelled sentences into what the network sees: tsx evaluation/fitting/parser/examples.ts < labelled > examples
// A line is a tree from label.py, or {mwe, sentence, occurs}.
import { createInterface } from "node:readline";
import { allForms, lemmaOf } from "../../../english/inflect.js";
import { featuresOf, isHeadline } from "../../../english/parser/features.js";
import { tokenize, type Word } from "../../../english/tokens.js";
import { DETERMINERS, PREPOSITIONS } from "../../../english/words.js";

interface Tree {
  text: string;
  offsets: number[];
  tags: string[];
  relations: string[];
  heads: number[];
  links: Pair[];
}

type Pair = [verb: number, word: number];

const REACH = 13;
/** Besides WordNet's expressions, one in so many other pairs of a verb and a preposition is learned from. */
const OTHER_PAIRS = 6;

function seen(words: Word[]): string[][] {
  const headline = isHeadline(words);
  return words.map(({ word, capitalised }) => featuresOf(word, capitalised && !headline));
}

function pairsIn(words: Word[], isVerb: (word: string) => boolean, belongs: (word: string) => boolean): Pair[] {
  return words.flatMap((verb, from) => {
    const following = isVerb(verb.word) ? words.slice(from + 1, from + 1 + REACH) : [];
    return following.flatMap(({ word }, gap): Pair[] => (belongs(word) ? [[from, from + 1 + gap]] : []));
  });
}

let pairsSeen = 0;

/** Where the teacher cut a word into pieces ("well", "-", "known"), the piece that heads the others speaks for it. */
function fromTree({ text, offsets, tags, relations, heads, links }: Tree): object {
  const words = tokenize(text);
  const ours = offsets.map((offset) => words.findIndex(({ end }) => end > offset));
  const theirs = words.map(({ start }, at) => {
    const top = heads.findIndex((head, piece) => ours[piece] === at && (head === piece || ours[head] !== at));
    return top >= 0 ? top : offsets.findLastIndex((offset) => offset <= start);
  });
  const listed = links.map((pair) => pair.map((piece) => ours[piece])).filter(([verb, word]) => verb !== word);
  const others = pairsIn(
    words,
    (word) => !!lemmaOf(word),
    (word) => PREPOSITIONS.has(word) && pairsSeen++ % OTHER_PAIRS === 0,
  );
  return {
    text,
    offsets: words.map(({ start }) => start),
    features: seen(words),
    tags: theirs.map((piece) => tags[piece]),
    relations: theirs.map((piece) => relations[piece]),
    heads: theirs.map((piece) => ours[heads[piece] ?? piece]),
    links: [...listed, ...others],
    listed: listed.length,
  };
}

/** Only an expression of two words says which link is meant. */
function fromOccurrence({ mwe, sentence, occurs }: { mwe: string; sentence: string; occurs: boolean }): object {
  const [verb = "", ...rest] = mwe.split(" ").filter((word) => !DETERMINERS.has(word));
  const words = tokenize(sentence);
  const links = pairsIn(
    words,
    (word) => allForms(verb).includes(word),
    (word) => rest.length === 1 && word === rest[0],
  );
  return { text: sentence, features: seen(words), links, occurs };
}

for await (const line of createInterface({ input: process.stdin })) {
  const item = JSON.parse(line);
  console.log(JSON.stringify("mwe" in item ? fromOccurrence(item) : fromTree(item)));
}
