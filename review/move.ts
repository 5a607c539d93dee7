import { uniqueBy } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { similarity, stems } from "../english/words.js";
import { additionFaults } from "../lexicon/checks.js";
import { cloneSense } from "../lexicon/clone.js";
import { narrowed } from "../lexicon/derive.js";
import { exampleLines, joinExamples } from "../lexicon/examples.js";
import type { LearnedSense } from "../lexicon/lab-sense.js";
import { parseSense, type Sense, wordsOfSense } from "../lexicon/sense.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { lookUp } from "../lexicon/store/look-up.js";
import type { Database } from "../storage/database.js";
import { causeOf, noteOf, reasonFor } from "./causes.js";
import { entryAsSeen, recordDecision, type Seen } from "./decisions.js";
import { DICTIONARY_NAMES, dictionarySenses } from "./dictionary.js";
import { type Entry, entriesWithWords, entryFor } from "./entries.js";
import { knownAs } from "./reviewers.js";
import { entryStanding } from "./reviews.js";
import { adopt } from "./save-entry.js";
import type { Review } from "./standing.js";

/** A sense whose meaning an entry could have instead. */
export interface Offer {
  sense: Sense;
  /** Why it is offered. */
  why: string;
  /** The sense that already has these words in this meaning. */
  taken?: string;
}

const MAX_OFFERS = 9;
const MOVED = "Moved to that of";

/** The kinds of a sense's own arguments. An optional phrase, as in "increase (by X)", is none of them. */
const frameOf = (sense: Sense): string =>
  sense.arguments.flatMap(({ adjunct, form }) => (adjunct ? [] : [form])).join();

/** A person's rejection of an entry, while it counts. */
export const ownRejection = (db: Database, who: string, entry: number): Review | undefined =>
  entryStanding(db, entry).reviews.find((review) => review.who === knownAs(db, who) && review.verdict === "reject");

/** Whether a person has rejected an entry as having another meaning, and has not yet said which. */
export function awaitsMove(db: Database, who: string, entry: number): boolean {
  const reason = ownRejection(db, who, entry)?.reason ?? "";
  return causeOf(reason) === "another-meaning" && !noteOf(reason).startsWith(MOVED);
}

/** The entry's expression, examples and addition with another sense's meaning. */
function recloned({ ontology }: Lexicon, entry: Entry, target: Sense): LearnedSense {
  if (target.category !== entry.category)
    throw new UserError(`${target.id} is another part of speech than "${entry.pattern}".`);
  const { registers, learnedAt, addition } = entry.body.PROVENANCE;
  const same = cloneSense(target, entry.pattern);
  const clone = addition ? narrowed(same, addition) : same;
  const [fault] = additionFaults(ontology, parseSense(clone));
  if (fault) throw new UserError(`${fault.message} Change the entry's addition first.`);
  const provenance = { ...clone.PROVENANCE, sources: ["engineer"], registers, learnedAt };
  return { ...clone, EX: joinExamples(exampleLines(entry.body)), PROVENANCE: provenance };
}

/** A dictionary's senses of the expression lead to senses of the lexicon through their synonyms. */
function fromDictionaries(lexicon: Lexicon, entry: Entry): Offer[] {
  const said = stems(entry.body.EX ?? "");
  const listed = dictionarySenses(entry);
  // A word that most of the expression's senses share is nearer to it than one that a single gloss happens to echo.
  const shareOf = (synonym: string): number =>
    listed.filter(({ words }) => words.includes(synonym)).length / listed.length;
  const ranked = listed.flatMap(({ source, words: synonyms, gloss }) =>
    synonyms.flatMap((synonym) =>
      lexicon.ofExpression(synonym, entry.category).map((sense) => {
        const described = stems(`${sense.definition} ${sense.json.EX ?? ""} ${sense.meaning.concept}`);
        const fit =
          shareOf(synonym) +
          similarity(stems(`${gloss} ${synonyms.join(" ")}`), described) +
          similarity(said, new Set([...described, ...stems(gloss)]));
        return { sense, why: `${DICTIONARY_NAMES[source]} has “${gloss}”.`, fit };
      }),
    ),
  );
  return ranked.sort((a, b) => b.fit - a.fit);
}

function fromRuns(lexicon: Lexicon, entry: Entry): Offer[] {
  return entriesWithWords(lexicon.db, entry.words, entry.category).flatMap(({ seed, status }) => {
    const sense = status === "rejected" ? undefined : lexicon.find(seed);
    return sense ? [{ sense, why: "A run proposed it for this seed too." }] : [];
  });
}

/** Where a new concept is not worth having, its parent may do. */
function fromParent(lexicon: Lexicon, { body }: Entry): Offer[] {
  const nouns = lexicon.nounsOf(body.PROVENANCE.newConcept?.parent ?? "");
  return nouns.filter(({ meaning }) => meaning.plain).map((sense) => ({ sense, why: "It means the proposed parent." }));
}

/**
 * The other meanings that an entry's expression could have, likeliest first. They have its frame. A word that is
 * typed brings its other senses too, after those.
 */
export function otherMeanings(lexicon: Lexicon, entry: Entry, typed = ""): Offer[] {
  const found = typed
    ? lookUp(lexicon, typed).map((sense): Offer => ({ sense, why: "" }))
    : [...fromParent(lexicon, entry), ...fromDictionaries(lexicon, entry), ...fromRuns(lexicon, entry)];
  // A sense that waits for review may rest on a concept that is only proposed.
  const settled = found.filter(({ sense }) => !(sense.json.LEARNED && sense.json.PROVENANCE?.newConcept));
  const frame = frameOf(parseSense(entry.body));
  const hasFrame = ({ sense }: Offer): boolean => frameOf(sense) === frame;
  const others = typed ? settled.filter((offer) => !hasFrame(offer)) : [];
  const framed = [
    ...settled.filter(hasFrame),
    ...others.map((offer) => ({ ...offer, why: "It takes other arguments." })),
  ];
  const fitting = uniqueBy(framed, ({ sense }) => sense.meaning.key).flatMap((offer) => {
    try {
      const { key } = parseSense(recloned(lexicon, entry, offer.sense)).meaning;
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
    const body = recloned(lexicon, entry, target);
    const parsed = parseSense(body);
    const { pattern, meaning } = parsed;
    const words = wordsOfSense(parsed);
    if (meaning.key === entry.meaning)
      throw new UserError(`"${entry.pattern}" has the meaning of ${target.id} already.`);
    const twin = lexicon.twinOf(words, meaning.key);
    if (twin) throw new UserError(`${twin} is "${pattern}" in that meaning already, so just reject this entry.`);
    const known = entryFor(lexicon.db, words, meaning.key);
    const isFree = known && known.id !== entry.id && known.meaning === meaning.key && known.words === words;
    const { id } = isFree ? known : adopt(lexicon, body);
    const reason = reasonFor("another-meaning", `${MOVED} ${target.id}.`);
    // To say where one's own rejection leads is no new verdict, and has no last word in a dispute.
    const settles = ownRejection(lexicon.db, who, entry.id) ? false : undefined;
    const decision = recordDecision(lexicon, { who, action: "move", reason }, [
      {
        kind: "entry",
        id: entry.id,
        status: entry.status,
        reason,
        body: entry.body,
        mark: { verdict: "reject", reason, seconds, settles, canBeBlind: false },
      },
      { kind: "entry", id, status: "pending", reason: "", body },
    ]);
    return { decision, entry: id };
  });
}
