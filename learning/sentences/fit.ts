import { lacksObject, showsObject } from "../../corpus/objects.js";
import { queryOf } from "../../corpus/query.js";
import type { Attestation } from "../../corpus/types.js";
import { placesOf } from "../../english/pattern.js";
import type { LexiconLookUps, RoleFillers, Seed } from "../types.js";
import { type Setting, settingOf } from "./setting.js";
import { showing } from "./showing.js";

/**
 * Whether a sentence has an object where the entry would. "She waited out the rain" says nothing for "wait out", nor
 * "We hunkered down" for "hunker down X", nor "It suffocated them with fumes" for "suffocate with X".
 */
export function fitsEntry(seed: Seed, pattern: string, { sentence, spans }: Attestation): boolean {
  if (seed.category !== "V") return true;
  const [first, second] = placesOf(pattern).filter(({ optional }) => !optional);
  if (!first) return !showsObject(sentence, spans);
  // The matcher has already seen to a possessor, a clause and a second place.
  if (first.form !== "noun" || second) return true;
  if (queryOf(pattern).decide(sentence)?.loose) return false;
  return !!seed.places[0]?.optional || !lacksObject(sentence, spans);
}

const PLACES = ["subject", "object"] as const;

const isPerson = (setting: Setting, place: (typeof PLACES)[number]): boolean | undefined => {
  const kind = place === "subject" ? setting.subjectKind : setting.objectKind;
  return kind && kind !== "vague" ? kind === "person" : undefined;
};

/** What surrounds the verb in the seed's sentences. */
export const ownSettings = ({ pattern, sentences }: Seed): Setting[] =>
  showing(pattern, sentences).map(({ sentence, spans }) => settingOf(sentence, spans));

/** The places where a sentence has a person and the seed's sentences only things, or the other way round. */
export const otherKinds = ({ hasObject }: Seed, own: Setting[], setting: Setting): (keyof RoleFillers)[] =>
  PLACES.filter((place) => {
    const kind = isPerson(setting, place);
    const usual = own.flatMap((example) => isPerson(example, place) ?? []);
    return (place === "subject" || hasObject) && kind !== undefined && usual.length > 0 && !usual.includes(kind);
  });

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
  const fits = settings.map(
    (setting, at) =>
      otherKinds(seed, own, setting).length === 0 && forbidden[at]?.every((place) => excused.includes(place)),
  );
  return found.filter((_, at) => fits[at]);
}
