import { groupBy, shuffled } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { parseJsonLines } from "../common/json.js";
import { allForms, inflect } from "../english/inflect.js";
import { mweOf, wordsOf } from "../english/pattern.js";
import { type Synset, synsetsOfVerb, verbSynsets } from "../english/synsets.js";
import { exampleLines } from "../lexicon/examples.js";
import { spelled } from "../lexicon/lab-sense.js";
import { definitionOf, ownSentences } from "../lexicon/readiness.js";
import type { Sense } from "../lexicon/sense.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { seedIds } from "../lexicon/store/seeds.js";
import { isAboutForm } from "../review/causes.js";
import { decidedEntries } from "../review/decided.js";
import type { Entry } from "../review/entries.js";
import type { Database } from "../storage/database.js";
import { MIN_EXAMPLES } from "./accumulate.js";
import { precedentOf } from "./precedents.js";
import { type Example, exampleSchema, type SourceTask, VALIDATION } from "./types.js";

const PAIRS = 60;

const showing = (synset: Synset, verb: string): string | undefined =>
  synset.examples.find(
    (example) => example.split(" ").length >= 5 && example.split(/\W+/).some((word) => allForms(verb).includes(word)),
  );

/**
 * For each of some verbs, one sentence in a given sense and one in a sense from another semantic field. Only
 * single words are used, so no multiword expression's senses reach the validator this way.
 */
function wordnetExamples(salt: string, seedVerb: (synset: Synset, verb: string) => string | undefined): Example[] {
  const examples: Example[] = [];
  for (const synset of shuffled([...verbSynsets().values()], salt)) {
    const verb = synset.words.find((word) => /^[a-z]+$/.test(word) && showing(synset, word));
    const named = verb && seedVerb(synset, verb);
    const other =
      verb &&
      synsetsOfVerb(verb)
        .slice(0, 4)
        .find((it) => it.field !== synset.field && showing(it, verb));
    if (!verb || !named || !other || synsetsOfVerb(verb).indexOf(synset) > 2) continue;
    const seed = { verb: named, definition: synset.definition, sentences: [] };
    for (const sense of [synset, other])
      examples.push({ seed, mwe: verb, sentence: showing(sense, verb) ?? "", same: sense === synset });
    if (examples.length >= 2 * PAIRS) break;
  }
  return examples;
}

export const wordnetTasks = (): SourceTask[] => [
  {
    name: "Paraphrase",
    function: "Decide whether a verb in a sentence can be replaced by another verb with the same meaning.",
    process:
      "Put the other verb into the sentence, and compare what the two sentences say about the subject and object.",
    examples: wordnetExamples("paraphrase", (synset, verb) =>
      synset.words.find((word) => word !== verb && /^[a-z]+$/.test(word)),
    ),
  },
  {
    name: "Word in context",
    function: "Decide whether a verb in a sentence is used in a defined sense.",
    process: "Read the sentence, note the verb's subject and object, and check them against the definition.",
    examples: wordnetExamples("word in context", (_, verb) => verb),
  },
];

/** "She affirmed it" for "She accepted it". Undefined where the sentence has no plain form of the verb. */
function withVerb(sentence: string, verb: string, other: string): string | undefined {
  const [head = "", ...rest] = other.split(" ");
  const [own, forms] = [Object.values(inflect(verb)), Object.values(inflect(head))];
  const words = sentence.split(" ");
  const at = words.findIndex((word) => own.includes(word));
  return at < 0 ? undefined : words.with(at, [forms[own.indexOf(words[at])], ...rest].join(" ")).join(" ");
}

/** Sentences with what the lexicon gives a sense's meaning: its SYNONYMS and HYPONYMS, and the multiword senses. */
function sameAs(lexicon: Lexicon, sense: Sense): { mwe: string; sentence: string; rivals: Sense[] }[] {
  const { json, meaning, word } = sense;
  const [own = ""] = ownSentences(sense);
  const listed = [json.SYNONYMS, json.HYPONYMS].flat().filter((one) => typeof one === "string");
  const alike = lexicon
    .ofConcept(meaning.concept)
    .filter((other) => other.meaning.key === meaning.key && !other.json.LEARNED);
  const shown = [
    ...alike
      .map((other) => ({ mwe: mweOf(other.pattern), sentence: ownSentences(other)[0] }))
      .filter(({ mwe }) => mwe.includes(" ")),
    ...listed.map(spelled).map((mwe) => ({ mwe, sentence: withVerb(own, spelled(word), mwe) })),
  ];
  return shown.flatMap(({ mwe, sentence }) => {
    const rivals = lexicon.ofExpression(wordsOf(mwe)).filter((other) => other.meaning.concept !== meaning.concept);
    return sentence && mwe !== mweOf(sense.pattern) ? [{ mwe, sentence, rivals }] : [];
  });
}

/** What the lexicon counts as the same meaning, each beside a sentence in which it gives the same words another concept. */
export function lexiconTask(lexicon: Lexicon): SourceTask {
  const examples: Example[] = [];
  for (const id of shuffled(seedIds(lexicon.db, { kind: "transitive" }), "lexicon")) {
    const sense = lexicon.get(id);
    const seed = {
      verb: mweOf(sense.pattern),
      definition: definitionOf(lexicon.ontology, sense).slice(0, 2000),
      sentences: [],
    };
    const [pair] = sameAs(lexicon, sense).flatMap(({ mwe, sentence, rivals }) => {
      const [other] = rivals.filter((rival) => mweOf(rival.pattern) === mwe).flatMap(ownSentences);
      return other
        ? [[sentence, other].map((one) => ({ seed, mwe, sentence: one.slice(0, 2000), same: one === sentence }))]
        : [];
    });
    if (pair && seed.definition) examples.push(...pair);
    if (examples.length >= 2 * PAIRS) break;
  }
  return { name: "The lexicon's own synonyms", ...VALIDATION, examples };
}

/** A decision as a labelled example. An entry without a sentence, or rejected for its form, teaches nothing about sentences. */
function exampleOf(entry: Entry): Example[] {
  const sentence = exampleLines(entry.body)[0]?.slice(0, 2000);
  return sentence && !isAboutForm(entry.reason) ? [{ ...precedentOf(entry), sentence }] : [];
}

/** The engineer's approvals and rejections of verbs, a task for each region of the ontology. */
export function decisionTasks(db: Database): SourceTask[] {
  const decided = decidedEntries(db);
  return [...groupBy(decided, ({ region }) => region)].map(([region, entries]) => ({
    name: `Decisions in ${region}`,
    ...VALIDATION,
    region,
    examples: entries.flatMap(exampleOf),
  }));
}

/** The regions with enough decisions to learn from. */
export function studiedDecisions(db: Database): SourceTask[] {
  const tasks = decisionTasks(db).filter(({ examples }) => examples.length >= MIN_EXAMPLES);
  if (tasks.length) return tasks;
  throw new UserError(
    `No region of the ontology has ${MIN_EXAMPLES} approvals and rejections with sentences yet. Review more entries first.`,
  );
}

/** A labelled file of the user's. Unless it is described, it is taken to be a task just like validation. */
export const fileTask = (
  name: string,
  bytes: Uint8Array,
  described: { function?: string; process?: string },
): SourceTask => ({
  name,
  function: described.function?.trim() || VALIDATION.function,
  process: described.process?.trim() || VALIDATION.process,
  examples: parseJsonLines(bytes, exampleSchema, name),
});
