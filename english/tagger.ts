import { Parse, type Token } from "./parser/parse.js";
import { tokenize } from "./tokens.js";

export type { Token };

/** Tags a sentence. Tags that its file gave ("offset:TAG …") replace the tagger's guesses. */
export const tag = (text: string, fileTags?: string | null): Token[] => new Parse(tokenize(text), fileTags).tokens;

const NOMINAL = new Set(["NOUN", "PROPN", "PRON", "NUM"]);

export const isVerbal = (token: Token | undefined): boolean => token?.tag === "VERB" || token?.tag === "AUX";
export const isNominal = (token: Token | undefined): boolean => NOMINAL.has(token?.tag ?? "");
export const opensNounPhrase = (token: Token | undefined): boolean =>
  isNominal(token) || token?.tag === "DET" || token?.tag === "ADJ";
