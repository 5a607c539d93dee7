// Whether two versions are of one sense. A number does not say, since two people may each give out the next one.
import { isLearned, type LabSense, type LearnedSense } from "../lab-sense.js";
import { parseSense, type Sense, wordsOfSense } from "../sense.js";
import { dialectOf, inDialect } from "../syntax/dialects.js";
import { agree, differingFields, type Version, withFieldsOf } from "./fields.js";
import type { Past } from "./past.js";

export const isLearnedVersion = (version: Version): boolean => !!version && isLearned(version as LabSense);

/** The fields of a learned sense that its run and its reviews write. */
export const RECORDS = ["PROVENANCE", "LEARNED"];

/** A clone that was made by hand has no time of learning. */
const originOf = ({ PROVENANCE: { seed, learnedAt, pattern } }: LearnedSense): string =>
  `${seed} ${learnedAt ?? pattern}`;

/** One run may learn several expressions from a seed within a millisecond, so the time alone is not enough. */
export function hasSameOrigin(a: LabSense, b: LabSense): boolean {
  if (!isLearned(a) || !isLearned(b) || originOf(a) !== originOf(b)) return false;
  return a.SENSE === b.SENSE || a.PROVENANCE.pattern === b.PROVENANCE.pattern;
}

type Identity = [words: string, meaning: string];

export const identityOfSense = (sense: Sense): Identity => [wordsOfSense(sense), sense.meaning.key];

export const identityOf = (body: LabSense): Identity => identityOfSense(parseSense(body));

export const areTwins = (a: LabSense, b: LabSense): boolean => String(identityOf(a)) === String(identityOf(b));

export const differOnlyInNumber = (a: Version, b: Version): boolean =>
  differingFields(a, b).every((field) => field === "SENSE");

export const haveSameZones = (a: Version, b: Version): boolean => agree(a, b, "SYN-STRUC") && agree(a, b, "SEM-STRUC");

/** Another definition with another structure makes another sense. */
export const areAlike = (a: Version, b: Version): boolean => agree(a, b, "DEF") || haveSameZones(a, b);

/** So close that one must have been made from the other. */
export const isCorrection = (a: Version, b: Version): boolean =>
  ["DEF", "EX", "SYN-STRUC", "SEM-STRUC"].filter((field) => !agree(a, b, field)).length <= 1;

/** The sense without what writing one of the `known` versions in its file's dialect did to it. */
function unconverted(sense: LabSense, known: LabSense[]): LabSense {
  const dialect = dialectOf(sense);
  for (const version of known) {
    if (dialect === "keyed" && dialectOf(version) === "keyed") continue;
    const written = version["SYN-STRUC"] && inDialect(version, dialect);
    if (!written || !("sense" in written) || !agree(written.sense, sense, "SYN-STRUC")) continue;
    const converted = differingFields(version, written.sense).filter((field) => agree(written.sense, sense, field));
    return withFieldsOf(sense, version, converted) as LabSense;
  }
  return sense;
}

/** A sense from a file, less what is no change of anyone's: its dialect, and the fields that the lab's software drops. */
export function asKnown(sense: LabSense, mine: LabSense | null, past: Past): LabSense {
  const outside = past.versions.toReversed() as LabSense[];
  const own = unconverted(sense, mine ? [mine, ...outside] : outside);
  if (isLearned(own) || past.wasNeverThere) return own;
  const entry = outside.find((version) => isLearned(version) && areTwins(version, own));
  const dropped = ["PROVENANCE", "SEPARABLE"].filter((field) => !(field in own));
  return entry ? (withFieldsOf(own, entry, dropped) as LabSense) : own;
}
