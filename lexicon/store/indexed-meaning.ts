import type { Sense } from "../sense.js";

/** What the index of expressions groups senses by. */
export const indexedMeaning = ({ meaning }: Sense): string => meaning.key;
