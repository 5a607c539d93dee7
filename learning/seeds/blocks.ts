// Why the ontology yields no sentence for a verb, where the cause is a blocked row.
import type { Sense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import type { InheritedRow } from "../../ontology/ontology.js";
import { inOwnExamples } from "./evidence.js";
import { admits, peopleFor } from "./fillers.js";
import { gmrsOf } from "./gmr.js";
import type { PreparedSeed } from "./prepare.js";
import type { Slot } from "./template.js";

/** A blocked row that the sense's own example needs, and without whose block there would be more sentences. */
export interface Block {
  slot: Slot;
  /** The example's words in that place. */
  filler: string;
  row: InheritedRow;
  concept: string;
}

/** The first such row for the subject, and the first for the object. */
export function blocksOf(lexicon: Lexicon, sense: Sense, { template, definition, gmrs }: PreparedSeed): Block[] {
  if (!template) return [];
  const { ontology } = lexicon;
  const { slots } = template;
  const examples = inOwnExamples(sense);

  function blockOf(slot: Slot, noun: string, filler: string): Block | undefined {
    const isStatedBySense = slot.constraints.some(({ origin }) => origin === sense.id);
    if (isStatedBySense || admits(lexicon, slot, noun)) return undefined;
    const helps = (concept: string): boolean => {
      const constraints = slot.constraints.map((one) =>
        one.concept === concept ? { ...one, blockedBy: undefined } : one,
      );
      const opened = { ...slot, constraints, allowed: [...slot.allowed, concept] };
      const draft = { lexicon, sense, definition, slots: slots.map((one) => (one === slot ? opened : one)) };
      return admits(lexicon, opened, noun) && gmrsOf(draft).length > gmrs.length;
    };
    // Only the most typical facet is drawn from, so a row of another would change nothing.
    const facet = slot.constraints.find(
      ({ concept, blockedBy }) => !blockedBy && slot.allowed.includes(concept),
    )?.facet;
    return ontology
      .rows(sense.meaning.concept, slot.role.toLowerCase())
      .filter((row) => row.blockedBy && row.facet === facet)
      .flatMap((row) => ontology.fillerConcepts(row).map((concept) => ({ slot, filler, row, concept })))
      .find(({ concept }) => helps(concept));
  }

  return slots.flatMap((slot) => {
    const { place } = slot;
    if (place !== "subject" && place !== "object") return [];
    const words = examples.map((example) => example[place]).find((one) => one && one.kind !== "vague");
    // A pronoun is served by any role of people that the slot allows.
    if (words?.kind === "person" && peopleFor(lexicon, slot, place).length) return [];
    return (words && blockOf(slot, words.kind === "person" ? "person" : words.noun, words.text)) || [];
  });
}
