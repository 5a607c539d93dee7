// The listed dialect, as the lab's matcher needs it. docs/formats.md gives the reasons.
import { isObject, type Json } from "../lab-sense.js";
import { type Link, type ParticlePair, particlePair } from "./link.js";
import { checksBefore, type Expression, isAdverb, withChecks } from "./listed-checks.js";
import { tokensFor } from "./listed-tokens.js";
import type { Part, PartKind } from "./part.js";

/** spaCy's names. The matcher takes a dependency only from the head word, and does not check its lemma. */
const DEPENDENCIES = new Map<PartKind, string>([
  ["subject", "NSUBJ"],
  ["object", "DOBJ"],
  ["indirect", "DATIVE"],
  ["infinitive", "XCOMP"],
  ["clause", "CCOMP"],
]);

/** In "let X go" and "set X free" a parser makes X the subject of what follows, and no object of the verb. */
const PREDICATES: PartKind[] = ["verb", "adjective", "infinitive", "gerund"];

/** Whether a parser hangs an open part on the head word itself. If not, it is matched as a token. */
function dependsOnHead(part: Part, parts: Part[], link: Link): boolean {
  const at = parts.indexOf(part);
  const head = parts.findIndex(({ kind }) => kind === "head");
  if (at < head) return part.kind === "subject" && head === 1;
  const earlier = parts.slice(head + 1, at);
  if (part.kind === "infinitive" || part.kind === "clause")
    return earlier.every(({ kind, words }) => !words && kind !== "preposition");
  if (part.kind !== "object") return true;
  const followsWord = earlier.at(-1)?.words && (link === "preposition" || earlier.at(-1)?.kind !== "particle");
  return !followsWord && !PREDICATES.includes(parts[at + 1]?.kind ?? "other");
}

const asWritten = ({ source }: Part): Json[] | undefined =>
  source && !source.key ? [source.value].flat().filter(isObject) : undefined;

/** A part's own elements between those of the parts inside it. `outer` is the part that holds it. */
function elementsFor(part: Part, deptype: string | undefined, learned?: Expression, outer?: Part): Json[] {
  const optional = part.optional || outer?.optional;
  const marks = {
    ...(optional && { opt: true }),
    ...(outer && { within: outer.variable }),
  };
  const inner = (some: Part[] = []): Json[] =>
    some.flatMap((one) => elementsFor(one, undefined, learned, { ...part, optional }));
  if (part.kind === "head") return [...inner(part.before), { type: "root" }, ...inner(part.after)];
  const isEmpty = part.variable === undefined && !part.words; // only a wrapper of the parts inside it
  const plain = deptype ? [{ type: "dependency", deptype, var: part.variable }] : tokensFor(part);
  const own = isEmpty ? [] : plain.map((one) => ({ ...one, ...marks }));
  if (!learned || optional || isEmpty) return [...inner(part.before), ...own, ...inner(part.after)];
  return [
    ...checksBefore(part, learned),
    ...inner(part.before),
    ...withChecks(own, part, learned),
    ...inner(part.after),
  ];
}

/** The object stands on both sides of the particle, and either may be missing. */
function inBothOrders({ particle, object, objectFirst }: ParticlePair): { own: Json; other: Json } {
  const dependency = { type: "dependency", deptype: "DOBJ", var: object.variable };
  const [token] = tokensFor(object);
  const before = PREDICATES.includes(particle.kind) ? token : dependency;
  const after = isAdverb(particle) ? dependency : token;
  const [own, other] = objectFirst ? [before, after] : [after, before];
  return {
    own: { ...own, opt: true, ...(!object.optional && { needed: true }) },
    other: { ...other, opt: true, part: "repeat" },
  };
}

/**
 * With a `link`, the object beside a particle is written afresh, and with the `pattern` of a learned sense its checks are
 * added. All else that was read as listed stays as it was.
 */
export function writeListed(parts: Part[], link?: Link, pattern?: string): Json[] {
  const pair = link && particlePair(parts);
  const orders = pair && link === "separable" ? inBothOrders(pair) : undefined;
  const learned = link && pattern ? { parts, link, pattern } : undefined;
  return parts.flatMap((part) => {
    if (orders && part === pair?.object) return [orders.own];
    const isDependent = !part.words && dependsOnHead(part, parts, link ?? "particle");
    const kept = part === pair?.object ? undefined : asWritten(part);
    const elements = kept ?? elementsFor(part, isDependent ? DEPENDENCIES.get(part.kind) : undefined, learned);
    if (!orders || part !== pair?.particle) return elements;
    return pair.objectFirst ? [...elements, orders.other] : [orders.other, ...elements];
  });
}
