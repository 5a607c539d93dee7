// Proposing, judging and writing open alike, so a model that keeps what it has read reads the seed once for all three.
import type { Experience } from "../experience/types.js";
import type { Message } from "../models/model.js";
import { categoryFlags } from "./categories.js";
import { cardOf } from "./seeds/card.js";
import type { Shown } from "./types.js";

/** A question and its reply, which the paper's chain carries into every later prompt. */
export interface Turn {
  asked: string;
  said: string;
}

/** The values of the partials "opening" and "card". */
export type Opening = ReturnType<typeof categoryFlags> & {
  card: string;
  lessons: Experience["lessons"];
  earlier: Turn[];
};

export const openingFor = (seed: Shown, { lessons }: Experience, earlier: Turn[] = []): Opening => ({
  ...categoryFlags(seed.category),
  card: cardOf(seed),
  lessons,
  earlier,
});

export const turnOf = (messages: Message[], said: string): Turn => ({ asked: messages.at(-1)?.content ?? "", said });
