import { createRequire } from "node:module";
import type { WinkMethods } from "wink-nlp";
import { lazy } from "../common/collections.js";

export interface Token {
  /** In lower case. */
  word: string;
  /** A Universal Dependencies part of speech. */
  tag: string;
  start: number;
  end: number;
  /** Whether the tag is the corpus file's own. */
  trusted: boolean;
  capitalised: boolean;
}

const tagger = lazy((): WinkMethods => {
  const require = createRequire(import.meta.url);
  return require("wink-nlp")(require("wink-eng-lite-web-model"), ["pos"]);
});

/** Tags a sentence. Tags that its file gave ("offset:TAG …") replace the tagger's guesses. */
export function tag(text: string, fileTags?: string | null): Token[] {
  const nlp = tagger();
  const plain = text.replaceAll("’", "'");
  // The tokenizer would take the end of "roped him in." or "she sat." for an abbreviation.
  const tokens = nlp.readDoc(plain.replace(/(?<=\bin)\.|\.(?=["')”]? ?$)/g, " .")).tokens();
  const tags = tokens.out(nlp.its.pos) as string[];
  const given = fileTags ? new Map(fileTags.split(" ").map((pair) => pair.split(":") as [string, string])) : undefined;
  let end = 0;
  return tokens.out().map((value, index) => {
    const start = Math.max(end, plain.indexOf(value, end));
    end = start + value.length;
    const own = given?.get(String(start));
    const word = value.toLowerCase();
    return { word, tag: own ?? tags[index], start, end, trusted: !!own, capitalised: word !== value };
  });
}

export const isVerbal = (token: Token | undefined): boolean => token?.tag === "VERB" || token?.tag === "AUX";
export const isNominal = (token: Token | undefined): boolean => /^(NOUN|PROPN|PRON|NUM)$/.test(token?.tag ?? "");
export const opensNounPhrase = (token: Token | undefined): boolean =>
  isNominal(token) || /^(DET|ADJ)$/.test(token?.tag ?? "");
