import { DETERMINERS } from "../dictionary/words.js";
import { UserError } from "../errors.js";

/** Stands for the object in a pattern: "put X on hold". */
export const OBJECT = "X";

const MAX_WORDS = 10;
const MAX_LENGTH = 200;

/** The words of a pattern in lower case, with X kept. */
export function tokensOf(pattern: string): string[] {
  return pattern
    .replaceAll("’", "'")
    .split(/[\s_]+/)
    .filter(Boolean)
    .map((word) => (word === "x" || word === OBJECT ? OBJECT : word.toLowerCase()));
}

/** The words that identify an expression: "take shot at" for "take a shot at X". */
export const wordsOf = (pattern: string): string =>
  tokensOf(pattern)
    .filter((word) => word !== OBJECT && !DETERMINERS.has(word))
    .join(" ");

/** The expression as it is spoken of: "put on hold" for "put X on hold". */
export const mweOf = (pattern: string): string =>
  tokensOf(pattern)
    .filter((word) => word !== OBJECT)
    .join(" ");

export const verbOf = (pattern: string): string => tokensOf(pattern)[0] ?? "";

export function checkLength(pattern: string): void {
  if (pattern.length > MAX_LENGTH || tokensOf(pattern).length > MAX_WORDS)
    throw new UserError(`A pattern has at most ${MAX_WORDS} words and ${MAX_LENGTH} characters. Shorten it.`);
}

/** Checks a pattern for an entry. Where the meaning has an object and the pattern no X, the object goes last. */
export function completePattern(pattern: string, hasObject: boolean): string {
  checkLength(pattern);
  const tokens = tokensOf(pattern);
  const objects = tokens.filter((word) => word === OBJECT).length;
  const odd = tokens.find((word) => !/^\p{L}[\p{L}'-]*$/u.test(word));
  if (tokens.length === 0 || tokens[0] === OBJECT)
    throw new UserError('A pattern starts with its verb, as in "take on X".');
  if (odd) throw new UserError(`"${odd}" is not a word. Write the pattern in plain words, as in "put X on hold".`);
  if (objects > 1) throw new UserError(`"${pattern}" has more than one X. Keep the one that stands for the object.`);
  if (objects && !hasObject) throw new UserError(`The seed takes no object, so remove the X from "${pattern}".`);
  return [...tokens, ...(hasObject && !objects ? [OBJECT] : [])].join(" ");
}
