// Joins the winners' SEM-STRUCs. Each is copied into frames of its own, and its variables then point at other words' frames.

import { isPlural } from "../../english/nouns.js";
import { baseKey, isObject, type Json, variablesIn } from "../../lexicon/lab-sense.js";
import { FACETS, isConceptKey, isNullSem } from "../../lexicon/meaning.js";
import { isCaseRole } from "../../ontology/concept.js";
import type { Attempt, ReadSentence, ReadWord } from "../reader.js";
import { tokenOf } from "../syntax/matching.js";
import { type Frame, Frames, fill, innermost, isFrame, isWrapper } from "./frames.js";

/** A winner's meaning, with a frame for each of its keys that names a concept or a REFSEM. */
interface Copy {
  word: ReadWord;
  attempt: Attempt;
  frames: Map<string, { frame: Frame; slots: Json }>;
  /** For an auxiliary or an adverb that wraps its verb, what the verb stood for until then. */
  wraps?: { token: number; inner: Frame };
}

export interface Composed {
  frames: Frame[];
  /** The parts of meanings that were left out, by their word. */
  leftOut: { word: ReadWord; reason: string }[];
}

const VARIABLE = /^\^\$VAR(\d+)$/;
const slotsIn = (value: unknown): Json => (isObject(value) ? value : {});
const isStated = (slot: string): boolean => slot !== "NULL-SEM" && !FACETS.includes(baseKey(slot));

/** A REFSEM is written as {CONCEPT: slots}, as [CONCEPT] or as "CONCEPT". */
function conceptAndSlots(key: string, value: unknown): [string, Json] | undefined {
  if (isConceptKey(key)) return [baseKey(key), slotsIn(value)];
  if (!key.startsWith("REFSEM")) return undefined;
  const concept = isObject(value) ? Object.keys(value).find(isConceptKey) : [value].flat()[0];
  return typeof concept === "string" ? [concept, slotsIn(slotsIn(value)[concept])] : undefined;
}

class Composer {
  private readonly frames = new Frames();
  private readonly copies = new Map<number, Copy>();
  private readonly referents = new Map<number, Frame | undefined>();
  private readonly leftOut: Composed["leftOut"] = [];

  constructor(private readonly read: ReadSentence) {}

  private copy(word: ReadWord, attempt: Attempt): void {
    const frames: Copy["frames"] = new Map();
    for (const [key, value] of Object.entries(attempt.sense.meaning.frames)) {
      const [concept, slots = {}] = conceptAndSlots(key, value) ?? [];
      if (concept)
        frames.set(key, { frame: this.frames.add(concept.toUpperCase(), word.last, attempt.sense.id), slots });
    }
    this.copies.set(word.last, { word, attempt, frames });
  }

  /** A name, or a word that has no sense here, still fills its role. */
  private standIn(token: number): Frame {
    const { sentence } = this.read;
    const isName = sentence.token(token).tag === "PROPN";
    let first = token;
    while (isName && sentence.token(first - 1).tag === "PROPN") first--;
    const frame = this.frames.add(isName ? "NAMED-THING" : "UNKNOWN", token);
    fill(frame, isName ? "HAS-NAME" : "WORD", sentence.written(first, token));
    return frame;
  }

  /** A word with no concept of its own stands for the word that it describes, as "conduct" does for "an inquiry". */
  private ownReferent({ attempt, frames }: Copy): Frame | undefined {
    const { meaning, json } = attempt.sense;
    const own = frames.get(meaning.head ?? "") ?? [...frames.values()][0];
    const keys = Object.entries(meaning.frames).flatMap(([key, slots]) => (isNullSem(slots) ? [] : key));
    const [variable] = [...variablesIn(json["TMR-HEAD"]), ...(own ? [] : variablesIn(keys))].filter((one) => one > 0);
    const token = tokenOf(attempt, variable);
    if (own && (meaning.head || token === undefined)) return own.frame;
    return token === undefined ? undefined : this.referentOf(token);
  }

  private referentOf(token: number): Frame | undefined {
    if (this.referents.has(token)) return this.referents.get(token);
    this.referents.set(token, undefined); // two words may describe each other
    const copy = [...this.copies.values()].find(({ word }) => word.first <= token && token <= word.last);
    const referent = copy ? this.ownReferent(copy) : this.standIn(token);
    this.referents.set(token, referent);
    return referent;
  }

  /** From the verb outwards, so that "cannot have left" is NOT over CAN over the perfect. */
  private wrapVerbs(): void {
    const isWrapping = ({ word }: Copy): boolean =>
      word.category === "ADV" || this.read.sentence.token(word.first).relation === "auxiliary";
    const isNegation = ({ word }: Copy): number => Number(word.lemma === "not");
    const wrapping = [...this.copies.values()].filter(isWrapping).reverse();
    for (const copy of wrapping.sort((a, b) => isNegation(a) - isNegation(b))) {
      const own = [...copy.frames.values()].find(
        ({ frame, slots }) => isWrapper(frame) && variablesIn(slots.SCOPE).length,
      );
      const token = tokenOf(copy.attempt, variablesIn(own?.slots.SCOPE)[0]);
      const inner = token === undefined ? undefined : this.referentOf(token);
      if (!own || token === undefined || !inner) continue;
      copy.wraps = { token, inner };
      this.referents.set(token, own.frame);
    }
  }

  private frameOfVariable({ attempt, wraps }: Copy, variable: number): Frame | undefined {
    const token = tokenOf(attempt, variable);
    if (token === undefined) return undefined;
    return token === wraps?.token ? wraps.inner : this.referentOf(token);
  }

  /** Undefined for a slot that stays empty, such as that of an optional phrase. */
  private resolve(copy: Copy, value: unknown): unknown {
    if (isObject(value)) return "VALUE" in value ? this.resolve(copy, value.VALUE) : undefined;
    if (Array.isArray(value)) return value.map((item) => this.resolve(copy, item) ?? "?");
    if (typeof value !== "string") return value;
    const [name = "", ...path] = value.split(".");
    const variable = VARIABLE.exec(name)?.[1];
    if (!variable && !name.startsWith("REFSEM")) return value;
    const frame = variable ? this.frameOfVariable(copy, Number(variable)) : copy.frames.get(name)?.frame;
    return frame && path.length > 0 ? [frame.id, ...path].join(".") : frame;
  }

  private fillSlots(copy: Copy, frame: Frame, slots: Json, isOwn: boolean): void {
    for (const [key, value] of Object.entries(slots)) {
      const slot = baseKey(key);
      const filler = isStated(slot) ? this.resolve(copy, value) : undefined;
      if (filler === undefined) continue;
      // "wants to sleep" makes its subject the AGENT of the sleeping, unless SLEEP has given it a role already.
      const hasRole = [...frame.slots].some(
        ([role, fillers]) => isCaseRole({ slot: role }) && fillers.includes(filler),
      );
      if (!isOwn && hasRole && isCaseRole({ slot })) continue;
      const isList = Array.isArray(filler) && filler.every(isFrame);
      for (const one of isList ? filler : [filler]) fill(frame, slot, one);
    }
  }

  /** What a meaning says of other words' frames: the SIZE that "big" gives its noun. */
  private describeOthers(copy: Copy): void {
    const { word, attempt } = copy;
    for (const [key, slots] of Object.entries(attempt.sense.meaning.frames)) {
      const variable = VARIABLE.exec(baseKey(key))?.[1];
      const isSaid = variable && Object.keys(slotsIn(slots)).some(isStated);
      const frame = isSaid ? this.frameOfVariable(copy, Number(variable)) : undefined;
      if (frame) this.fillSlots(copy, innermost(frame), slotsIn(slots), false);
      if (baseKey(key) === "CONSTRAINT") this.leftOut.push({ word, reason: "its CONSTRAINT was not worked out" });
    }
    if ([attempt.sense.json["MEANING-PROCEDURES"] ?? []].flat().length > 0)
      this.leftOut.push({ word, reason: "its meaning procedures were not run" });
  }

  private markPlural({ word, frames }: Copy): void {
    const [own] = frames.values();
    const token = this.read.sentence.token(word.last);
    if (own && token.tag === "NOUN" && isPlural(token.word) && !own.frame.slots.has("CARDINALITY"))
      fill(own.frame, "CARDINALITY", [">", 1]);
  }

  compose(): Composed {
    for (const word of this.read.words) if (word.winner) this.copy(word, word.winner);
    this.wrapVerbs();
    const copies = [...this.copies.values()];
    for (const copy of copies)
      for (const { frame, slots } of copy.frames.values()) this.fillSlots(copy, frame, slots, true);
    for (const copy of copies) this.describeOthers(copy);
    for (const copy of copies) this.markPlural(copy);
    return { frames: this.frames.all, leftOut: this.leftOut };
  }
}

export const compose = (read: ReadSentence): Composed => new Composer(read).compose();
