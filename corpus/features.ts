import { remembered } from "../common/collections.js";
import { inflect, lemmaOf } from "../english/inflect.js";
import { synsetsOfVerb, verbIndex } from "../english/synsets.js";
import { isVerbal, opensNounPhrase, type Token } from "../english/tagger.js";
import { frequency, usages } from "../english/usage.js";
import { ADVERB_PARTICLES, PARTICLES, PREPOSITIONS } from "../english/words.js";

const CLASSES: [RegExp, string][] = [
  [/^(my|your|his|its|our|their)$/, "POSS"],
  [/^(i|he|she|we|they)$/, "SUBJ"],
  [/^(me|him|her|us|them|it|you|\w+sel(f|ves))$/, "OBJ"],
  [/^(what|which|who|whom|where|when|why|how|that|if|because|while|whether)$/, "WH"],
  [/^(am|is|are|was|were|be|been|being|'m|'re)$/, "BE"],
  [/^([.?!;:]+|-{2,})$/, "STOP"],
  [/^,$/, "COMMA"],
  [/^-$/, "HYPHEN"],
];

/** A token's tag, refined for the few closed classes that matter to attachment. */
function classOf(token: Token | undefined, next?: Token): string {
  if (!token) return "STOP";
  if (token.word === "to") return isVerbal(next) ? "TO" : "ADP";
  if (ADVERB_PARTICLES.has(token.word) && token.tag !== "VERB") return "PRT";
  return CLASSES.find(([words]) => words.test(token.word))?.[1] ?? (token.tag === "PROPN" ? "NOUN" : token.tag);
}

const TIME =
  /^((19|20)\d\ds?|(minute|hour|day|night|week|month|year)s?|morning|evening|past|future|(mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|june|july|august|(septem|octo|novem|decem)ber)$/;

/** Nouns for acts and ideas take prepositions of their own more often than those for people and things do. */
const FIELDS = new Map([
  ...[5, 6, 13, 18, 21].map((field) => [field, "concrete"] as const),
  ...[4, 7, 9, 10, 11, 26].map((field) => [field, "abstract"] as const),
]);

/** Whether WordNet has the expression with an object, which could then stand between its words. */
const takesObject = (verb: string, particle: string): boolean =>
  synsetsOfVerb(`${verb} ${particle}`).some(({ frames }) => frames.some(({ frame }) => frame >= 8 && frame <= 11));

const habits = new Map<string, string>();

/** Whether the form is mostly a verb or mostly a noun, which corrects the tagger on "his cage in the bathroom". */
const habitOf = (form: string): string =>
  remembered(habits, form, () => {
    const asNoun = frequency(form, "noun") || frequency(form.replace(/s$/, ""), "noun");
    const share = asNoun / (asNoun + frequency(lemmaOf(form) ?? form, "verb") + 0.1);
    return share < 0.15 ? "verb" : share < 0.6 ? "either" : "noun";
  });

/** Facts about a verb at `from` and a particle or preposition at `to`, for a model to weigh. */
export function linkFeatures(tokens: Token[], from: number, to: number, verb: string): string[] {
  const at = (index: number): string => classOf(tokens[index], tokens[index + 1]);
  const particle = tokens[to].word;
  const gap = Array.from({ length: to - from - 1 }, (_, index) => at(from + 1 + index));
  const distance = gap.length < 5 ? gap.length : gap.length < 7 ? 5 : gap.length < 10 ? 7 : 10;
  const near = gap.length === 0 ? "adjacent" : "apart";
  const kind = ADVERB_PARTICLES.has(particle) ? "particle" : "preposition";
  const forms = inflect(verb);
  const form =
    tokens[from].word === verb
      ? "base"
      : tokens[from].word === forms.gerund
        ? "ing"
        : tokens[from].word === forms.third
          ? "s"
          : "past";
  const shape = gap.join(" ").replace(/((DET|POSS|ADJ|NUM|NOUN) )*(NOUN|NUM|PRON|OBJ|DET)/g, "NP");
  const [before, after, last] = [at(from - 1), at(to + 1), gap.at(-1)];
  const between = tokens.slice(from + 1, to);
  const rival = between.findLast((token) => verbIndex().has(`${lemmaOf(token.word)} ${particle}`));
  const verbs = between.filter(isVerbal).length;
  const habit = habitOf(tokens[from].word);
  const skipped = tokens
    .slice(0, from)
    .findLastIndex((token) => token.tag !== "ADV" && !/^(not|n't)$/.test(token.word));
  const clause = at(skipped);
  const passive = form === "past" && clause === "BE";
  const lastPreposition = between.findLast(({ word }) => word !== "of" && PREPOSITIONS.has(word));
  const prepositions = between.filter(({ word }) => word !== "of" && PREPOSITIONS.has(word)).length;
  const unbroken = !gap.some((name) => /VERB|AUX|BE|TO|WH|SUBJ|STOP|SCONJ/.test(name));
  const simpleObject = /^(ADV )?NP( ADP NP)?( ADV)?$/.test(shape);
  const stranded = /STOP|COMMA|CCONJ|ADP|ADV|PRT|WH|TO/.test(after);
  const phrase = tokens.slice(to + 1, to + 5);
  const temporal = phrase.some(({ word }) => TIME.test(word));
  const approximates = /^(about|over|around|under)$/.test(particle) && /^(NUM|SYM)$/.test(after);
  const afterModifier = /^(NOUN|ADJ|NUM|POSS|DET)$/.test(before) && !isVerbal(tokens[from]);
  const [previous, following] = [tokens[to - 1], tokens[to + 1]];
  const inHyphens =
    (previous.word === "-" && previous.end === tokens[to].start) ||
    (following?.word === "-" && following.start === tokens[to].end);
  return [
    "bias",
    ...(temporal && last ? [`temporal, unbroken ${unbroken}`] : []),
    ...(approximates ? ["approximates a number"] : []),
    ...(afterModifier ? [`ends a noun phrase, ${form}`] : []),
    ...(inHyphens ? [`hyphenated ${near}`] : []),
    ...(last === "NOUN" && unbroken
      ? [`object is ${FIELDS.get(usages(previous.word.replace(/s$/, ""), "noun")[0]?.field) ?? "other"}, ${kind}`]
      : []),
    ...(unbroken
      ? [`takes an object ${takesObject(verb, particle)}, ${near}, ${opensNounPhrase(tokens[from + 1])}`]
      : []),
    `simple object ${simpleObject}, stranded ${stranded}, ${PARTICLES.has(particle) ? "movable" : "fixed"}`,
    `inflected ${form !== "base" && form !== "s"} ${tokens[from].tag} ${near}`,
    `habit ${habit} ${tokens[from].tag}`,
    `habit ${habit} after ${before}`,
    `clause ${clause} ${form}`,
    `clause ${clause} ${tokens[from].tag}`,
    `unbroken ${unbroken} ${kind} ${tokens[from].tag}`,
    `unbroken ${unbroken} ${particle}`,
    `unbroken ${unbroken} ${Math.min(2, prepositions)} prepositions, passive ${passive}`,
    ...(tokens[from].capitalised && before !== "STOP" && before !== "PUNCT" ? ["capitalised"] : []),
    ...(last
      ? [`${tokens[to - 1].word} before ${particle}`, `last ${last} ${particle}`, `last ${last} after ${after}`]
      : []),
    ...(last && !lastPreposition && unbroken ? [`object then ${particle}`, `${verb} object then ${kind}`] : []),
    `distance ${distance}`,
    `distance ${distance} ${kind}`,
    `shape ${gap.length > 8 ? "long" : shape}`,
    `shape ${gap.length > 8 ? "long" : shape} ${kind}`,
    `${particle} ${near}`,
    `${particle} tagged ${at(to)}`,
    `${particle} before ${after}`,
    `tagged ${at(to)} ${near}`,
    `verb ${tokens[from].tag}`,
    `verb ${tokens[from].tag} ${form}`,
    `verb ${tokens[from].tag} ${near} ${kind}`,
    `verb ${verb} ${near}`,
    `pair ${verb} ${particle} ${near}`,
    `before ${before}`,
    `before ${before} ${form}`,
    `before ${before} ${tokens[from].tag}`,
    `before ${at(from - 2)} ${before}`,
    `after ${after} ${near}`,
    `after ${after} ${kind}`,
    `object follows ${opensNounPhrase(tokens[to + 1])} ${kind} ${near}`,
    `verbs between ${Math.min(2, verbs)}`,
    ...(particle === "to" && lemmaOf(tokens[to + 1]?.word) === tokens[to + 1]?.word
      ? [`to may be infinitive ${after}`]
      : []),
    ...(/^(of|to|least|all|course|fact|if|well|though|there|here|time)$/.test(tokens[to + 1]?.word)
      ? [`${particle} ${tokens[to + 1].word}`]
      : []),
    ...(last
      ? [
          `first ${gap[0]}`,
          `last ${last}`,
          `last ${last} ${kind}`,
          ...[...new Set(gap)].map((name) => `gap has ${name}`),
        ]
      : []),
    ...(rival ? [`rival ${isVerbal(rival)} ${rival === between.at(-1)}`] : []),
    ...(between.some(({ word }) => word === particle) ? ["repeated"] : []),
    ...(between.some(({ word }) => word === verb || lemmaOf(word) === verb) ? ["verb repeated"] : []),
    ...(between.some(({ word }) => word !== "of" && PREPOSITIONS.has(word)) ? [`other preposition ${kind}`] : []),
  ];
}
