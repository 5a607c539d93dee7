import { createRequire } from "node:module";
import { lazy, remembered, unique } from "../collections.js";
import { verbIndex } from "../dictionary/synsets.js";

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
const DOUBLING =
  /(abhor|[^f]fer|cur|deter|inter|aver|(ad|com|e|o|per|re|sub|trans)mit|pel|excel|rebel|trol|tol|annul|begin|get|set|regret|abet|allot|rebut|[^e]fit|wit|bid|embed|debug|debar|equip|kidnap|handicap|wiretap|trap|wrap|strip|step|format|program|zigzag|sandbag|leapfrog|bootleg|run|cut|put|spin|pin|stop|drop|dub|plug|zip|hit)$/;
const PLAIN = /^(profit|budget|target|fidget|closet|vomit|enter|gospel|winter|splinter|exhibit|prohibit|inhibit)$/;
const ONE_SYLLABLE = /^(?:s?qu|y?[^aeiouy]*)[aeiouy][bcdfgklmnprstvz]$/;

/** The stem that -ed and -ing are added to: "abhorr", "picnick". */
function stemOf(verb: string): string {
  const last = verb.split("-").at(-1) ?? verb;
  if (/[aeiou]c$/.test(last)) return `${verb}k`;
  return ONE_SYLLABLE.test(last) || (DOUBLING.test(last) && !PLAIN.test(last)) ? verb + verb.at(-1) : verb;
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
  const inflected = verbs.flatMap((verb) => allForms(verb).map((form) => [form, verb] as const));
  // A base form wins over another verb's inflection ("found"), unless that verb is far commoner ("saw", "fell").
  const bases = verbs.filter((verb) => !/^(saw|fell|felt|bore|found|bound|wound|rent)$/.test(verb));
  return new Map([...inflected, ...bases.map((verb) => [verb, verb] as const)]);
});

/** The dictionary verb that a form belongs to: "take" for "took". */
export const lemmaOf = (form: string): string | undefined => lemmas().get(form);
