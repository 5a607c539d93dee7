// The tags of Universal Dependencies, CLAWS 5 and 7, the Penn Treebank, TreeTagger and the Brown corpus.
import { PREPOSITIONS } from "../../english/words.js";

const UNIVERSAL = /^(adj|adp|adv|aux|cconj|det|intj|noun|num|part|pron|propn|punct|sconj|sym|verb)$/;

/** The sets agree on what these mean. A tag that is not here, such as Penn's TO, is left to the parser. */
const TAGS: [RegExp, string][] = [
  [/^vv\w{0,2}$/, "VERB"],
  [/^(v[bhdm]\w{0,2}|md|be(d|dz|g|m|n|r|z)?|hv[dgnz]?|do[dz]?)$/, "VERB or AUX"],
  [/^(nnps?|np[s\d]?|np[dm]\d)$/, "PROPN"],
  [/^(nn[sablotu]?\d?|nd1|nrs?)$/, "NOUN"],
  [/^(jj[rst]?|jk|aj[0cs])$/, "ADJ"],
  [/^(in|i[ifow]\d{0,2}|rpk?|avp|prf)$/, "ADP or SCONJ"],
  [/^(rb[rst]?|r[aeglrt][qrtx]?v?\d{0,2}|av[0q]|ql|wrb)$/, "ADV"],
  [/^(xx0?|ge|pos|to0)$/, "PART"],
  [/^prp$/, "ADP or PRON"],
  [/^(pp\w{0,4}|pn\w{0,3}|appge|dps|ex0?|wp[os]?)$/, "PRON"],
  [/^(at[01]?|dt[0iqs]?|d[abd][12qrt]?|pdt|wdt)$/, "DET"],
  [/^(ccb?|cjc)$/, "CCONJ"],
  [/^(cs[antw]?\d{0,2}|cj[st])$/, "SCONJ"],
  [/^(cd|crd|mc[12]?|mf)$/, "NUM"],
  [/^(uh|itj)$/, "INTJ"],
];
const OTHER_TAGS = /^(to|sent|y\w{0,4}|pu[nlqr]|f[ouw]|ls|x|ap|abn|od|ord|zz\d|[.,:;?!()$#"`'-]{1,2}|-[lr]rb-)$/;

const BE_OR_MODAL =
  /^(be|am|is|are|was|were|been|being|'(s|m|re|ve|d|ll)|can|ca|could|may|might|must|shall|should|will|wo|would)$/;
const HAVE_OR_DO = /^(ha(ve|s|d|ving)|do|does|did)$/;

/** Without what corpora add to a tag: Brown's "nn-tl" and "nn$", COCA's "nn1@". */
const bare = (tag: string): string => tag.toLowerCase().replace(/(-(tl|hl|nc))+$|(?<=\w)[@%$*]$/, "");

function classOf(tag: string, word: string): string | undefined {
  if (UNIVERSAL.test(tag)) return tag.toUpperCase();
  const found = TAGS.find(([written]) => written.test(tag))?.[1];
  if (found === "ADP or PRON") return PREPOSITIONS.has(word) ? "ADP" : "PRON";
  if (found === "ADP or SCONJ") return PREPOSITIONS.has(word) ? "ADP" : undefined;
  if (found !== "VERB or AUX") return found;
  if (BE_OR_MODAL.test(word)) return "AUX";
  return HAVE_OR_DO.test(word) ? undefined : "VERB";
}

const readings = (tag: string): string[] => bare(tag).split(/(?<=\w)[@%]?[_-](?=\w)/);

/** The Universal Dependencies tag of a word. An ambiguous tag such as "nn1_vv0" counts only where its readings agree. */
export function universalTag(tag: string, word: string): string | undefined {
  const [first, ...others] = readings(tag.trim()).map((reading) => classOf(reading, word.toLowerCase()));
  return others.every((other) => other === first) ? first : undefined;
}

export function isTag(written: string): boolean {
  const [tag = ""] = readings(written.trim().slice(0, 30));
  return UNIVERSAL.test(tag) || OTHER_TAGS.test(tag) || TAGS.some(([known]) => known.test(tag));
}
