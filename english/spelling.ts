import { unique } from "../common/collections.js";
import type { PartOfSpeech } from "./synsets.js";
import { frequency, usages } from "./usage.js";

/** How American and British spelling differ. Each pair is tried both ways, at every place in a word. */
const DIFFERENCES =
  `iz:is yz:ys or:our er:re ense:ence og:ogue ll:l ice:ise e:ae e:oe old:ould ow:ough ay:ey ire:yre ck:que
  aft:aught am:amme sk:sc gm:gem inqu:enqu euver:oeuvre ory:orey urb:erb oz:os`
    .split(/\s+/)
    .map((pair) => pair.split(":"));

const offsetsOf = (word: string): string[] =>
  (["noun", "verb", "adj", "adv"] as const).flatMap((part) => usages(word, part).map(({ offset }) => part + offset));

function respelled(word: string, from: string, to: string): string[] {
  const variants: string[] = [];
  for (let at = word.indexOf(from); at >= 0; at = word.indexOf(from, at + 1))
    variants.push(word.slice(0, at) + to + word.slice(at + from.length));
  return variants;
}

/** WordNet must give both spellings one meaning, so that "four" is not "for". */
function attested(word: string, meanings: string[], towards: "american" | "british"): string[] {
  if (meanings.length === 0) return [];
  return DIFFERENCES.flatMap(([american = "", british = ""]) =>
    towards === "american" ? respelled(word, british, american) : respelled(word, american, british),
  ).filter((variant) => offsetsOf(variant).some((offset) => meanings.includes(offset)));
}

/** The spelling under which a word is counted: the American one, unless WordNet finds it the rarer. */
export function usualSpelling(word: string, part: PartOfSpeech): string {
  const [american] = attested(word, offsetsOf(word), "american");
  return american && frequency(american, part) >= frequency(word, part) ? american : word;
}

/** "co-operate" is also written solid, and "reenter" with a hyphen between its vowels. */
function rehyphenated(word: string): string[] {
  if (/^(co|re|pre|de)-[aeiou]/.test(word)) return [word.replace("-", "")];
  const [prefix] = /^(co(?=o)|(re|pre|de)(?=e))/.exec(word) ?? [];
  const root = word.slice(prefix?.length);
  return prefix && root.length > 4 && offsetsOf(root).length ? [`${prefix}-${root}`] : [];
}

/** A word and its other spellings: "offense" and "offence". */
export function spellings(word: string): string[] {
  const meanings = offsetsOf(word);
  const variants = [...attested(word, meanings, "american"), ...attested(word, meanings, "british")];
  // Any verb in -ize may be written -ise, whether or not a dictionary says so.
  const productive = /^.{4,}ize$/.test(word) || (/^.{4,}ise$/.test(word) && meanings.length === 0);
  const swapped = word.replace(/[sz]e$/, (end) => (end === "se" ? "ze" : "se"));
  return unique([word, ...variants, ...(productive ? [swapped] : []), ...rehyphenated(word)]);
}
