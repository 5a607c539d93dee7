import { createRequire } from "node:module";
import { lazy, remembered, unique } from "../common/collections.js";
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
  "bear bore borne",
  "benefit benefited benefited",
  "bet bet bet",
  "get got gotten",
  "get got got",
  "lie lay lain",
  "quit quit quit",
]) {
  const [verb, ...pair] = row.split(" ");
  IRREGULAR.set(verb, [pair, ...(IRREGULAR.get(verb) ?? [])]);
}

/** Longer verbs that double their last letter: most are stressed on the last syllable, which spelling does not show. */
const DOUBLING = new Set(
  `abet abhor admit allot annul aver beget begin beset bootleg commit compel concur confer control debar debug decontrol defer
  deter disinter dispel embed emit entrap equip excel expel extol forbid forget format handicap impel incur infer input inter
  kidnap leapfrog occur offset omit patrol permit prefer program propel readmit rebel rebut recommit recur refer regret remit
  repel resubmit retransmit retrofit sandbag submit transfer transmit typeset wiretap zigzag`.split(/\s+/),
);
/** "outstrip" doubles because "strip" does. */
const PREFIXED = /^(?:out|over|under|un|up|re|side|back|cross|eaves|boot)([a-z]{3,})$/;
const ONE_SYLLABLE = /^(?:s?qu|y?[^aeiouy]*)[aeiouy][bcdfgklmnprstvz]$/;

/** The stem that -ed and -ing are added to: "abhorr", "picnick". */
function stemOf(verb: string): string {
  const last = verb.split("-").at(-1) ?? verb;
  const rest = PREFIXED.exec(last)?.[1];
  const root = rest && verbIndex().has(rest) ? rest : last;
  if (/[aeiou]c$/.test(last)) return `${verb}k`;
  return DOUBLING.has(last) || ONE_SYLLABLE.test(root) ? verb + verb.at(-1) : verb;
}

const regularPast = (verb: string): string =>
  verb.endsWith("e") ? `${verb}d` : /[^aeiou]y$/.test(verb) ? `${verb.slice(0, -1)}ied` : `${stemOf(verb)}ed`;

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
  const [verb, ...rest] = lemma.split(" ");
  const [past, participle] = IRREGULAR.get(verb)?.[0] ?? [regularPast(verb), regularPast(verb)];
  const whole = (form: string): string => [form, ...rest].join(" ");
  return {
    base: lemma,
    third: whole(thirdPerson(verb)),
    past: whole(past),
    participle: whole(participle),
    gerund: whole(gerund(verb)),
  };
}

const searchForms = new Map<string, string[]>();

/** The forms to search with: also rarer pasts, and British spellings such as "travelled". */
export function allForms(verb: string): string[] {
  return remembered(searchForms, verb, () =>
    unique([
      ...Object.values(inflect(verb)),
      ...(IRREGULAR.get(verb) ?? []).flat(),
      ...(/[aeiou].*[^aeiou][aeiou][lps]$/.test(verb) ? ["ed", "ing"].map((end) => verb + verb.at(-1) + end) : []),
      ...(verb === "be" ? ["am", "are"] : verb === "lie" ? ["lied"] : []),
    ]),
  );
}

const lemmas = lazy(() => {
  const verbs = [...verbIndex().keys()].filter((verb) => !verb.includes(" "));
  const inflected = verbs.flatMap((verb) =>
    allForms(verb).flatMap((form) => (form === verb ? [] : [[form, verb] as const])),
  );
  // A base form wins over another verb's inflection ("lay"), unless that verb is far commoner ("saw", "fell").
  const bases = verbs.filter((verb) => !/^(saw|fell|felt|bore|found|bound|wound)$/.test(verb));
  return new Map([...inflected, ...bases.map((verb) => [verb, verb] as const)]);
});

/** The dictionary verb that a form belongs to: "take" for "took". */
export const lemmaOf = (form: string): string | undefined => lemmas().get(form);
