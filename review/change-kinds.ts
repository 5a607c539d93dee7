import type { Clash } from "../lexicon/store/clashes.js";
import type { Revision } from "../lexicon/store/revisions.js";
import type { EntryState } from "./entries.js";

export type EntryChange = { kind: "entry"; id: number } & EntryState;

/** A new state for one thing: an entry, a sense, concept or seed of the lexicon, or the clash under a thing's key. */
export type Change = EntryChange | Revision | { kind: "clash"; id: string; body: Clash | null };
