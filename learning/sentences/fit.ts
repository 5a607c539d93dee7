import { remembered } from "../../common/collections.js";
import { lacksObject, showsObject } from "../../corpus/objects.js";
import { queryOf } from "../../corpus/query.js";
import type { Attestation } from "../../corpus/types.js";
import { placesOf } from "../../english/pattern.js";
import { usages } from "../../english/usage.js";
import type { LexiconLookUps, RoleFillers, Seed } from "../types.js";
import { type Setting, settingOf } from "./setting.js";
import { BORROWED, showing, tellingSentences } from "./showing.js";

/**
 * Whether a sentence has an object where the entry would. "She waited out the rain" says nothing for "wait out", nor
 * "We hunkered down" for "hunker down X", nor "It suffocated them with fumes" for "suffocate with X".
 */
export function fitsEntry(seed: Seed, pattern: string, { sentence, spans }: Attestation): boolean {
  if (seed.category !== "V") return true;
  const [first, second] = placesOf(pattern).filter(({ optional }) => !optional);
  // "cry one's eyes out" has its object among its own words.
  if (!first) return placesOf(pattern).length > 0 || pattern.includes("one's") || !showsObject(sentence, spans);
  // The matcher has already seen to a possessor, a clause and a second place.
  if (first.form !== "noun" || second) return true;
  if (queryOf(pattern).decide(sentence)?.loose) return false;
  return !!seed.places[0]?.optional || !lacksObject(sentence, spans);
}

const PLACES = ["subject", "object"] as const;

/** WordNet's fields. A group is people or a thing as the case may be, and "the mill" or "the city" can act as people do. */
const FIELDS = { person: 18, group: 14, mayAct: [5, 6, 15] };
const COMMON_SENSES = 3;

/** Undefined where the words leave it open. */
function kindIn(setting: Setting, place: keyof RoleFillers): "person" | "thing" | "thing that may act" | undefined {
  const noun = setting.nouns[place];
  if (!noun)
    return (place === "subject" ? setting.subjectKind : setting.objectKind) === "person" ? "person" : undefined;
  const fields = usages(noun, "noun")
    .slice(0, COMMON_SENSES)
    .map(({ field }) => field);
  if (fields[0] === FIELDS.person) return "person";
  if (fields.includes(FIELDS.person) || fields.includes(FIELDS.group)) return undefined;
  return place === "subject" && FIELDS.mayAct.includes(fields[0] ?? 0) ? "thing that may act" : "thing";
}

const settingsOfSeeds = new WeakMap<Seed, Setting[]>();

/** What surrounds the verb in the seed's sentences. */
const ownSettings = (seed: Seed): Setting[] =>
  remembered(settingsOfSeeds, seed, () =>
    showing(seed.pattern, tellingSentences(seed)).map(({ sentence, spans }) => settingOf(sentence, spans)),
  );

/** Whether a sentence has a person in a place where the seed's sentences have only things, or the other way round. */
function hasOtherKind({ roles }: Seed, own: Setting[], setting: Setting, place: keyof RoleFillers): boolean {
  const kind = kindIn(setting, place);
  const usual = own.flatMap((example) => kindIn(example, place) ?? []);
  if (usual.length === 0) return false;
  if (kind === "thing") return usual.every((other) => other === "person");
  return kind === "person" && !usual.includes("person") && !(place === "subject" && roles.startsWith("subject: agent"));
}

/**
 * The places in which a sentence must be like the seed's. The dictionary has said which sense its own example shows, so there a
 * cause or a theme may be of any kind: one holds children and ropes alike.
 */
function placesToCompare({ hasObject, roles }: Seed, { source }: Attestation): (keyof RoleFillers)[] {
  const isFree = { subject: roles.startsWith("subject: caused by"), object: roles.includes("X: theme") };
  return PLACES.filter((place) => (place === "subject" || hasObject) && !(source === BORROWED.listed && isFree[place]));
}

/** The sentences whose subject and object could fill the seed's roles. A constraint counts unless the seed's own example breaks it. */
export async function fittingRoles<Found extends Attestation>(
  seed: Seed,
  found: Found[],
  lexicon: LexiconLookUps,
): Promise<Found[]> {
  if (seed.category !== "V" || found.length === 0) return found;
  const own = ownSettings(seed);
  const settings = found.map(({ sentence, spans }) => settingOf(sentence, spans));
  const forbidden = await lexicon.forbidden(
    seed.id,
    [...own, ...settings].map(({ nouns }) => nouns),
  );
  const excused = forbidden.splice(0, own.length).flat();
  return found.filter((sentence, at) => {
    const setting = settings[at];
    const differs = setting && placesToCompare(seed, sentence).some((place) => hasOtherKind(seed, own, setting, place));
    return !differs && forbidden[at]?.every((place) => excused.includes(place));
  });
}
