// The EXAMPLE-BINDINGS and EXAMPLE-DEPS of a sense, as the lab writes them.
import { writeBindings } from "../lexicon/example-bindings.js";
import { examplesOf } from "../lexicon/examples.js";
import type { LabSense } from "../lexicon/lab-sense.js";
import { parseSense, type Sense } from "../lexicon/sense.js";
import type { Part, PartKind } from "../lexicon/syntax/part.js";
import { MAX_SENTENCE_LENGTH } from "./reader.js";
import { Sentence } from "./sentence.js";
import { matchSyntax, surroundingsOf } from "./syntax/match.js";
import { type Matching, tokenOf } from "./syntax/matching.js";
import { planOf } from "./syntax/plan.js";

type Dependency = [relation: string, head: string, dependent: string];

const RELATIONS: Record<PartKind, string> = {
  head: "ROOT",
  subject: "NSUBJ",
  object: "DOBJ",
  indirect: "DATIVE",
  noun: "DOBJ",
  possessor: "POSS",
  particle: "PRT",
  preposition: "PREP",
  adjective: "ACOMP",
  adverb: "ADVMOD",
  verb: "XCOMP",
  article: "DET",
  conjunction: "CC",
  infinitive: "XCOMP",
  gerund: "XCOMP",
  clause: "CCOMP",
  other: "DEP",
};

function relationOf(part: Part, above: Part | undefined, { sentence, around }: Matching, token: number): string {
  if (above?.kind === "preposition") return part.kind === "gerund" ? "PCOMP" : "POBJ";
  if (above && part.kind === "adjective") return "AMOD";
  if (around.isPassive && token === around.subject) return "NSUBJPASS";
  // The keyed dialect writes the preposition of "feed on X" as a particle.
  const governs = part.kind === "particle" && sentence.token(token).relation === "preposition";
  return governs ? "PREP" : RELATIONS[part.kind];
}

function dependenciesOf(matching: Matching, parts: Part[], above?: Part): Dependency[] {
  let link: Part | undefined;
  return parts.flatMap((part) => {
    const token = tokenOf(matching, part.variable);
    if (token === undefined || part.kind === "head") return [];
    const head = part.kind === "object" && link ? { ...link, kind: "preposition" as const } : above;
    const relation = relationOf(part, head, matching, token);
    link = part.kind === "particle" && relation === "PREP" ? part : undefined;
    const own: Dependency = [relation, `$VAR${head?.variable ?? 0}`, `$VAR${part.variable}`];
    return [own, ...dependenciesOf(matching, [...(part.before ?? []), ...(part.after ?? [])], part)];
  });
}

function matchIn(sense: Sense, example: string): Matching | undefined {
  const sentence = new Sentence(example);
  const words = sense.word.split(/[ -]/);
  const isVerb = sense.category === "V";
  const listing = { sense, plan: () => planOf(sense, isVerb ? words.slice(1) : []) };
  const length = isVerb ? 1 : words.length;
  const starts = [...sentence.tokens.keys()].filter((at) =>
    words.slice(0, length).every((word, next) => sentence.isFormOf(at + next, word)),
  );
  return starts
    .map((at) => matchSyntax(listing, surroundingsOf(sentence, at, at + length - 1, isVerb ? words[0] : undefined)))
    .find((matching) => typeof matching !== "string");
}

/** From the first example that its syntax fits. Both are empty where there is none. */
export function withBindings<Own extends LabSense>(json: Own): Own {
  const sense = parseSense(json);
  let matching: Matching | undefined;
  for (const example of examplesOf(json))
    if (example.length <= MAX_SENTENCE_LENGTH) matching ??= matchIn(sense, example);
  if (!matching) return { ...json, "EXAMPLE-BINDINGS": [], "EXAMPLE-DEPS": [] };
  const { sentence, bindings } = matching;
  const words = sentence.tokens.map(({ word }, at) => ({
    word,
    variable: bindings.find(([, token]) => token === at)?.[0],
  }));
  const governor = matching.around.governor === undefined ? undefined : planOf(sense, []).governor;
  const ofGovernor: Dependency[] = governor
    ? [[sense.category === "ADJ" ? "AMOD" : "ADVMOD", `$VAR${governor}`, "$VAR0"]]
    : [];
  return {
    ...json,
    "EXAMPLE-BINDINGS": writeBindings(words.at(-1)?.word === "." ? words.slice(0, -1) : words),
    "EXAMPLE-DEPS": [...ofGovernor, ...dependenciesOf(matching, sense.parts)].sort(),
  };
}
