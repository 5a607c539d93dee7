import type { Span } from "../../corpus/types.js";
import { type Phrase, phraseAt } from "../../english/noun-phrase.js";
import { type Token, tag } from "../../english/tagger.js";
import { usages } from "../../english/usage.js";
import { PREPOSITIONS } from "../../english/words.js";
import type { RoleFillers } from "../types.js";

/** What surrounds a verb or an expression in one sentence. */
export interface Setting {
  /** The nearest words on either side. */
  window: string;
  /** The words that it is said of: its object or, without one, its subject. */
  topic: string;
  /** "person", "thing", or "" where it has none. */
  subjectKind: string;
  /** "person", a semantic field of WordNet, "vague", or "" where it has none. */
  objectKind: string;
  /** The preposition that follows it, or "". */
  next: string;
  nouns: RoleFillers;
}

const WINDOW = { before: 5, after: 8 };
/** Only this many characters on either side are parsed. */
const PARSED = 100;
/** WordNet's fields of groups and persons. */
const PEOPLE = [14, 18];

function kindOf({ kind, noun }: Phrase): string {
  if (kind !== "noun") return kind;
  const field = usages(noun, "noun")[0]?.field ?? 0;
  return PEOPLE.includes(field) ? "person" : `field ${field}`;
}

const nounOf = (phrase?: Phrase): string | undefined => (phrase?.kind === "noun" ? phrase.noun : undefined);

/** The tokens near some spans, and which of them the spans mark. */
function tokensAround(sentence: string, spans: Span[]): { tokens: Token[]; marked: number[] } {
  const from = sentence.lastIndexOf(" ", Math.max(0, (spans[0]?.[0] ?? 0) - PARSED)) + 1;
  const to = sentence.indexOf(" ", (spans.at(-1)?.[1] ?? 0) + PARSED);
  const tokens = tag(sentence.slice(from, to < 0 ? undefined : to));
  const marked = spans.map(([at]) => tokens.findIndex(({ start }) => start + from === at));
  return { tokens, marked: marked.filter((at) => at >= 0) };
}

const textOf = (tokens: Token[] = []): string => tokens.map(({ word }) => word).join(" ");

export function settingOf(sentence: string, spans: Span[]): Setting {
  const { tokens, marked } = tokensAround(sentence, spans);
  const [first = 0] = marked;
  const last = marked.at(-1) ?? 0;
  const inside = tokens.filter((_, at) => at > first && at < last && !marked.includes(at));
  const doer = tokens.slice(0, first).findLast(({ relation }) => relation.endsWith("subject"));
  const opening = doer && phraseAt([doer]);
  const isPassive = doer?.relation === "passive subject";
  const object = phraseAt(inside) ?? phraseAt(tokens.slice(last + 1)) ?? (isPassive ? opening : undefined);
  const subject = isPassive ? undefined : opening;
  const next = tokens[last + 1]?.word ?? "";
  return {
    window: textOf(tokens.slice(Math.max(0, first - WINDOW.before), last + 1 + WINDOW.after)),
    topic: textOf((object ?? subject)?.tokens),
    subjectKind: subject ? kindOf(subject).replace(/field.*/, "thing") : "",
    objectKind: object ? kindOf(object) : "",
    next: PREPOSITIONS.has(next) ? next : "",
    nouns: { subject: nounOf(subject), object: nounOf(object) },
  };
}
