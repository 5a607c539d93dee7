import { createRequire } from "node:module";
import { append, byText, lazy, remembered, unique } from "../common/collections.js";
import { exceptions } from "./exceptions.js";
import { spellings } from "./spelling.js";
import { verbIndex } from "./synsets.js";

export interface Forms {
  base: string;
  third: string;
  past: string;
  participle: string;
  gerund: string;
}

const listed: Record<string, string[][]> = createRequire(import.meta.url)("english-verbs-irregular/dist/verbs.json");

/** Pairs of past and participle, the usual pair first. The additions put a usual form ahead of the table's. */
const IRREGULAR = new Map(Object.entries(listed));
for (const row of [
  "awake awoke awoken",
  "babysit babysat babysat",
  "bear bore borne",
  "benefit benefited benefited",
  "bet bet bet",
  "get got gotten",
  "get got got",
  "lie lay lain",
  "quit quit quit",
  "relay relayed relayed",
  "sublet sublet sublet",
]) {
  const [verb = "", ...pair] = row.split(" ");
  IRREGULAR.set(verb, [pair, ...(IRREGULAR.get(verb) ?? [])]);
}

/** Longer verbs that double their last letter, where WordNet's list is silent or cannot be trusted for writing. */
const DOUBLING = new Set(
  `annul babysit bootleg compel control debug decontrol dispel enrol excel expel extol format fulfil impel input
  leapfrog offset output patrol program propel rebel repel resubmit retransmit retrofit sandbag sublet typeset
  wiretap`.split(/\s+/),
);
/** WordNet lists a doubled form for these, but only some British writers use it: "travelled", "focussed". */
const SELDOM_DOUBLING = /([ls]|benefit|combat|worship|rivet|gossip|gallop|target|budget)$/;
/** "outstrip" doubles because "strip" does, and "underpay" is irregular because "pay" is. */
const PREFIXED = /^(.+-|out|over|under|un|up|re|mis|pre|fore|side|back|cross|eaves|boot)([a-z]{2,})$/;
/** These only look as if they had a prefix. */
const UNPREFIXED = /^(re(bel|pel|vel)|un(it|ion))$/;
const ONE_SYLLABLE = /^(?:s?qu|y?[^aeiouy]*)[aeiouy][bcdfgklmnprstvz]$/;

function splitPrefix(verb: string): [prefix: string, root: string] {
  const [, prefix = "", root = ""] = PREFIXED.exec(verb) ?? [];
  const isCompound = prefix.endsWith("-") || (verbIndex().has(root) && !UNPREFIXED.test(verb));
  return isCompound ? [prefix, root] : ["", verb];
}

/** The stem that -ed and -ing are added to: "abhorr", "picnick". Doubling follows stress, which spelling does not show. */
function stemOf(verb: string): string {
  if (/[aeiou]c$/.test(verb)) return `${verb}k`;
  const doubled = verb + verb.at(-1);
  const [prefix, root] = splitPrefix(verb);
  if (DOUBLING.has(verb) || ONE_SYLLABLE.test(verb)) return doubled;
  if (prefix) return prefix + stemOf(root);
  const isListed = exceptions("verb").lemmas.get(`${doubled}ing`)?.includes(verb);
  return isListed && !SELDOM_DOUBLING.test(verb) ? doubled : verb;
}

function regularPast(verb: string): string {
  if (verb.endsWith("e")) return `${verb}d`;
  return /[^aeiou]y$/.test(verb) ? `${verb.slice(0, -1)}ied` : `${stemOf(verb)}ed`;
}

function irregularPairs(verb: string): string[][] {
  const own = IRREGULAR.get(verb);
  if (own) return own;
  const [prefix, root] = splitPrefix(verb);
  return prefix && root !== "be" ? irregularPairs(root).map((pair) => pair.map((form) => prefix + form)) : [];
}

function thirdPerson(verb: string): string {
  if (verb === "be") return "is";
  if (verb === "have") return "has";
  if (/[^aeiou]y$/.test(verb)) return `${verb.slice(0, -1)}ies`;
  return /(s|x|z|ch|sh|[^aeiou]o)$/.test(verb) ? `${verb === "quiz" ? "quizz" : verb}es` : `${verb}s`;
}

function gerund(verb: string): string {
  if (verb.endsWith("ie")) return `${verb.slice(0, -2)}ying`;
  return /[^eoy]e$/.test(verb) && !/^(be|singe)$/.test(verb) ? `${verb.slice(0, -1)}ing` : `${stemOf(verb)}ing`;
}

/** The forms to write with. In "call in" only the first word changes. */
export function inflect(lemma: string): Forms {
  const [verb = "", ...rest] = lemma.split(" ");
  const [past = regularPast(verb), participle = past] = irregularPairs(verb)[0] ?? [];
  const whole = (form: string): string => [form, ...rest].join(" ");
  return {
    base: lemma,
    third: whole(thirdPerson(verb)),
    past: whole(past),
    participle: whole(participle),
    gerund: whole(gerund(verb)),
  };
}

const RARER_FORMS = new Map(
  Object.entries({ be: ["am", "are"], lie: ["lied"], age: ["ageing"], queue: ["queueing"], eye: ["eying"] }),
);

/** Verbs that end in "é", which they keep before an ending. They are stored without the accent. */
const SOUNDED_E = /^(saute|flambe|applique|chasse|glace|macrame)$/;

/** Every form of one spelling. A longer verb is written both with and without doubling: "traveled", "travelled". */
function formsOf(verb: string): string[] {
  const isNew = !verbIndex().has(verb) && /[aeiou].*[^aeiou][aeiou][bdgmnt]$/.test(verb); // "snapchatted"
  const mayDouble = isNew || /[aeiou].*[^aeiou][aeiou][lps]$|[iu][ae]l$/.test(verb);
  const stems = [...(mayDouble ? [verb, verb + verb.at(-1)] : []), ...(SOUNDED_E.test(verb) ? [verb] : [])];
  return [
    ...Object.values(inflect(verb)),
    ...irregularPairs(verb).flat(),
    ...(exceptions("verb").forms.get(verb) ?? []),
    ...stems.flatMap((stem) => [`${stem}ed`, `${stem}ing`]),
    ...(IRREGULAR.has(verb) ? [] : [regularPast(verb)]),
    ...(RARER_FORMS.get(verb) ?? []),
  ];
}

const searchForms = new Map<string, string[]>();

/** The forms to search with: also rarer pasts, and British and American spellings. */
export const allForms = (verb: string): string[] =>
  remembered(searchForms, verb, () => unique(spellings(verb).flatMap(formsOf)));

const isSingleVerb = (word: string): boolean => !word.includes(" ") && verbIndex().has(word);

const bySenses = (a: string, b: string): number =>
  (verbIndex().get(a)?.length ?? 0) - (verbIndex().get(b)?.length ?? 0);

/** Every form of WordNet's verbs, the rarest verbs first. */
export const everyVerbForm = (): string[] =>
  unique([...verbIndex().keys()].filter(isSingleVerb).sort(bySenses).flatMap(formsOf));

/** The verbs of the forms that no ending gives. */
const irregularVerbs = lazy(() => {
  const verbs = new Map<string, string[]>();
  for (const verb of [...IRREGULAR.keys(), ...RARER_FORMS.keys()])
    for (const form of [...irregularPairs(verb).flat(), ...(RARER_FORMS.get(verb) ?? []), thirdPerson(verb)])
      append(verbs, form, verb);
  return verbs;
});

/** "king" in "picnicking". */
const LONGEST_ENDING = 4;

/** The words that a form could belong to. To build a table of all forms takes longer than most commands do. */
function possibleVerbs(form: string): string[] {
  const possible = [...(exceptions("verb").lemmas.get(form) ?? [])];
  for (let at = 0; at <= form.length; at++) {
    const start = form.slice(0, at);
    for (const root of irregularVerbs().get(form.slice(at)) ?? []) possible.push(start + root);
    if (form.length - at <= LONGEST_ENDING) possible.push(start, `${start}e`, `${start}y`, `${start}ie`);
  }
  return possible;
}

const LONGEST_FORM = 40;

const verbOfForm = byText((form) => {
  // A base form wins over another verb's inflection ("lay"), unless that verb is far commoner ("saw", "fell").
  if (isSingleVerb(form) && !/^(saw|fell|felt|bore|found|bound|wound)$/.test(form)) return form;
  const verbs = possibleVerbs(form).filter((verb) => isSingleVerb(verb) && formsOf(verb).includes(form));
  // Of two verbs with one form ("singing", "leaves"), the one with more senses wins.
  return verbs.sort().sort(bySenses).at(-1) ?? "";
});

/** The dictionary verb that a form belongs to: "take" for "took". */
export const lemmaOf = (form: string): string | undefined =>
  (form.length <= LONGEST_FORM && verbOfForm(form)) || undefined;

export const isParticiple = (word: string): boolean => inflect(lemmaOf(word) ?? word).participle === word;
