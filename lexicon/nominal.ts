// Nouns, adjectives and adverbs as seeds. The lab writes their whole expression as the head word, so a clone keeps the syntax.
import { isPlural } from "../english/nouns.js";
import { DETERMINERS, NUMERAL, PREPOSITIONS, PRONOUNS } from "../english/words.js";
import { isObject, type Json, type LabSense, spelled, variablesIn } from "./lab-sense.js";
import { FACETS, frameKey, isConceptKey } from "./meaning.js";

export const isNominal = ({ CAT }: Pick<LabSense, "CAT">): boolean => /^(N|ADJ|ADV)$/i.test(CAT);

/** The concept of a noun that is nothing but a word for it, as most senses of a lexicon are. */
export function bareConcept({ CAT, "SYN-STRUC": syntax, "SEM-STRUC": meaning }: LabSense): string | undefined {
  const isBare =
    CAT === "N" && isObject(syntax) && syntax.ROOT === "$VAR0" && Object.keys(syntax).join() === "ROOT,CAT";
  return isBare && typeof meaning === "string" && meaning && isConceptKey(meaning) ? meaning : undefined;
}

/** Fixed words that any noun or adjective of the same meaning can stand with: "it is (likely) that", "(proud) of". */
const GRAMMAR = /^(\*.*|be|it|that|than)$/;

/** The first alternative of each fixed word in a syntax of either dialect. */
function fixedWords(syntax: unknown): string[] {
  if (Array.isArray(syntax)) return syntax.flatMap(fixedWords);
  if (!isObject(syntax)) return [];
  const [word] = [syntax["ROOT-WORD"] ?? syntax.words ?? syntax.lemma].flat();
  const own = typeof word === "string" && syntax.OPT !== "+" && !syntax.opt ? spelled(word).split(" ") : [];
  return [...own, ...Object.values(syntax).flatMap(fixedWords)];
}

/** Why other words cannot take the place of a noun or an adjective in its syntax, if they cannot. */
export function nominalObstacle(json: LabSense): string | undefined {
  if (bareConcept(json)) return undefined;
  const syntax = json["SYN-STRUC"];
  if (!/"\$VAR0"|"type":"root"/.test(JSON.stringify(syntax))) return "Its syntax does not show where its word stands.";
  const words = fixedWords(syntax).filter(
    (word) => !GRAMMAR.test(word) && !PREPOSITIONS.has(word) && !DETERMINERS.has(word),
  );
  return words.length > 0 ? `It is a construction with fixed words: "${words.join(" ")}".` : undefined;
}

/** Why a noun or an adjective has no synonyms to look for, if it has none. */
export function wordObstacle(json: LabSense): string | undefined {
  const word = spelled(json.WORD);
  const syntax = json["SYN-STRUC"];
  const meaning = JSON.stringify(json["SEM-STRUC"]);
  if (/^default |test\d+$/.test(word)) return `"${word}" is a placeholder, not an English word.`;
  const isMarked = isObject(syntax) && /PRO$/.test(String(syntax.TYPE));
  const refers = JSON.stringify(json["MEANING-PROCEDURES"] ?? []).includes("TRIGGER-REFERENCE");
  const isPronoun = PRONOUNS.has(word) && word !== "mine";
  if (isMarked || refers || isPronoun) return "It is a pronoun, or points at something else as a pronoun does.";
  if (/^(""|\{\}|"ALL")$/.test(meaning)) return "Its SEM-STRUC gives it no meaning of its own.";
  if (/"HAS-(SUR|PERSONAL-)?NAME"/.test(meaning)) return "It is a name, or is made from one.";
  if ((json.CAT !== "N" && meaning.includes('"ORDINALITY"')) || word.split(/[ -]/).every((part) => NUMERAL.test(part)))
    return "It is a numeral.";
  return undefined;
}

/** The seed's syntax without what holds only for its own word: a plural, and the use of its example's bindings. */
export function syntaxFor({ "SYN-STRUC": syntax }: LabSense, pattern: string): Json | Json[] {
  if (Array.isArray(syntax)) return syntax;
  const isSeedsOwn = (key: string): boolean =>
    key === "USE-EXAMPLE-BINDING" || (key === "NUMBER" && syntax.ROOT === "$VAR0" && !isPlural(pattern));
  return Object.fromEntries(Object.entries(syntax).filter(([key]) => !isSeedsOwn(key)));
}

/** For a lexicon that has no adverb to go by. The verb is $VAR1. */
const ADVERB_SYNTAX: Json = { ROOT: "$VAR1", CAT: "V", MODS: { ROOT: "$VAR0", CAT: "ADV" } };

/** An adjective's meaning without what it asks of its noun, which an adverb's verb cannot give. */
function unconstrained(meaning: LabSense["SEM-STRUC"]): LabSense["SEM-STRUC"] {
  if (!isObject(meaning)) return meaning;
  const visit = (frame: Json, isOfNoun: boolean): Json =>
    Object.fromEntries(
      Object.entries(frame)
        .filter(([key]) => !((isOfNoun || frame.VALUE === frameKey(1)) && FACETS.includes(key)))
        .map(([key, held]) => [key, isObject(held) ? visit(held, key === frameKey(1)) : held]),
    );
  return visit(meaning, false);
}

/** An adjective's sense, said of a verb. Undefined unless its meaning is of its noun alone. */
export function asAdverb(adjective: LabSense, syntax: LabSense["SYN-STRUC"] = ADVERB_SYNTAX): LabSense | undefined {
  const variables = variablesIn([adjective["SEM-STRUC"], adjective["MEANING-PROCEDURES"]]);
  if (variables.length === 0 || variables.some((variable) => variable !== 1)) return undefined;
  return {
    ...adjective,
    CAT: "ADV",
    "SYN-STRUC": syntax,
    "SEM-STRUC": unconstrained(adjective["SEM-STRUC"]),
    "OUTPUT-SYNTAX": [],
  };
}
