import { uniqueBy } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { wordnetSenses } from "../english/listed-senses.js";
import { wordsOf } from "../english/pattern.js";
import { type ListedSense, sensesOfExpression } from "../english/phrasebook.js";
import { similarity, stems } from "../english/words.js";
import { cloneSense } from "../lexicon/clone.js";
import { exampleLines, joinExamples } from "../lexicon/examples.js";
import type { LearnedSense } from "../lexicon/lab-sense.js";
import { hasObject, parseSense, type Sense } from "../lexicon/sense.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { lookUp } from "../lexicon/store/look-up.js";
import { reasonFor } from "./causes.js";
import { entryAsSeen, recordDecision, type Seen } from "./decisions.js";
import { type Entry, entriesWithWords, entryFor, saveEntry } from "./entries.js";

/** A sense whose meaning an entry could have instead. */
export interface Offer {
  sense: Sense;
  /** Why it is offered. */
  why: string;
  /** The sense that already has these words in this meaning. */
  taken?: string;
}

const MAX_OFFERS = 9;

/** The entry's expression and examples with another sense's meaning. */
function recloned(entry: Entry, target: Sense): LearnedSense {
  const clone = cloneSense(target, entry.pattern);
  const { registers, learnedAt } = entry.body.PROVENANCE;
  const provenance = { ...clone.PROVENANCE, sources: ["engineer"], registers, learnedAt };
  return { ...clone, EX: joinExamples(exampleLines(entry.body)), PROVENANCE: provenance };
}

/** A dictionary's senses of the expression lead to senses of the lexicon through their single verbs. */
function fromDictionaries(lexicon: Lexicon, entry: Entry): Offer[] {
  const listed: ListedSense[] = [
    ...sensesOfExpression(entry.words),
    ...wordnetSenses(entry.pattern, hasObject(parseSense(entry.body))),
  ];
  const said = stems(entry.body.EX ?? "");
  const ranked = listed.flatMap(({ verbs, gloss }) =>
    verbs.flatMap((verb) =>
      lexicon.ofExpression(verb).map((sense) => {
        const described = stems(`${sense.definition} ${sense.json.EX ?? ""} ${sense.meaning.concept}`);
        const fit =
          similarity(stems(`${gloss} ${verbs.join(" ")}`), described) +
          similarity(said, new Set([...described, ...stems(gloss)]));
        return { sense, why: `A dictionary has “${gloss}”.`, fit };
      }),
    ),
  );
  return ranked.sort((a, b) => b.fit - a.fit);
}

function fromRuns(lexicon: Lexicon, entry: Entry): Offer[] {
  return entriesWithWords(lexicon.db, entry.words).flatMap(({ seed, status }) => {
    const sense = status === "rejected" ? undefined : lexicon.find(seed);
    return sense ? [{ sense, why: "A run proposed it for this seed too." }] : [];
  });
}

/** The other meanings that an entry's expression could have, likeliest first, or those of a word that is typed. */
export function otherMeanings(lexicon: Lexicon, entry: Entry, typed = ""): Offer[] {
  const found = typed
    ? lookUp(lexicon, typed).map((sense): Offer => ({ sense, why: "" }))
    : [...fromDictionaries(lexicon, entry), ...fromRuns(lexicon, entry)];
  const fitting = uniqueBy(found, ({ sense }) => sense.meaning.key).flatMap((offer) => {
    try {
      const { key } = parseSense(recloned(entry, offer.sense)).meaning;
      return key === entry.meaning ? [] : [{ ...offer, taken: lexicon.twinOf(entry.words, key) }];
    } catch (error) {
      if (error instanceof UserError) return []; // the pattern does not fit this sense's arguments
      throw error;
    }
  });
  return fitting.slice(0, typed ? undefined : MAX_OFFERS);
}

/** Rejects an entry in its own meaning, so that it is not proposed again, and makes it pending in another sense's. */
export function moveEntry(
  lexicon: Lexicon,
  who: string,
  seen: Seen,
  senseId: string,
  seconds?: number,
): { decision: number; entry: number } {
  return lexicon.transaction(() => {
    const entry = entryAsSeen(lexicon.db, seen);
    const target = lexicon.get(senseId);
    const body = recloned(entry, target);
    const { pattern, meaning } = parseSense(body);
    if (meaning.key === entry.meaning)
      throw new UserError(`"${entry.pattern}" has the meaning of ${target.id} already.`);
    const twin = lexicon.twinOf(wordsOf(pattern), meaning.key);
    if (twin) throw new UserError(`${twin} is "${pattern}" in that meaning already, so just reject this entry.`);
    const known = entryFor(lexicon.db, wordsOf(pattern), meaning.key);
    const isFree = known && known.id !== entry.id && known.meaning === meaning.key && known.words === wordsOf(pattern);
    const { id } = isFree
      ? known
      : saveEntry(lexicon, { status: "turned-down", reason: "The move here was undone.", body });
    const reason = reasonFor("another-meaning", `Moved to that of ${target.id}.`);
    const decision = recordDecision(lexicon, { who, action: "move", reason }, [
      {
        kind: "entry",
        id: entry.id,
        status: entry.status,
        reason,
        body: entry.body,
        mark: { verdict: "reject", reason, seconds },
      },
      { kind: "entry", id, status: "pending", reason: "", body },
    ]);
    return { decision, entry: id };
  });
}
