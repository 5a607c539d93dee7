import { uniqueBy } from "../../common/collections.js";
import type { Sense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { type Noun, nounsFor } from "./concept-nouns.js";
import { isDictionaryNoun } from "./nouns.js";
import type { Slot, Template } from "./template.js";

export interface Filler extends Partial<Noun> {
  word: string;
  /** Why this word: a constraint, the sense's example, or the engineer. */
  origin: string;
}

/** Step 2: employ-v3 (manager, actor). */
export interface Gmr {
  subject: Filler;
  object?: Filler;
}

export type ChosenFillers = Partial<Record<Slot["place"], string[]>>;

const MAX_GMRS = 4;

/** A noun drawn from these would mislead more than it shows: "A man moistened a theory". */
const TOO_WIDE = ["ALL", "OBJECT", "EVENT"];
/** Sentences are written for every verb, violent ones too, so children appear only where a constraint asks for them. */
const CHILDREN = /^(kid|child|boy|girl|baby|infant|toddler|teenager|minor|youth|youngster|son|daughter|pupil)$/;
const PERSONAL_ROLES = ["AGENT", "EXPERIENCER", "BENEFICIARY"];

/** The noun that the sense's own example has in a slot: "NUMBER-2" among its EXAMPLE-BINDINGS. */
function exampleNoun(sense: Sense, { variable }: Slot): Filler[] {
  const bindings = [sense.json["EXAMPLE-BINDINGS"]].flat().map((binding) => String(binding).toLowerCase());
  const word = bindings.find((binding) => binding.endsWith(`-${variable}`))?.replace(/-\d+$/, "");
  const attested = word && isDictionaryNoun(word) && (sense.json.EX ?? "").toLowerCase().split(/\W+/).includes(word);
  return attested ? [{ word, origin: "the sense's example" }] : [];
}

function fillersOf(lexicon: Lexicon, sense: Sense, slot: Slot): Filler[] {
  const { ontology } = lexicon;
  // Nearly every event inherits ANIMAL as its agent, and "A fish guessed a number" helps nobody.
  const personal = PERSONAL_ROLES.includes(slot.role) && !slot.excluded.includes("HUMAN");
  const concepts = slot.allowed.map((concept) => (personal && ontology.isA("HUMAN", concept) ? "HUMAN" : concept));
  const lists = concepts
    .filter((concept) => !TOO_WIDE.includes(concept))
    .map((origin) =>
      nounsFor(lexicon, origin)
        .filter(({ word, concept }) => !CHILDREN.test(word) || (concept === origin && origin !== "HUMAN"))
        .filter(({ concept }) => !slot.excluded.some((excluded) => ontology.isA(concept, excluded)))
        .map((noun, rank) => ({ filler: { ...noun, origin }, rank })),
    );
  const inTurn = lists
    .flat()
    .sort((a, b) => a.rank - b.rank)
    .map(({ filler }) => filler);
  const fillers = uniqueBy([...exampleNoun(sense, slot), ...inTurn], ({ word }) => word);
  return fillers.length
    ? fillers
    : [{ word: personal ? "someone" : "something", origin: "no narrower constraint has a noun" }];
}

/** A few GMRs that repeat a filler only where a slot has too few. */
export function gmrsOf(lexicon: Lexicon, sense: Sense, template: Template, chosen: ChosenFillers = {}): Gmr[] {
  const [subjects = [], objects] = template.slots.map((slot) =>
    chosen[slot.place]?.length
      ? (chosen[slot.place] ?? []).map((word) => ({ word, origin: "the engineer" }))
      : fillersOf(lexicon, sense, slot),
  );
  const count = Math.min(MAX_GMRS, Math.max(subjects.length, objects?.length ?? 0));
  const gmrs = Array.from({ length: count }, (_, index): Gmr => {
    const subject = subjects[index % subjects.length] ?? { word: "someone", origin: "" };
    const others = objects?.filter(
      ({ word }) =>
        objects.length === 1 ||
        !subjects.slice(0, Math.min(count, objects.length - 1)).some((used) => used.word === word),
    );
    return { subject, object: others?.[index % others.length] };
  });
  return uniqueBy(gmrs, ({ subject, object }) => `${subject.word}|${object?.word}`);
}
