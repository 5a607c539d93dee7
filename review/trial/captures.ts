// Whether an entry would take corpus sentences that use its words in another way, and what would stop it.

import { unique } from "../../common/collections.js";
import { counted } from "../../common/wording.js";
import { phraseStart } from "../../corpus/phrases.js";
import type { Hit } from "../../corpus/types.js";
import { tokensOf } from "../../english/pattern.js";
import { placesIn } from "../../lexicon/editing/fields.js";
import { variablesIn } from "../../lexicon/lab-sense.js";
import { frameKey } from "../../lexicon/meaning.js";
import type { Argument, Sense } from "../../lexicon/sense.js";
import { writeKeyed } from "../../lexicon/syntax/keyed.js";
import { inflected, type Part } from "../../lexicon/syntax/part.js";
import type { Ontology } from "../../ontology/ontology.js";
import type { Tried } from "../../reading/ranking.js";
import type { Reader } from "../../reading/reader.js";
import { tokenOf } from "../../reading/syntax/matching.js";
import { type Use, useOf, wins } from "../../reading/use.js";
import type { Flag } from "./flag.js";

/** The share and the number of its hits that must break a constraint, since the ontology and the parser each err now and then. */
const BREAKING_SHARE = 0.5;
const FEWEST_BREAKING = 2;
const SENTENCES_SHOWN = 3;

const shown = (uses: Use[]): string[] => uses.slice(0, SENTENCES_SHOWN).map(({ sentence }) => sentence.text);

/** The phrase that a fixed noun heads in a sentence, with "a" for "an". */
function phraseIn({ sentence, own }: Use, noun: Part): string {
  const at = tokenOf(own, noun.variable);
  return at === undefined ? "" : sentence.written(phraseStart(sentence.tokens, at, 0), at).replace(/^an? /i, "a ");
}

/** The sense's syntax with "the" written before one of its nouns, as the lab does in "kick the can". */
function withArticle({ json, parts, meaning }: Sense, noun: Part): Flag["remedy"] {
  const like = json["SYN-STRUC"];
  if (Array.isArray(like)) return undefined;
  const variable = Math.max(...variablesIn(json)) + 1;
  const rewritten = (part: Part): Part => {
    const article: Part[] = part === noun ? [{ kind: "article", variable, words: ["the"] }] : [];
    const [before, after] = [[...article, ...(part.before ?? [])], part.after?.map(rewritten)];
    const isChanged = part === noun || after?.some((inner) => !inner.source);
    return isChanged ? { ...part, before, after, source: undefined } : part;
  };
  const frames = { ...meaning.frames, [frameKey(variable)]: { "NULL-SEM": "+" } };
  const fields = { syntax: JSON.stringify(writeKeyed(parts.map(rewritten), like)), meaning: JSON.stringify(frames) };
  return { label: "Require “the”", fields };
}

/** "give X the sack" is not "gave him a sack", and "take place" is not "took a place". */
function otherArticles(sense: Sense, uses: Use[]): Flag[] {
  const words = tokensOf(sense.pattern);
  return sense.fixed.flatMap((noun): Flag[] => {
    const word = inflected(noun.words?.[0] ?? "", noun);
    const own = words[words.indexOf(word) - 1];
    const isBare = own === sense.word && !noun.inflection;
    if (!/^(object|noun)$/.test(noun.kind) || (own !== "the" && !isBare)) return [];
    // With an adjective, a bare noun takes "a" in the same sense: "had a late breakfast".
    const others = uses.filter((use) => (isBare ? /^a \S+$/ : /^a /).test(phraseIn(use, noun)));
    if (others.length === 0) return [];
    const message = `It also fits “a ${word}”, in ${counted(others.length, "corpus sentence")}.`;
    return [
      { code: "captures", message, sentences: shown(others), remedy: isBare ? undefined : withArticle(sense, noun) },
    ];
  });
}

const inheritedCheck = ({ own }: Use, variable: number): Tried | undefined =>
  own.tried.find((tried) => tried.variable === variable && !tried.check.isOwn);

/** Of the concepts that the ontology allows, those that the entry's own examples bear out. */
function borneOut(ontology: Ontology, examples: Use[], variable: number): string[] {
  const met = examples
    .flatMap((use) => inheritedCheck(use, variable) ?? [])
    .filter(({ check }) => check.result === "met");
  const allowed = unique(met.flatMap(({ check }) => check.allowed));
  return allowed.filter((concept) => !allowed.some((other) => other !== concept && ontology.isA(concept, other)));
}

/** "put out X" = ANESTHETIZE states no constraint, and so takes "put out the fire". */
function otherFillers(ontology: Ontology, sense: Sense, examples: Use[], uses: Use[]): Flag[] {
  const flagFor = (place: string, { variable }: Argument): Flag[] => {
    const allowed = borneOut(ontology, examples, variable);
    const told = uses.filter((use) => /^(met|broken)$/.test(inheritedCheck(use, variable)?.check.result ?? ""));
    const broken = told.filter((use) => inheritedCheck(use, variable)?.check.result === "broken");
    if (allowed.length === 0 || broken.length < FEWEST_BREAKING || broken.length < BREAKING_SHARE * told.length)
      return [];
    const role = broken[0] && inheritedCheck(broken[0], variable)?.role;
    const words = unique(broken.map(({ sentence, own }) => `“${sentence.written(tokenOf(own, variable) ?? 0)}”`));
    const message = `It takes ${counted(broken.length, "corpus sentence")} whose ${role} is no ${allowed.join(" or ")}: ${words.slice(0, 5).join(", ")}.`;
    const remedy = { label: `Require ${allowed.join(" or ")}`, fields: { [`${place}Constraint`]: allowed.join(", ") } };
    return [{ code: "captures", message, sentences: shown(broken), remedy }];
  };
  return placesIn(sense)
    .filter(([, argument]) => !argument.adjunct && (argument !== sense.subject || sense.arguments.length === 0))
    .flatMap(([place, argument]) => flagFor(place, argument));
}

/** `reader` has the sense among its own. */
export function captureFlags(reader: Reader, sense: Sense, examples: Use[], hits: Hit[]): Flag[] {
  const uses = hits.flatMap(({ sentence, verb }) => useOf(reader, sense, sentence, verb) ?? []).filter(wins);
  return uses.length === 0
    ? []
    : [...otherArticles(sense, uses), ...otherFillers(reader.lexicon.ontology, sense, examples, uses)];
}
