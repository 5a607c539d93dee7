const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** Words that can stand after the object, as in "sober him up". */
export const PARTICLES =
  setOf(`up down out off on in over back away through around round along apart aside forward forth
  together ahead about across by behind`);

/** Particles that never head a phrase of their own after a verb. */
export const ADVERB_PARTICLES = setOf("up down out off back away apart aside forward forth together ahead");

export const PREPOSITIONS = setOf(`${[...PARTICLES].join(" ")} at to for of with from into onto upon after against as
  under without within toward towards past before beyond between among above below beneath like near inside outside`);

/** Words of an expression that an entry does not store, and that vary in use: "took another shot at". */
export const DETERMINERS = setOf("a an the one's someone's my your his her its our their");

export const PRONOUNS = setOf(`i me you he him she her it we us they them one someone somebody something anyone anybody
  anything everyone everybody everything nobody nothing none this that these those who whom what which myself yourself
  himself herself itself oneself ourselves themselves mine yours hers ours theirs`);

export const MODALS = setOf("can could may might must shall should will would ought");

export const REFLEXIVES = setOf("himself herself themselves ourselves yourself yourselves myself itself oneself");

const STOP_WORDS =
  setOf(`${[...PREPOSITIONS, ...DETERMINERS, ...PRONOUNS].join(" ")} and or but not be is are was were been
  being have has had do does did etc sth sb some any so if when than usually especially often such there will would can`);

/** The content words of a text, cut to stems rough enough to compare two short texts. */
export function stems(text: string): Set<string> {
  const words = text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
  return new Set(
    words.filter((word) => !STOP_WORDS.has(word)).map((word) => word.replace(/(?<=...)(ing|ed|es|s|e)$/, "")),
  );
}

/** The cosine of two sets of words, from 0 to 1. */
export function similarity(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return shared && shared / Math.sqrt(a.size * b.size);
}

export const NUMERAL =
  /^(\d+|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(thir|four|fif|six|seven|eigh|nine)teen|(twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|(m|b|tr)illion)$/;
